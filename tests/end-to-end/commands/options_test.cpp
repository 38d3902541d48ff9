#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// Its usual test gives an MS of 50% and an MSI of 33%.
class Options : public testing::Test {
protected:
  Options() { project.add_test("unit"); }

  int exit_code(Words options) const {
    options.insert(options.begin(), "run");
    return call_cmutate(project, options).code;
  }

  TinyProject project;
};

TEST_F(Options, TheExitCodeTellsWhetherBothThresholdsAreMet) {
  EXPECT_EQ(exit_code({}), 1);
  EXPECT_EQ(exit_code({"--min-score", "50", "--min-msi", "33.3", "--strict-exit-codes"}), 0);
  EXPECT_EQ(exit_code({"--min-score", "50", "--min-msi", "33.4"}), 1);
  EXPECT_EQ(exit_code({"--min-score", "0", "unused"}), 1) << "none could be scored";
}

TEST_F(Options, SurvivorsThatAreTriedAgainFailTheRunOnlyIfThatIsAsked) {
  mutate(project);
  const std::string report = reports_of(project) / "mutation-report.json";
  EXPECT_EQ(exit_code({"--survivors-from", report}), 0);
  EXPECT_EQ(exit_code({"--survivors-from", report, "--fail-on-survivors"}), 1);
  project.add_test("exact", "int main(void) { return gap(5, 3) != 2; }");
  EXPECT_EQ(exit_code({"--survivors-from", report, "--fail-on-survivors"}), 0);
}

TEST_F(Options, ASubjectsArgumentsHoldForItAloneAndBelowTheCommandLine) {
  project.add_cmake("find_package(CMutate REQUIRED)\n"
                    "cmutate_add_subject(hushed FUNCTIONS gap MIN_SCORE 0 ARGS -q --fail-on-survivors)\n"
                    "cmutate_add_subject(plain FUNCTIONS gap MIN_SCORE 0)");
  project.configure(gcc, {"-DCMAKE_PREFIX_PATH=" + installation_prefix().native()});
  const auto shows_survivor = HasSubstr("in `gap`");
  const ProcessResult plain = call_cmutate(project, {"run", "--subject", "plain"});
  EXPECT_EQ(plain.code, 0) << plain.errors;
  EXPECT_THAT(plain.output, shows_survivor);
  const ProcessResult hushed = call_cmutate(project, {"run", "--subject", "hushed"});
  EXPECT_EQ(hushed.code, 1) << hushed.errors;
  EXPECT_THAT(hushed.output, AllOf(HasSubstr("below the minimum of 100%"), Not(shows_survivor)));
  EXPECT_THAT(call_cmutate(project, {"run", "--subject", "hushed", "-v"}).output, shows_survivor);
}

TEST_F(Options, ShowNeedsNoBuildFolderBesideTheReportsFolder) {
  const std::string id = mutants_in(mutate(project), "gap").at(0).id;
  const Command show{{cmutate_program(), "show", id, "--reports-dir", reports_of(project)},
                     reports_of(project)};
  EXPECT_THAT(run_tool(show).output, AllOf(HasSubstr("survived"), Not(HasSubstr("has changed"))));
  project.replace("src/calc.c", "a - b", "b - a");
  EXPECT_THAT(run_tool(show).output, HasSubstr("src/calc.c has changed"));
}

TEST_F(Options, StrictExitCodesPutTimeoutsBeforeErrorsBeforeThresholds) {
  project.add_code("int sized(void) { static int size = 8 / (2 + 2); return size; }\n"
                   "int stuck(int n) { while (n - 1) {} return 0; }");
  project.add_test("more", "int sized(void), stuck(int);\nint main(void) { return stuck(1) || !sized(); }");
  EXPECT_EQ(exit_code({"--strict-exit-codes", "gap", "sized", "stuck"}), 3);
  EXPECT_EQ(exit_code({"--strict-exit-codes", "gap", "sized"}), 4);
  EXPECT_EQ(exit_code({"--min-score", "0", "sized", "stuck"}), 0);
}

TEST_F(Options, ADryRunListsTheMutantsAndWritesNoReport) {
  const ProcessResult result = call_cmutate(project, {"run", "--dry-run", "sum", "gap"});
  EXPECT_EQ(result.code, 0) << result.errors;
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("src/calc.c:1:"), HasSubstr("src/calc.c:2:"), Not(HasSubstr("src/calc.c:3:"))));
  EXPECT_FALSE(fs::exists(reports_of(project) / "mutation-report.json"));
}

TEST_F(Options, APresetAndDefinitionsConfigureTheBuildFolder) {
  project.add_program("strict", "int main(void) { return gap(5, 2) != 3; }");
  project.add_program("wide", "int main(void) { return unused(5, 2) != 7; }");
  project.add_cmake("foreach(name ${FROM_PRESET} ${FROM_OPTION})\n"
                    "  add_test(NAME ${name} COMMAND ${name})\nendforeach()");
  project.write("CMakePresets.json",
                R"({"version": 2, "configurePresets": [{"name": "ci", "generator": "Ninja",
    "binaryDir": "${sourceDir}/../build", "cacheVariables": {"FROM_PRESET": "strict"}}]})");
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--preset", "ci", "-DFROM_OPTION=wide"})),
            (Verdicts{{"sum", "killed"}, {"gap", "killed"}, {"unused", "killed"}}));
}

