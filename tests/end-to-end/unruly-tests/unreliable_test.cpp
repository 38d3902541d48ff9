// Tests that fail, flake, or lean on each other.
#include "engine/support/text.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

void add_google_test(const TinyProject& project, const std::string& cases) {
  project.write("tests/cases.cpp",
                "#include <gtest/gtest.h>\n"
                "extern \"C\" int sum(int, int), gap(int, int), unused(int, int), one(int);\n" +
                    cases);
  project.add_code("int one(int a) { return a / a; }");
  project.add_cmake(
      "enable_language(CXX)\nfind_package(GTest REQUIRED)\nadd_executable(cases tests/cases.cpp)\n"
      "target_link_libraries(cases calc GTest::gtest_main)\nadd_test(NAME cases COMMAND cases)");
  project.configure(clang);
}

/// A test that calls `unused`, and fails in those of its runs for whose number, `run`, the condition holds.
void add_flaky_test(const TinyProject& project, const std::string& condition) {
  const Path memory = project.root() / "memory";
  fs::create_directory(memory);
  project.add_settings(writable_setting(memory));
  project.add_test("moody", "int main(void) {\n  FILE* runs = fopen(\"" + (memory / "runs").native() +
                                "\", \"a\");\n  fputc('.', runs);\n  long run = ftell(runs);\n"
                                "  unused(1, 2);\n  return " +
                                condition + ";\n}");
}

TEST(UnreliableTests, RedAndFlakyOnesAreNamedAndKillNothing) {
  const TinyProject project;
  project.add_code("int one(int a) { return a / a; }");
  project.add_test("unit");
  project.add_test("red", "int one(int);\nint main(void) { gap(5, 2); return one(3); }");
  add_flaky_test(project, "run % 2 == 0");
  project.configure();
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results),
            (Verdicts{{"sum", "killed"}, {"gap", "survived"}, {"unused", "neutral"}, {"one", "neutral"}}));
  EXPECT_THAT(results.warnings, Contains(AllOf(HasSubstr("tests fail"), HasSubstr(": red"))));
  EXPECT_THAT(results.warnings, Contains(AllOf(HasSubstr("some of the time"), HasSubstr(": moody"))));
}

TEST(UnreliableTests, OneThatFlakesOnlyAfterTheBaselineKillsNothing) {
  const TinyProject project;
  project.add_test("unit");
  add_flaky_test(project, "run > 4 && run % 2 == 1");
  project.configure();
  // A second worker could take all the even runs.
  const Results results = mutate(project, {"--no-canary", "-j1"});
  EXPECT_EQ(verdicts_by_function(results).at("unused"), "neutral");
  EXPECT_THAT(results.warnings, Contains(HasSubstr("moody turned out to be flaky")));
}

TEST(UnreliableTests, OneThatBreaksForGoodAfterTheBaselineKillsNothing) {
  const TinyProject project;
  project.add_test("unit");
  add_flaky_test(project, "run > 4");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--no-canary"})).at("unused"), "neutral");
}

TEST(UnreliableTests, ARedCaseLeavesItsNeighboursAbleToKill) {
  const TinyProject project;
  add_google_test(project, R"(
TEST(Calc, Red) { EXPECT_EQ(one(3), gap(5, 2)); }
TEST(Calc, Sum) { EXPECT_EQ(sum(2, 3), 5); }
TEST(Calc, Gap) { EXPECT_EQ(gap(2, 0), 2); }
)");
  const Results results = mutate(project);
  Verdicts expected = usual_verdicts;
  expected["one"] = "neutral";
  EXPECT_EQ(verdicts_by_function(results), expected);
  EXPECT_THAT(results.warnings, Contains(HasSubstr("cases::Calc.Red")));
}

TEST(UnreliableTests, CasesThatPassOnlyTogetherStayTogether) {
  const TinyProject project;
  add_google_test(project, R"(
static int total;
TEST(Calc, Adds) { total = sum(2, 3); }
TEST(Calc, Checks) { EXPECT_EQ(total, 5); EXPECT_EQ(gap(total, 0), 5); }
TEST(Calc, Leaves) { if (one(3) != 1) exit(0); }
)");
  Verdicts expected = usual_verdicts;
  expected["one"] = "survived"; // exit(0) passes for CTest, though the case never ends
  EXPECT_EQ(verdicts_by_function(mutate(project)), expected);
}

