#include "engine/report/written_tests.hpp"

#include "engine/support/stored.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Insertion, offset, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WrittenTest, name, file, file_digest, code, insertions, kills)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PossibleBug, function, failure, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WrittenTests, inputs_digest, version, tests, reasons, possible_bugs,
                                   applied)

namespace {

constexpr std::string_view written_tests_format = "written-tests/1";

} // namespace

std::vector<const WrittenTest*>
WrittenTests::tests_for(const std::vector<const MutantResult*>& mutants) const {
  std::set<std::string_view> ids;
  for (const MutantResult* mutant : mutants) ids.insert(mutant->id);
  std::vector<const WrittenTest*> found;
  for (const WrittenTest& test : tests)
    if (std::ranges::any_of(test.kills, [&](const std::string& id) { return ids.contains(id); }))
      found.push_back(&test);
  return found;
}

std::set<std::string> WrittenTests::killed() const {
  std::set<std::string> ids = applied;
  for (const WrittenTest& test : tests) ids.insert(test.kills.begin(), test.kills.end());
  return ids;
}

void store_written_tests(const Path& reports_dir, const WrittenTests& written) {
  store(reports_dir / written_tests_name, written_tests_format, written);
}

WrittenTests load_written_tests(const Path& reports_dir, const Results& results, const Path& source_root) {
  auto written = load_stored<WrittenTests>(reports_dir / written_tests_name, written_tests_format);
  if (!written || written->inputs_digest != results.inputs_digest) return {};
  std::map<std::string, std::pair<std::string, std::string>> files;
  std::erase_if(written->tests, [&](const WrittenTest& test) {
    const auto [entry, is_new] = files.try_emplace(test.file);
    auto& [text, digest] = entry->second;
    if (is_new && fs::is_regular_file(source_root / test.file))
      digest = digest_of(text = read_file(source_root / test.file));
    if (digest == test.file_digest) return false;
    for (const std::string& id : contains(text, test.name) ? test.kills : std::vector<std::string>()) {
      written->applied.insert(id);
      written->reasons[id] = "Its test is in " + test.file + " now, and the next `cmutate run` will count it";
    }
    return true;
  });
  return *written;
}

std::map<std::uint32_t, std::string> merged_insertions(const std::vector<const WrittenTest*>& tests) {
  std::map<std::uint32_t, std::vector<std::string_view>> by_offset;
  for (const WrittenTest* test : tests)
    for (const Insertion& insertion : test->insertions)
      if (auto& here = by_offset[insertion.offset]; std::ranges::count(here, insertion.text) == 0)
        here.push_back(insertion.text);
  std::map<std::uint32_t, std::string> merged;
  for (const auto& [offset, pieces] : by_offset)
    for (const std::string_view piece : pieces) merged[offset] += piece;
  return merged;
}

std::string with_tests(std::string_view text, const std::vector<const WrittenTest*>& tests) {
  std::string result;
  std::uint32_t copied = 0;
  for (const auto& [offset, inserted] : merged_insertions(tests)) {
    result.append(text.substr(copied, offset - copied)).append(inserted);
    copied = offset;
  }
  return result.append(text.substr(copied));
}

} // namespace cmutate