TEST_F(Options, AllLogsKeepsTheOutputOfSurvivorsWithTheWorkersSlotAndTheMutantsId) {
  project.replace("tests/unit.c", "return !gap", R"(printf("slot %s, ", getenv("CMUTATE_WORKER_SLOT"));
    printf("mutant %s.\n", getenv("CMUTATE_MUTANT_ID")); return !gap)");
  EXPECT_EQ(mutants_in(mutate(project), "gap").at(0).status.log, "");
  for (const char* isolation : {"fork", "exec", "rebuild"}) {
    const Results results =
        mutate(project, {"--all-logs", "--force", "--jobs", "2", "--isolation", isolation});
    const MutantResult survivor = mutants_in(results, "gap").at(0);
    EXPECT_EQ(name_of(survivor.status.lane), isolation);
    EXPECT_THAT(read_file(reports_of(project) / survivor.status.log),
                testing::ContainsRegex("slot [01], mutant " + survivor.id + "\\."));
  }
}

TEST_F(Options, NoBaselineRunsTheTestsLessOftenForTheSameVerdicts) {
  const Results careful = mutate(project);
  const Results hasty = mutate(project, {"--no-baseline", "--force"});
  EXPECT_EQ(verdicts_by_function(hasty), usual_verdicts);
  EXPECT_LT(hasty.work.baseline_runs, careful.work.baseline_runs);
}

TEST_F(Options, AnExplicitTimeoutDecidesWhetherASlowMutantSurvives) {
  project.replace("tests/unit.c", "return !gap", "if (unused(1, 1) != 2) sleep(1); return !gap");
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--timeout", "0.3", "unused"})).at("unused"), "timeout");
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--timeout", "60", "unused"})).at("unused"), "survived");
}

TEST_F(Options, LexicalTargetingWarnsOfUnresolvedMutantsAndFollowsMappings) {
  project.write("src/inner.c", "int twice(int a) { return a + a; }\nint thrice(int a) { return a * 3; }\n");
  project.write("src/calc.c", "int twice(int), thrice(int);\nint sum(int a, int b) { return a + b; }\n"
                              "int gap(int a, int b) { return twice(a) == 4 && thrice(a) == 6 ? b : 0; }\n");
  project.add_cmake("target_sources(calc PRIVATE src/inner.c)");
  project.add_settings("tests:\n  targeting: lexical\n  fallback: unresolved");
  const Results unmapped = mutate(project);
  EXPECT_EQ(verdicts_by_function(unmapped),
            (Verdicts{{"sum", "killed"}, {"twice", "unresolved"}, {"thrice", "unresolved"}}));
  EXPECT_THAT(unmapped.warnings, Contains(AllOf(HasSubstr("2 of 3"), HasSubstr("tests.mappings"))));

  project.add_settings(R"(  mappings: {"src/inner.c": ["^unit$"]})");
  const Results mapped = mutate(project);
  EXPECT_EQ(verdicts_by_function(mapped),
            (Verdicts{{"sum", "killed"}, {"twice", "killed"}, {"thrice", "killed"}}));
  EXPECT_THAT(mapped.warnings, Not(Contains(HasSubstr("unresolved"))));
}

TEST_F(Options, TestsShowsTheChoiceForEachFunctionAndItsRule) {
  project.add_test("other", "int main(void) { return sum(1, 1) != 2; }");
  project.configure();
  const ProcessResult result = call_cmutate(project, {"tests"});
  EXPECT_EQ(result.code, 0) << result.errors;
  EXPECT_EQ(result.output, "src/calc.c: sum: 2 tests for 1 mutant (rule: reach)\n    unit\n    other\n"
                           "src/calc.c: gap: 1 test for 1 mutant (rule: reach)\n    unit\n"
                           "src/calc.c: unused: 0 tests for 1 mutant (rule: reach)\n");
}

TEST_F(Options, TryRunsTheTestsOrACommandWithOneEditInPlace) {
  project.add_program("print", R"(int main(void) { printf("sum %d\n", sum(7, 2)); return 9; })");
  const Results results = mutate(project);
  const std::string killed = mutants_in(results, "sum").at(0).id;
  const ProcessResult noticed = call_cmutate(project, {"try", killed});
  EXPECT_EQ(noticed.code, 1) << noticed.errors;
  EXPECT_THAT(noticed.output, HasSubstr("unit fails"));
  const ProcessResult unnoticed = call_cmutate(project, {"try", mutants_in(results, "gap").at(0).id});
  EXPECT_EQ(unnoticed.code, 0) << unnoticed.errors;
  EXPECT_THAT(unnoticed.output, HasSubstr("unit passes"));

  const ProcessResult command = call_cmutate(project, {"try", killed, "--", "../build/print"});
  EXPECT_EQ(command.code, 9) << command.errors;
  EXPECT_EQ(command.output, "sum 5\n");
  EXPECT_THAT(project.read("src/calc.c"), HasSubstr("a + b"));
}

} // namespace
} // namespace cmutate::test
