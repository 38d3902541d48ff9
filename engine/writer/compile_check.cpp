#include "engine/writer/compile_check.hpp"

#include "engine/support/compiler_errors.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/text/scenario_text.hpp"

namespace cmutate::writer {
namespace {

/// Refutes the scenarios whose lines have this code, or else all.
void refute_code(const Candidate& candidate, std::string_view code, const std::string& reason) {
  std::vector<const KillingScenario*> blamed = candidate.scenarios;
  std::erase_if(blamed, [&](const KillingScenario* scenario) {
    const Api& api = candidate.search->group().facts.api;
    return !contains(join(scenario_text(scenario->recorded, api, candidate.file->layout.style).lines, "\n"),
                     code);
  });
  for (const KillingScenario* scenario : blamed.empty() ? candidate.scenarios : blamed)
    candidate.search->refute(*scenario, reason);
}

bool holds_offset(const Candidate& candidate, std::string_view text, std::size_t offset) {
  return std::ranges::any_of(candidate.text.test.insertions, [&](const Insertion& insertion) {
    const std::size_t start = text.find(insertion.text);
    return !trim(insertion.text).empty() && start <= offset && offset < start + insertion.text.size();
  });
}

bool adds_own_header(const Candidate& candidate) {
  return std::ranges::any_of(candidate.text.test.insertions,
                             [](const Insertion& it) { return it.text.starts_with("#include \""); });
}

Command check_command(const TestFile& file, const Workspace& workspace) {
  Command command = workspace.compiler_of(file.compilation);
  std::erase(command.arguments, "-Wfatal-errors");
  command.arguments.insert(command.arguments.end(), {"-Werror", "-g0", "-fdiagnostics-color=never", "-S",
                                                     workspace.in_copy(file.path()), "-o", "/dev/null"});
  return command;
}

/// A warning from within a header that tests bring with them has no place in their own lines.
bool drop_blamed_for_headers(std::vector<Candidate>& candidates, const TestFile& file,
                             std::string_view output, const Workspace& workspace) {
  const auto is_suspect = [&](const Candidate& candidate) {
    return candidate.file == &file && adds_own_header(candidate);
  };
  const std::vector<CompilerError> errors = read_compiler_errors(output);
  if (errors.empty() || std::ranges::none_of(candidates, is_suspect)) return false;
  const std::string before =
      workspace
          .run({check_command(file, workspace)}, {{file.path(), file.text}}, workspace.folder() / "search")
          .front()
          .output;
  const auto added = std::ranges::find_if(
      errors, [&](const CompilerError& error) { return !contains(before, error.message); });
  if (added == errors.end()) return false;
  for (const Candidate& candidate : candidates)
    if (is_suspect(candidate))
      refute_code(candidate, "",
                  "A test was found, but the compiler objects to its header: " + std::string(added->message));
  return std::erase_if(candidates, is_suspect) > 0;
}

/// Returns whether it dropped any.
bool drop_blamed(std::vector<Candidate>& candidates, const TestFile& file, const std::string& text,
                 std::string_view output) {
  const LineIndex lines(text);
  const std::size_t before = candidates.size();
  std::set<const Gap*> blamed;
  for (const CompilerError& error : read_compiler_errors(output))
    for (const ErrorLocation& location : error.locations) {
      if (Path(location.file).filename() != file.path().filename() || location.line == 0 ||
          location.line > lines.line_count())
        continue;
      for (const Candidate& candidate : candidates)
        if (candidate.file == &file && holds_offset(candidate, text, lines.line_start(location.line))) {
          refute_code(candidate, trim(lines.line_text(location.line)),
                      "A test was found, but the compiler objects to it: " + std::string(error.message));
          blamed.insert(candidate.gap);
        }
    }
  std::erase_if(candidates, [&](const Candidate& candidate) { return blamed.contains(candidate.gap); });
  return candidates.size() < before;
}

} // namespace

void drop_those_with_warnings(std::vector<Candidate>& candidates, Workspace& workspace) {
  std::set<const TestFile*> unchecked;
  for (const Candidate& candidate : candidates) unchecked.insert(candidate.file);
  // An error may hide further warnings, so a file is compiled until none of its tests is blamed.
  while (!unchecked.empty()) {
    std::map<Path, std::string> texts;
    std::vector<Command> commands;
    for (const TestFile* file : unchecked) {
      std::vector<const WrittenTest*> tests;
      for (const Candidate& candidate : candidates)
        if (candidate.file == file) tests.push_back(&candidate.text.test);
      texts[file->path()] = with_tests(file->text, tests);
      commands.push_back(check_command(*file, workspace));
    }
    const std::vector<ProcessResult> results = workspace.run(commands, texts, workspace.folder() / "search");
    auto result = results.begin();
    std::erase_if(unchecked, [&](const TestFile* file) {
      const std::string& output = result++->output;
      return !drop_blamed(candidates, *file, texts[file->path()], output) &&
             !drop_blamed_for_headers(candidates, *file, output, workspace);
    });
  }
}

bool drop_those_that_do_not_link(std::vector<Candidate>& candidates, std::string_view build_output) {
  const std::vector<CompilerError> errors = read_compiler_errors(build_output);
  return std::erase_if(candidates, [&](const Candidate& candidate) {
           bool is_blamed = false;
           for (const CompilerError& error : errors)
             if (!error.missing_symbol.empty() && contains(candidate.text.test.code, error.missing_symbol)) {
               refute_code(candidate, error.missing_symbol,
                           "A test was found, but tests cannot link to `" + error.missing_symbol + "`");
               is_blamed = true;
             }
           return is_blamed;
         }) > 0;
}

} // namespace cmutate::writer
