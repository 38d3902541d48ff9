#include "engine/store/result_store.hpp"
#include "engine/support/installation.hpp"
#include "tests/end-to-end/support/running_cmutate.hpp"
#include "tests/support/processes.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string weak_function = "int is_large(int size) { return size > 9; }\n";

/// A library with a low score, committed to `main`. No test tells whether `is_large` is right, or runs
/// `unused`.
class Gate : public testing::Test {
protected:
  Gate() {
    project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(gate C)
enable_testing()
file(GLOB sources src/*.c)
add_library(gate ${sources})
foreach(name age size)
  add_executable(${name} tests/${name}.c)
  target_link_libraries(${name} gate)
endforeach()
add_test(NAME age COMMAND age ${PROJECT_SOURCE_DIR}/tests/limit.txt)
add_test(NAME size COMMAND size)
)");
    project.write("src/age.c", "int is_adult(const int* age) { return *age >= 18; }\n");
    project.write("src/size.c", weak_function + "int unused(int a) { return a + 1; }\n");
    project.write("tests/limit.txt", "18\n");
    project.write("tests/age.c", R"(#include <stdio.h>
int is_adult(const int*);
int main(int count, char** words) {
  int limit = 0, child = 3;
  if (fscanf(fopen(words[count - 1], "r"), "%d", &limit) != 1) return 2;
  return !is_adult(&limit) || is_adult(&child);
}
)");
    project.write("tests/size.c", "int is_large(int);\nint main(void) { is_large(20); return 0; }\n");
    project.write("notes", "old\n");
    make_repository(project.source());
    project.configure();
  }

  /// As in CI, which keeps only the history of the run on `main`.
  void cache_history() const {
    mutate(project, {"--no-explain"});
    fs::remove(reports_of(project) / "mutation-report.json");
  }

  void declare_subject(const std::string& arguments) const {
    project.write("CMakeLists.txt", project.read("CMakeLists.txt") +
                                        "find_package(CMutate REQUIRED)\ncmutate_add_subject(gate " +
                                        arguments + ")\n");
    project.configure(gcc, {"-DCMAKE_PREFIX_PATH=" + installation_prefix().native()});
  }

  /// Runs on the working tree as the branch, and returns the exit code.
  int gate(Words options = {"--fail-on-new"}) {
    options.insert(options.begin(), {"run", "--since", "main", "--no-explain"});
    fs::remove(reports_of(project) / "mutation-report.json");
    const ProcessResult result = call_cmutate(project, options);
    output = result.output + result.errors;
    if (result.code <= 1) results = load_results(reports_of(project));
    return result.code;
  }

  /// "function replacement" of each mutant that is new.
  std::set<std::string> newly_alive() const {
    std::set<std::string> found;
    for (const MutantResult& mutant : all_mutants(results))
      if (mutant.is_new) found.insert(mutant.function + " " + mutant.replacement);
    return found;
  }

  bool built_the_base() const {
    return std::ranges::count(results.work.phases, "base", &PhaseTime::name) > 0;
  }

  ScratchProject project;
  Results results;
  std::string output;
};

TEST_F(Gate, WithNoHistoryItTestsOnlyWhatWeakerDataCanAffect) {
  project.write("tests/limit.txt", "30\n");
  fs::remove(project.source() / "notes");
  project.write("notes/README.md", "new\n");
  EXPECT_EQ(gate(), 1) << output;
  EXPECT_THAT(newly_alive(), ElementsAre("is_adult >"));
  EXPECT_THAT(output, HasSubstr("`>=` -> `>` is newly alive in is_adult"));
  EXPECT_TRUE(built_the_base());
  EXPECT_EQ(project.read("tests/limit.txt"), "30\n");
  EXPECT_THAT(call_cmutate(project, {"history", "show"}).output, Not(HasSubstr("is_large")));
}

TEST_F(Gate, RemovedTestsFailItAndTheirMutantsAreNamed) {
  project.replace("CMakeLists.txt", "name age size", "name size");
  project.replace("CMakeLists.txt", "add_test(NAME age", "#");
  fs::remove(project.source() / "tests/age.c");
  EXPECT_EQ(gate({}), 1) << output;
  EXPECT_THAT(newly_alive(), ElementsAre("is_adult 0", "is_adult <", "is_adult >"));
  EXPECT_EQ(all_mutants(results).size(), 3U);
}

TEST_F(Gate, UntestedCodeFailsItAndReviewersSeeNothingElse) {
  cache_history();
  project.configure();
  project.write("README.md", "new\n");
  EXPECT_EQ(gate(), 0) << output;
  EXPECT_EQ(results.work.objects_compiled + results.work.test_runs, 0U);
  project.replace("tests/size.c", "is_large(20)", "is_large(21)");
  EXPECT_EQ(gate(), 0) << output;
  EXPECT_EQ(results.work.test_runs, 0U); // all that this test reaches was alive already
  project.replace("src/age.c", "*age >= 18; }", "18 <= *age; }\nint twice(int a) { return a * 2; }");
  EXPECT_EQ(gate({"--min-score", "70"}), 1) << output;
  EXPECT_THAT(output, HasSubstr("MSI is 60.00%, below the minimum"));
  EXPECT_EQ(gate({"--fail-on-new", "--reporters", "json,github,codequality,markdown"}), 1) << output;
  EXPECT_FALSE(built_the_base());
  EXPECT_THAT(newly_alive(), ElementsAre("twice /", "twice 0"));
  const auto findings =
      nlohmann::json::parse(read_file(reports_of(project) / "mutation-report.codequality.json"));
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["location"],
            nlohmann::json::parse(R"({"path": "src/age.c", "lines": {"begin": 2}})"));
  for (const std::string& text : {output, read_file(reports_of(project) / "mutation-report.md")})
    EXPECT_THAT(text, testing::AllOf(HasSubstr("twice"), Not(HasSubstr("is_large"))));

  git(project.source(), {"checkout", "."});
  project.replace("src/age.c", "return *age >= 18;", "if (age == 0 || *age < 18) return 0; return 1;");
  EXPECT_EQ(gate(), 1) << output;
  EXPECT_THAT(newly_alive(), ElementsAre("is_adult 0"));
}

TEST_F(Gate, OldSurvivorsStayOldThroughLayoutMovesAndRenames) {
  project.replace("src/size.c", "size > 9", "size\r\n  > 9 /* ten or more */");
  EXPECT_EQ(gate({}), 0) << output;
  EXPECT_THAT(all_mutants(results), IsEmpty());

  git(project.source(), {"checkout", "."});
  cache_history();
  project.replace("src/size.c", weak_function, "");
  project.write("src/big.c", "int is_big(int bytes)\n{\n  return bytes > 9;\n}\n");
  project.write("tests/size.c", "int is_big(int);\nint main(void) { is_big(20); return 0; }\n");
  EXPECT_EQ(call_cmutate(project, {"run", "--compare-to", "last", "--fail-on-new"}).code, 0);
  EXPECT_EQ(gate(), 0) << output;
  EXPECT_FALSE(built_the_base());
  EXPECT_EQ(gate({"--fail-on-new", "--no-incremental"}), 0) << output;
  EXPECT_TRUE(built_the_base());
}

TEST_F(Gate, AProjectWithALowScoreAdoptsItByOneLineAndKeepsAMinimumThatItSets) {
  project.write(".cmutate.yml", "fail_on_new: true\n");
  EXPECT_EQ(call_cmutate(project, {"run"}).code, 0);
  EXPECT_EQ(gate({}), 0) << output;
  EXPECT_EQ(call_cmutate(project, {"run", "--compare-to", "last", "--min-score", "60"}).code, 1);
  const ProcessResult baseless = call_cmutate(project, {"run", "--fail-on-new"});
  EXPECT_EQ(baseless.code, 2);
  EXPECT_THAT(baseless.errors, HasSubstr("needs a base"));
}

TEST_F(Gate, ASubjectCanAskForItAndShardsAgree) {
  declare_subject("FAIL_ON_NEW");
  project.write("tests/limit.txt", "30\n");
  Words merge = {"merge"};
  for (const std::string number : {"1", "2"}) {
    merge.push_back(project.root() / number);
    EXPECT_EQ(call_cmutate(project, {"run", "--since", "main", "--shard", number + "/2", "--reports-dir",
                                     merge.back()})
                  .code,
              0);
  }
  const ProcessResult merged = call_cmutate(project, merge);
  EXPECT_EQ(merged.code, 1);
  EXPECT_THAT(merged.output, HasSubstr("1 mutant of gate is newly undetected"));
}

TEST_F(Gate, ASubjectMayChooseItsTestsWhenItIsDeclaredButNotDropOneLater) {
  declare_subject("TESTS size");
  EXPECT_EQ(gate(), 0) << output;
  project.replace("CMakeLists.txt", "TESTS size", "TESTS age");
  git(project.source(), {"commit", "--all", "--message=Declare"});
  project.replace("CMakeLists.txt", "TESTS age", "TESTS size");
  EXPECT_EQ(gate(), 1) << output;
}

TEST_F(Gate, ALuckyKillInTheHistoryIsTestedAgainAtTheBase) {
  const Path memory = project.root() / "memory";
  write_file(memory / "lucky", "");
  project.write(".cmutate.yml", writable_setting(memory));
  project.write(
      "tests/size.c",
      "#include <stdio.h>\nint is_large(int), unused(int);\nint main(void) {\n  FILE* runs = fopen(\"" +
          (memory / "runs").native() +
          "\", \"a\");\n  fputc('.', runs);\n  for (long run = ftell(runs); run > 0; --run) unused(1);\n"
          "  return !is_large(20) && fopen(\"" +
          (memory / "lucky").native() + "\", \"r\");\n}\n");
  git(project.source(), {"add", "."});
  git(project.source(), {"commit", "--message=Add chance"});
  cache_history();
  fs::remove(memory / "lucky");
  project.replace("src/size.c", "size > 9", "size  > 9");
  EXPECT_EQ(gate(), 0) << output;
  EXPECT_TRUE(built_the_base());
}

TEST_F(Gate, SurvivorsThatTheBudgetLeavesUntestedAtTheBaseAreNoPass) {
  project.replace("tests/size.c", "is_large(20)", "is_large(21)");
  mutate(project, {"--no-explain"});
  // Today's verdicts are reused, and a spent budget lets one mutant be tested at the base.
  EXPECT_EQ(gate({"--fail-on-new", "--time-budget", "0.001", "-j1"}), 1) << output;
  EXPECT_THAT(output, HasSubstr("could not be tested at the base"));
  EXPECT_THAT(newly_alive(), testing::Contains(testing::StartsWith("is_large")));
  EXPECT_EQ(gate(), 0) << output;
}

TEST_F(Gate, ARunDuringWhichHeadMovedIsNoBase) {
  const Path signals = project.root() / "signals";
  write_file(signals / "wait", "");
  project.write(".cmutate.yml", writable_setting(signals));
  project.write("tests/size.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) {\n  fopen(\"" +
                                    (signals / "waiting").native() + "\", \"w\");\n  while (!access(\"" +
                                    (signals / "wait").native() +
                                    "\", F_OK)) usleep(9999);\n  return 0;\n}\n");
  git(project.source(), {"add", "."});
  git(project.source(), {"commit", "--message=Wait"});
  RunningCMutate run(project, {"run", "--no-explain", "--min-score=0"});
  ASSERT_TRUE(eventually([&] { return fs::exists(signals / "waiting"); })) << run.output();
  git(project.source(), {"checkout", "-b", "other"});
  git(project.source(), {"commit", "--allow-empty", "--message=Move"});
  fs::remove(signals / "wait");
  ASSERT_EQ(run.wait(), 0) << run.output();

  project.write("tests/limit.txt", "30\n");
  EXPECT_EQ(gate(), 1) << output;
  EXPECT_TRUE(built_the_base());
}

TEST_F(Gate, ABaseThatDoesNotBuildIsNoPass) {
  project.write("src/broken.c", "#error broken\n");
  git(project.source(), {"add", "."});
  git(project.source(), {"commit", "--message=Break"});
  fs::remove(project.source() / "src/broken.c");
  EXPECT_EQ(gate(), 2);
  EXPECT_THAT(output, HasSubstr("cannot test the base"));
}

TEST(TimeBudget, ARunThatIsCutShortClaimsNoScore) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(slow C)
enable_testing()
add_library(slow src/slow.c)
add_executable(checks tests/checks.c)
target_link_libraries(checks slow)
add_test(NAME checks COMMAND checks)
)");
  project.write("src/slow.c",
                "int sum(int a, int b) { return a + b; }\nint gap(int a, int b) { return a - b; }\n");
  project.write("tests/checks.c", R"(#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int sum(int, int), gap(int, int);
int main(void) {
  const char* mutant = getenv("CMUTATE_MUTANT_ID");
  if (gap(2, 1) != 1 && mutant && getenv("CMUTATE_WAIT")) sleep(600);
  return sum(2, 3) != 5;
}
)");
  project.write(".cmutate.yml", "mutation: {operators: arithmetic, timeout: 500}\n");
  project.configure();
  EXPECT_EQ(count_of(mutate(project, {"--no-explain"}), Verdict::survived), 1U);

  project.replace("src/slow.c", "gap(int a, int b) {", "gap(int a, int b) {\n  (void)a;\n");
  const ProcessResult cut =
      call_cmutate(project, {"run", "--time-budget", "4", "--no-canary"}, {{"CMUTATE_WAIT", "1"}});
  EXPECT_EQ(cut.code, 1) << cut.errors;
  EXPECT_THAT(cut.errors, HasSubstr("time budget is spent"));
  const MutantResult waiting = mutants_in(load_results(reports_of(project)), "gap").at(0);
  EXPECT_EQ(waiting.status.verdict, Verdict::pending);
  EXPECT_THAT(cut.output, testing::ContainsRegex("MS +[0-9.]+% to 100.00%"));
}

} // namespace
} // namespace cmutate::test
