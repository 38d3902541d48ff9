#include "engine/report/tests_patch.hpp"

#include "engine/report/diff.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"

#include <list>

namespace cmutate {
namespace {

struct FileToExtend {
  std::string text;
  std::vector<const WrittenTest*> tests;
};

std::map<std::string, FileToExtend> files_to_extend(const std::vector<const WrittenTest*>& tests,
                                                    const Path& source_root) {
  std::map<std::string, FileToExtend> files;
  for (const WrittenTest* test : tests) {
    FileToExtend& file = files[test->file];
    if (file.tests.empty()) file.text = read_file(source_root / test->file);
    if (digest_of(file.text) != test->file_digest)
      throw Error(test->file + " has changed since tests were written for it",
                  "Run `cmutate run`, and then `cmutate write-tests` again.");
    file.tests.push_back(test);
  }
  return files;
}

} // namespace

std::string patch_of_tests(const std::vector<const WrittenTest*>& tests, const Path& source_root) {
  std::string patch;
  for (const auto& [path, file] : files_to_extend(tests, source_root))
    patch += patch_of_insertions(path, file.text, merged_insertions(file.tests));
  return patch;
}

void apply_tests(const std::vector<const WrittenTest*>& tests, const Path& source_root) {
  std::list<TemporaryFolder> folders;
  std::map<Path, Path> drafts;
  for (const auto& [path, file] : files_to_extend(tests, source_root)) {
    const Path real = fs::canonical(source_root / path); // a symlink must stay one
    const Path draft = folders.emplace_back(real.parent_path()).path() / "draft";
    write_file(draft, with_tests(file.text, file.tests));
    fs::permissions(draft, fs::status(real).permissions());
    drafts[real] = draft;
  }
  for (const auto& [real, draft] : drafts) fs::rename(draft, real);
}

} // namespace cmutate
