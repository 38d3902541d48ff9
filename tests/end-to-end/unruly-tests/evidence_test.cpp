// Projects in which a shortcut would give another verdict than an edit by hand.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Probes, ReportFromAResolverOfTheLoaderAndPastStubsOfLibc) {
  TinyProject project("add_library(lanes SHARED src/lanes.c)\ntarget_link_libraries(calc lanes)");
  project.write("src/lanes.c", R"(static int level = 2;
static int wide(void) { return 8; }
static int narrow(void) { return 4; }
static int (*choose(void))(void) { return level - 2 ? narrow : wide; }
int lanes(void) __attribute__((ifunc("choose")));
)");
  project.add_test("stubbed", R"(char* getenv(const char* name) { return "1"; }
int open(const char* path, int flags, ...) { return -1; }
int lanes(void);
int main(void) { return lanes() != 8 || !gap(2, 1) || sum(2, 3) != 5; })");
  project.add_cmake("target_link_options(stubbed PRIVATE -Wl,-z,now)");
  project.configure();
  const Results results = mutate(project);
  Verdicts expected = usual_verdicts;
  expected["choose"] = "killed";
  EXPECT_EQ(verdicts_by_function(results), expected);
  EXPECT_EQ(mutants_in(results, "choose").at(0).status.lane, Lane::exec);
}

TEST(RealCTest, RunsTheTestsThatNeedItsHooksOrAProgramOfAFixture) {
  TinyProject project("configure_file(CTestCustom.cmake CTestCustom.cmake)");
  project.write("CTestCustom.cmake", "set(CTEST_CUSTOM_PRE_TEST \"touch ready\")\n"
                                     "set(CTEST_CUSTOM_POST_TEST \"rm -v ready\")\n");
  project.add_program("original",
                      "int main(void) { return access(\"ready\", F_OK) || !gap(2, 1) || sum(2, 3) != 5; }");
  project.add_cmake(R"(add_test(NAME copying COMMAND cp $<TARGET_FILE:original> copy)
add_test(NAME copied COMMAND ${CMAKE_BINARY_DIR}/copy)
set_tests_properties(copying PROPERTIES FIXTURES_SETUP copy)
set_tests_properties(copied PROPERTIES FIXTURES_REQUIRED copy))");
  project.configure();
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(results.warnings, testing::IsEmpty());
}

TEST(RealCTest, RunsATestOfOneConfigurationOnlyIfThatIsNamed) {
  const TinyProject project;
  project.add_test("usual");
  project.add_program("strict", "int main(void) { return gap(2, 1) != 1; }");
  project.add_cmake("add_test(NAME strict CONFIGURATIONS Debug COMMAND strict)");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--config", "Debug"})).at("gap"), "killed");
}

TEST(Timeouts, SpareAMutantThatIsOnlySlowerAndATestSeededByTheClockIsNamed) {
  TinyProject project;
  project.add_code(R"(long memo[64];
long fib(int n) { return memo[n] && n - n * 1 == 0 ? memo[n] : (memo[n] = n < 2 ? n : fib(n + -1) + fib(n + -2)); }
int count(int n) { int turns = 0; while (n--) ++turns; return turns; })");
  project.add_test("fast", "long fib(int);\nint main(void) { return fib(30) != 832040; }");
  project.add_test(
      "seeded", "#include <time.h>\nint count(int);\nint main(void) { return count(time(0) % 1000) < 0; }");
  project.configure();
  const Results results = mutate(project, {"fib"});
  EXPECT_EQ(mutants_in(results, "fib").at(0).status.verdict, Verdict::survived);
  EXPECT_THAT(results.warnings, Contains(HasSubstr("count only if they repeat: seeded")));
}

TEST(Timeouts, SpareASlowerMutantForAsLongAsItsTestMakesProgress) {
  TinyProject project;
  // With the mutant, each of the 1,000 steps turns for half a millisecond of CPU time.
  project.add_code(R"(#include <time.h>
int ticks(int half) { return half - half; }
void work(void) {
  for (int step = 0; step < 1000; ++step)
    for (const clock_t end = clock() + ticks(250); clock() < end;)
      for (int turn = 0; turn < 9999; ++turn) {}
})");
  project.add_test("steps", "void work(void);\nint main(void) { work(); }");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project, {"ticks"})).at("ticks"), "survived");
}

TEST(ConstantEvaluation, DecidesWhetherAKillBySwitchCounts) {
  TinyProject project(
      "enable_language(CXX)\nadd_executable(t src/hash.cpp tests/t.cpp)\nadd_test(NAME t COMMAND t)");
  project.write("src/hash.cpp", R"(constexpr int in_label(int n) { return n + 7; }
constexpr int in_constant(int n) { return n + 8; }
constexpr int asserted(int n) { return n + 9; }
constexpr int only_called(int n) { return n + 10; }
static_assert(asserted(1) == 10, "");
const int constant = in_constant(1);
bool works(int one) {
  switch (in_label(one)) { case in_label(1): break; default: return false; }
  return in_constant(one) == constant && asserted(one) == 10 && only_called(one) == 11;
}
)");
  project.write("tests/t.cpp", "bool works(int);\nint main() { return !works(1); }\n");
  for (const Toolchain& compilers : {gcc, clang}) {
    remove_tree(project.build());
    project.configure(compilers);
    const Results results = mutate(project, {"src/hash.cpp"});
    EXPECT_EQ(verdicts_by_function(results), (Verdicts{{"in_label", "survived"},
                                                       {"in_constant", "survived"},
                                                       {"asserted", "compile-error"},
                                                       {"only_called", "killed"}}));
    EXPECT_EQ(mutants_in(results, "only_called").at(0).status.lane, Lane::fork);
  }
}

TEST(Discovery, IsRepeatedForAMutantThatChangesTheListOfCases) {
  TinyProject project(R"(enable_language(CXX)
find_package(GTest REQUIRED)
include(GoogleTest)
add_executable(t tests/t.cpp)
target_link_libraries(t calc GTest::gtest_main)
gtest_discover_tests(t))");
  project.write("tests/t.cpp", R"(#include <gtest/gtest.h>
extern "C" int sum(int, int), gap(int, int);
struct Rate : testing::TestWithParam<int> {};
TEST_P(Rate, IsLow) { EXPECT_LT(GetParam(), 3); }
INSTANTIATE_TEST_SUITE_P(Gap, Rate, testing::Range(0, gap(3, 1)));
INSTANTIATE_TEST_SUITE_P(Sum, Rate, testing::Range(0, sum(2, 1)));
)");
  project.configure();
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results),
            (Verdicts{{"sum", "survived"}, {"gap", "killed"}, {"unused", "no-coverage"}}));
  EXPECT_THAT(mutants_in(results, "gap").at(0).status.reason, HasSubstr("a new case"));
}

} // namespace
} // namespace cmutate::test
