#include "tests/end-to-end/support/mutation_run.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::test {

Command cmutate_call(const ScratchProject& project, Words words, const EnvironmentChanges& environment) {
  words.insert(std::ranges::find(words, "--"), {"--build", project.build()});
  words.insert(words.begin(), cmutate_program());
  Command command{std::move(words), project.source(), environment};
  command.environment.try_emplace("XDG_CACHE_HOME", project.root() / "cache");
  return command;
}

ProcessResult call_cmutate(const ScratchProject& project, const Words& words,
                           const EnvironmentChanges& environment) {
  return run_tool(cmutate_call(project, words, environment), {.errors_apart = true});
}

Path reports_of(const ScratchProject& project) {
  return project.build() / "cmutate/reports";
}

Results mutate(const ScratchProject& project, Words options, const EnvironmentChanges& environment) {
  options.insert(options.begin(), "run");
  const ProcessResult result = call_cmutate(project, options, environment);
  if (result.ending != Ending::exited || result.code > 1)
    throw std::runtime_error("cmutate " + describe_ending(result) + ":\n" + result.errors + result.output);
  return load_results(reports_of(project));
}

std::map<std::string, std::string> verdicts_of(const Results& results) {
  std::map<std::string, std::string> verdicts;
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const MutantResult& mutant : file.mutants) {
      const Position at = lines.position(mutant.span.begin);
      verdicts[fmt::format("{}:{}:{} {} -> {}", file.path, at.line, at.column, mutant.operator_name,
                           mutant.replacement)] = name_of(mutant.status.verdict);
    }
  }
  return verdicts;
}

std::vector<MutantResult> mutants_in(const Results& results, const std::string& function) {
  std::vector<MutantResult> found;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants)
      if (mutant.function == function) found.push_back(mutant);
  return found;
}

std::vector<MutantResult> all_mutants(const Results& results) {
  std::vector<MutantResult> mutants;
  for (const FileResults& file : results.files) std::ranges::copy(file.mutants, std::back_inserter(mutants));
  return mutants;
}

std::size_t count_reused(const Results& results) {
  return std::ranges::count_if(all_mutants(results),
                               [](const MutantResult& mutant) { return mutant.status.from_cache; });
}

std::size_t count_of(const Results& results, Verdict verdict) {
  return std::ranges::count_if(all_mutants(results),
                               [&](const MutantResult& mutant) { return mutant.status.verdict == verdict; });
}

std::string writable_setting(const Path& folder) {
  return "tests:\n  writable: ['" + folder.native() + "']\n";
}

} // namespace cmutate::test
