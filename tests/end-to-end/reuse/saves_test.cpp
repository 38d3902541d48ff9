#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/running_cmutate.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"
#include "tests/support/processes.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Wherever it runs the script `${PAUSE}`, a test can hold a run of CMutate and save a file.
class PausingProject : public TinyProject {
public:
  PausingProject() {
    write_script(signals() / "pause", "#!/bin/sh\ncd \"${0%/*}\"\nmv armed blocked 2>/dev/null || exit 0\n"
                                      "while [ -e blocked ]; do sleep 0.05; done\n");
    add_settings(writable_setting(signals()));
    add_cmake("set(PAUSE \"" + (signals() / "pause").native() + "\")");
  }

  void pause_after_building(const std::string& target) const {
    add_cmake("add_custom_command(TARGET " + target + " POST_BUILD COMMAND ${PAUSE})");
  }

  /// Returns what the run prints.
  std::string run_and_meanwhile(const std::function<void()>& save, Words options = {}) const {
    write_file(signals() / "armed", "");
    options.insert(options.begin(), {"run", "--min-score=0"});
    RunningCMutate running(*this, options);
    EXPECT_TRUE(eventually([&] { return fs::exists(signals() / "blocked"); })) << running.output();
    save();
    fs::remove(signals() / "blocked");
    EXPECT_EQ(running.wait(), 0) << running.output();
    return running.output();
  }

  std::string reported_on_sum() const {
    return verdicts_by_function(load_results(reports_of(*this))).at("sum");
  }
  std::string next_verdict_on_sum(const Words& options = {}) const {
    return verdicts_by_function(mutate(*this, options)).at("sum");
  }

private:
  Path signals() const { return root() / "signals"; }
};

/// It notices the mutant of `sum` unless ADDEND is 0.
constexpr const char* test_with_addend = "int main(void) { return sum(2, ADDEND) != 2 + ADDEND; }";

TEST(Saves, ASourceThatIsSavedAfterItWasParsedIsParsedAgain) {
  const PausingProject project;
  project.add_test("unit");
  project.add_cmake("if(CMUTATE_COMPILE_LAUNCHER)\nexecute_process(COMMAND ${PAUSE})\nendif()");
  project.configure();
  EXPECT_THAT(
      project.run_and_meanwhile([&] { project.replace("src/calc.c", "int sum", "// a note\nint sum"); }),
      HasSubstr("Starting again"));
  const Results results = load_results(reports_of(project));
  EXPECT_EQ(results.files.at(0).text, project.read("src/calc.c"));
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
}

TEST(Saves, FlagsThatAreSavedAfterTheyWereReadAreReadAgain) {
  const PausingProject project;
  project.add_test("unit", test_with_addend);
  project.add_cmake("target_compile_definitions(unit PRIVATE ADDEND=0)\nexecute_process(COMMAND ${PAUSE})");
  project.configure();
  project.run_and_meanwhile([&] { project.replace("CMakeLists.txt", "ADDEND=0", "ADDEND=3"); });
  EXPECT_EQ(project.reported_on_sum(), "killed");
  project.replace("CMakeLists.txt", "ADDEND=3", "ADDEND=0");
  EXPECT_EQ(project.next_verdict_on_sum(), "survived");
}

TEST(Saves, ATestCaseThatIsSavedDuringTheBuildCountsAsChangedInTheNextRun) {
  const PausingProject project;
  project.add_test("unit",
                   "#define TEST(suite, name) int main(void)\nTEST(Sum, Adds) { return sum(2, 3) != 5; }");
  project.pause_after_building("unit");
  project.configure();
  EXPECT_THAT(project.run_and_meanwhile([&] { project.replace("tests/unit.c", "3) != 5", "0) != 2"); }),
              Not(HasSubstr("Starting again")));
  EXPECT_EQ(project.reported_on_sum(), "killed");
  EXPECT_EQ(project.next_verdict_on_sum(), "survived");
}

TEST(Saves, NoVerdictIsReusedThatRestsOnAnEarlierVersionOfAHeaderOutsideTheProject) {
  const PausingProject project;
  const TemporaryFolder outside;
  const Path header = outside.path() / "addend.h";
  write_file(header, "#define ADDEND 3\n");
  project.add_test("unit", "#include <addend.h>\n" + std::string(test_with_addend));
  project.add_cmake("target_include_directories(unit SYSTEM PRIVATE \"" + outside.path().native() + "\")");
  project.pause_after_building("unit");
  project.configure();
  project.run_and_meanwhile([&] { write_file(header, "#define ADDEND 0\n"); });
  EXPECT_EQ(project.reported_on_sum(), "killed");
  EXPECT_EQ(project.next_verdict_on_sum(), "survived");
  EXPECT_EQ(count_reused(mutate(project)), 1U);
}

TEST(Saves, LinesAreMeasuredInTheTextThatTheMutantsAreIn) {
  const PausingProject project;
  project.add_test("unit");
  project.pause_after_building("unit");
  project.configure();
  project.run_and_meanwhile([&] { project.replace("src/calc.c", "int sum", "\n\nint sum"); },
                            {"--targeting", "coverage"});
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))), usual_verdicts);
}

TEST(Saves, NoSurvivorIsCalledEquivalentForAHeaderThatItWasNotTestedWith) {
  const PausingProject project;
  project.write("src/step.h", "#define STEP 1\n");
  project.add_code("#include \"step.h\"\nint next(int a) { return a + STEP; }");
  project.add_test("unit", "int next(int); int main(void) { return next(5) < 0; }");
  project.pause_after_building("unit");
  project.configure();
  EXPECT_THAT(
      project.run_and_meanwhile([&] { project.replace("src/step.h", "1", "0"); }, {"--detect-equivalent"}),
      HasSubstr("step.h was saved during the run"));
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))).at("next"), "survived");
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--detect-equivalent"})).at("next"), "equivalent");
}

} // namespace
} // namespace cmutate::test
