// Holds each verdict of `cmutate run` on random projects against a real edit, build and ctest.
//
// CMUTATE_SEEDS chooses the seeds, as in "7" or "1-20,35". With CMUTATE_KEEP_PROJECTS=FOLDER, each project
// stays in FOLDER/<seed>. scripts/random-projects runs many seeds in parallel.
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/random-projects/plain_build.hpp"
#include "tests/end-to-end/support/mutation_run.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

/// Cheap seeds that have many features between them.
constexpr const char* seeds_in_ci = "7,124,150,166";
constexpr unsigned test_seconds = 30;

std::vector<unsigned> chosen_seeds() {
  const std::string given = environment_variable("CMUTATE_SEEDS");
  const std::string list = given.empty() ? seeds_in_ci : given;
  std::vector<unsigned> seeds;
  for (const std::string_view range : split(list, ',')) {
    const std::vector<std::string_view> ends = split(range, '-');
    const unsigned long last = std::stoul(std::string(ends.back()));
    for (unsigned long seed = std::stoul(std::string(ends.front())); seed <= last; ++seed)
      seeds.push_back(static_cast<unsigned>(seed));
  }
  return seeds;
}

/// Empty for a verdict that no mutant of these projects should get.
std::optional<RealOutcome> outcome_claimed_by(Verdict verdict) {
  switch (verdict) {
  case Verdict::killed:
    return RealOutcome::fails;
  case Verdict::timeout:
    return RealOutcome::hangs;
  case Verdict::survived:
  case Verdict::no_coverage:
    return RealOutcome::passes;
  case Verdict::compile_error:
    return RealOutcome::does_not_build;
  default:
    return std::nullopt;
  }
}

std::string_view words_for(RealOutcome outcome) {
  constexpr std::array words = {"passes ctest", "fails ctest", "hangs a test", "does not build"};
  return words.at(static_cast<std::size_t>(outcome));
}

std::string label_of_line(std::string_view line) {
  const std::size_t comment = line.rfind("// ");
  return comment == std::string_view::npos ? "" : std::string(line.substr(comment + 3));
}

/// What is wrong with the mutant or its verdict; empty if nothing is.
std::string fault_of(const MutantResult& mutant, const FileResults& file, const std::string& label,
                     const RandomProject& project, const PlainBuild& plain) {
  const auto line = project.line_runs.find(label);
  if (line == project.line_runs.end()) return "its line is not compiled library code";
  const auto original = project.files.find(file.path);
  if (original == project.files.end() || original->second != file.text)
    return "the project has no such file or text";

  const Verdict verdict = mutant.status.verdict;
  const RealRun real =
      plain.try_edit(file.path, file.mutated_text(mutant), verdict == Verdict::timeout ? 1 : test_seconds);
  if (real.outcome != outcome_claimed_by(verdict))
    return fmt::format("the real edit {}", words_for(real.outcome));
  if (verdict == Verdict::no_coverage && line->second) return "a test runs its line";
  if (verdict == Verdict::survived && !line->second) return "no test runs its line";
  return {};
}

std::vector<std::string> differences_in(const Results& results, const RandomProject& project,
                                        const PlainBuild& plain) {
  std::vector<std::string> differences;
  std::map<std::string, bool> lines_without_mutant = project.line_runs;
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const MutantResult& mutant : file.mutants) {
      const std::uint32_t line = lines.position(mutant.span.begin).line;
      const std::string label = label_of_line(lines.line_text(line));
      lines_without_mutant.erase(label);
      const std::string fault = fault_of(mutant, file, label, project, plain);
      if (fault.empty()) continue;
      differences.push_back(
          fmt::format("{}:{} ({}) `{}` -> `{}` is {}{}, but {}. {}", file.path, line, label,
                      file.text.substr(mutant.span.begin, mutant.span.end - mutant.span.begin),
                      mutant.replacement, name_of(mutant.status.verdict),
                      mutant.status.from_cache ? " (reused)" : "", fault, mutant.status.reason));
    }
  }
  for (const auto& [label, runs] : lines_without_mutant)
    differences.push_back(fmt::format("the line \"// {}\" is compiled, but has no mutant", label));
  return differences;
}

Results stored_results(const PlainBuild& user) {
  return load_results(user.build() / "cmutate/reports");
}

/// Runs CMutate on the user's project, and checks its verdicts in the plain copy.
void check_run(const std::string& title, const RandomProject& project, const PlainBuild& user,
               const PlainBuild& plain) {
  const RealRun unedited = plain.build_and_test(test_seconds);
  ASSERT_EQ(unedited.outcome, RealOutcome::passes) << title << ": the generated project is faulty\n"
                                                   << unedited.output;

  // The generated lines are labelled with the mutants that these operators make.
  constexpr const char* operators =
      "arithmetic,relational-boundary,relational-negation,equality,logical,boolean-literal,"
      "negation-removal,condition-constant,increment,string-literal,return-value,void-call-removal";
  Command command =
      user.command({cmutate_program(), "run", "--build", user.build(), "--operators", operators});
  command.environment["XDG_CACHE_HOME"] = user.source().parent_path().parent_path() / "cache";
  const ProcessResult run = run_tool(command, {.timeout = 300});
  ASSERT_TRUE(run.ending == Ending::exited && run.code <= 1)
      << title << ": cmutate " << describe_ending(run) << "\n"
      << run.output;

  const Results results = stored_results(user);
  const std::vector<std::string> differences = differences_in(results, project, plain);
  fmt::print("{}: {} verdicts checked, {} reused\n", title, all_mutants(results).size(),
             count_reused(results));
  if (!differences.empty())
    ADD_FAILURE() << fmt::format("{} differs:\n  {}\nwarnings: {}", title, fmt::join(differences, "\n  "),
                                 fmt::join(results.warnings, "\n  "));
}

class RandomProjects : public testing::TestWithParam<unsigned> {};

TEST_P(RandomProjects, GetTheVerdictsOfRealEdits) {
  const unsigned seed = GetParam();
  const RandomProject project = random_project(seed, ProjectVersion::first);
  fmt::print("seed {} has: {}\n", seed, fmt::join(project.features, " "));

  const TemporaryFolder temporary;
  const Path kept = environment_variable("CMUTATE_KEEP_PROJECTS");
  const Path root = kept.empty() ? temporary.path() : fs::absolute(kept) / std::to_string(seed);
  ASSERT_TRUE(!fs::exists(root) || fs::is_empty(root)) << root << " is in use";
  PlainBuild user(project, root / "user", root / "outside");
  PlainBuild plain(project, root / "plain", root / "outside", &user);
  ASSERT_TRUE(!project.is_built_first || user.compile().succeeded());
  check_run(fmt::format("seed {}, first run", seed), project, user, plain);
  if (!project.has_edit || HasFatalFailure()) return;

  const auto before = verdicts_of(stored_results(user));
  const RandomProject edited = random_project(seed, ProjectVersion::edited);
  user.update(edited);
  plain.update(edited);
  check_run(fmt::format("seed {}, after the edit", seed), edited, user, plain);
  EXPECT_TRUE(HasFailure() || verdicts_of(stored_results(user)) != before) << "the edit changes no verdict";
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomProjects, testing::ValuesIn(chosen_seeds()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace cmutate::test
