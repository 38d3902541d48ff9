#include "engine/writer/formatting.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate::writer {
namespace {

bool has_style(const Path& file, const Path& source_root) {
  for (Path path = file.parent_path(); is_within(path, source_root) && path.has_relative_path();
       path = path.parent_path())
    if (fs::exists(path / ".clang-format") || fs::exists(path / "_clang-format")) return true;
  return false;
}

/// The insertion stays as it is if lines of the file would have to change with it.
void format(Insertion& insertion, const TestFile& file, const Path& program) {
  const std::string before = file.text.substr(0, insertion.offset);
  const std::string after = file.text.substr(insertion.offset);
  const std::size_t start = insertion.text.find_first_not_of("\r\n");
  if (start == std::string::npos || insertion.text.starts_with("#include")) return;
  const TemporaryFolder folder;
  write_file(folder.path() / "input", before + insertion.text + after);
  const ProcessResult result = run_tool(
      {{"sh", "-c", R"(exec "$@" <input)", "sh", program, "--style=file", "--sort-includes=false",
        "--assume-filename=" + file.path().string(), fmt::format("--offset={}", before.size() + start),
        fmt::format("--length={}", trim(insertion.text).size())},
       folder.path()},
      {.errors_apart = true});
  const std::string& text = result.output;
  if (result.succeeded() && text.size() > file.text.size() && text.starts_with(before) &&
      text.ends_with(after))
    insertion.text = text.substr(before.size(), text.size() - file.text.size());
}

/// As in `WrittenTest::code`.
std::string as_shown(const Insertion& insertion, const TestLayout& layout) {
  return replace_all(replace_all(trim(insertion.text), "\r\n", "\n"), "\n" + layout.outer_indent, "\n");
}

} // namespace

void format_tests(std::vector<Candidate>& candidates, const Workspace& workspace) {
  const std::optional<Path> program = find_program("clang-format");
  parallel_for(program ? candidates.size() : 0, workspace.settings().jobs, [&](std::size_t index, unsigned) {
    Candidate& candidate = candidates[index];
    if (!has_style(candidate.file->path(), workspace.project().source_root)) return;
    WrittenTest& test = candidate.text.test;
    for (Insertion& insertion : test.insertions) {
      const std::string plain = as_shown(insertion, candidate.file->layout);
      // Helpers are inserted only once if all tests spell them alike, also behind a guard.
      std::vector<Insertion>& guarded = candidate.text.guarded.insertions;
      const auto twin = std::ranges::find(guarded, insertion.text, &Insertion::text);
      format(insertion, *candidate.file, *program);
      if (twin != guarded.end()) twin->text = insertion.text;
      if (!plain.empty())
        test.code = replace_all(test.code, plain, as_shown(insertion, candidate.file->layout));
    }
  });
}

} // namespace cmutate::writer
