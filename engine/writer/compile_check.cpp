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
  const Insertion& own = *std::ranges::find_if(candidate.text.test.insertions, [&](const Insertion& it) {
    return contains(it.text, candidate.text.test.name);
  });
  const std::size_t start = text.find(own.text);
  return start <= offset && offset < start + own.text.size();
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
      std::vector<std::string>& words =
          commands.emplace_back(workspace.compiler_of(file->compilation)).arguments;
      std::erase(words, "-Wfatal-errors");
      words.insert(words.end(), {"-Werror", "-g0", "-fdiagnostics-color=never", "-S",
                                 workspace.in_copy(file->path()), "-o", "/dev/null"});
    }
    const std::vector<ProcessResult> results = workspace.run(commands, texts, workspace.folder() / "search");
    auto result = results.begin();
    std::erase_if(unchecked, [&](const TestFile* file) {
      return !drop_blamed(candidates, *file, texts[file->path()], result++->output);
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