TEST(UnreliableTests, TheWholeTestFindsWhatOneCaseLeavesForAnother) {
  const TinyProject project;
  add_google_test(project, R"(
static int total = 5;
TEST(Calc, Adds) { total = sum(2, 3); }
TEST(Calc, Checks) { EXPECT_EQ(total, 5); }
TEST(Calc, Leaves) { if (gap(5, 2) != 3) exit(0); }
TEST(Calc, Crashes) { if (one(3) != 1) abort(); }
)");
  EXPECT_EQ(verdicts_by_function(mutate(project)),
            (Verdicts{{"sum", "killed"}, {"gap", "survived"}, {"unused", "no-coverage"}, {"one", "killed"}}));
}

TEST(UnreliableTests, OneThatReadsAnEarlierOnesFileRunsAfterIt) {
  for (const EnvironmentChanges& environment : {EnvironmentChanges(), no_namespaces}) {
    const TinyProject project;
    project.add_test("writer", R"(int main(void) { fputc(sum(2, 3), fopen("total", "w")); })");
    project.add_test("bystander", "int main(void) { return !gap(2, 1); }");
    project.add_test("reader", R"(int main(void) { return fgetc(fopen("total", "r")) != 5; })");
    project.configure();
    EXPECT_EQ(verdicts_by_function(mutate(project, {}, environment)), usual_verdicts);
  }
}

/// Adds a test that appends a line to the returned file whenever it runs: the id of the mutant, if one is on.
Path add_recording_test(const TinyProject& project) {
  const Path memory = project.root() / "memory";
  fs::create_directory(memory);
  project.add_settings(writable_setting(memory));
  project.add_cmake("add_test(NAME recording COMMAND sh -c [[echo $CMUTATE_MUTANT_ID >> $0]] " +
                    (memory / "runs").native() + ")");
  return memory / "runs";
}

TEST(UnreliableTests, ManyRedOnesCostOneMorePassOverTheOthers) {
  const TinyProject project;
  const Path runs = add_recording_test(project);
  project.add_test("usual");
  project.add_cmake("foreach(number RANGE 9)\n  add_test(red${number} false)\nendforeach()");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
  // Three runs make its baseline, one is the check against CTest, and one confirms the survivor.
  EXPECT_EQ(split_lines(read_file(runs)).size(), 6U);
}

TEST(UnreliableTests, OnlyTheEarlierOnesThatItNeedsRunBeforeIt) {
  const TinyProject project;
  project.add_test("writer", R"(int main(void) { fputc(sum(2, 3), fopen("total", "w")); gap(2, 1); })");
  const Path runs = add_recording_test(project);
  project.add_test("reader", R"(int main(void) { return fgetc(fopen("total", "r")) != 5; })");
  project.add_cmake("add_test(red false)");
  project.configure();
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(read_file(runs), testing::Not(HasSubstr(mutants_in(results, "sum").at(0).id)));
}

TEST(UnreliableTests, ASetUpThatCannotRunTwiceMakesNoFalseKillOfARealEdit) {
  for (const EnvironmentChanges& environment : {EnvironmentChanges(), no_namespaces}) {
    const TinyProject project("add_test(NAME set_up COMMAND mkdir store)");
    project.add_test("first", "int main(void) { return !gap(2, 1) || !sum(2, 3); }");
    project.add_test("second");
    project.add_cmake("set_tests_properties(set_up PROPERTIES FIXTURES_SETUP store)\n"
                      "set_tests_properties(first second PROPERTIES FIXTURES_REQUIRED store)");
    project.configure();
    EXPECT_EQ(verdicts_by_function(mutate(project, {"--isolation", "rebuild"}, environment)), usual_verdicts);
  }
}

} // namespace
} // namespace cmutate::test
