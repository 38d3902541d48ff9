// The outputs here are those of Unity 2.6, cmocka 1.1, CppUTest 4.0 and Qt 6.4.
#include "adapters/frameworks/frameworks.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;

/// What a framework makes of a run of two cases.
CaseProgress progress_of_two(const char* framework, const std::string& first, const std::string& second,
                             const ProcessResult& run) {
  const std::array cases = {TestCase{first}, TestCase{second}};
  const std::array chosen = {&cases.front(), &cases.back()};
  return known_frameworks().named(framework)->read_progress(run, chosen);
}

TEST(UnityOutput, NamesTheFailedCaseWhateverTheOrderOfTheLines) {
  EXPECT_EQ(
      progress_of_two("Unity", "add", "add_more",
                      {Ending::exited, 1,
                       "cmutate-case:add\ncmutate-case:add_more\na.c:3:add:PASS\na.c:9:add_more:FAIL: No\n"})
          .failed_case,
      1U);
  EXPECT_EQ(
      progress_of_two("Unity", "g.a", "g.b",
                      {Ending::exited, 1, "cmutate-case:g.a\ncmutate-case:g.b\n.a.c:5:TEST(g, a):FAIL\n"})
          .failed_case,
      0U);
}

TEST(CmockaOutput, ProvesNothingOfACaseThatDidNotStart) {
  EXPECT_FALSE(progress_of_two("cmocka", "a", "b", {Ending::exited, 0, "cmutate-case:a\n"}).complete);
  EXPECT_EQ(progress_of_two("cmocka", "a", "ab",
                            {Ending::exited, 1, "cmutate-case:a\ncmutate-case:ab\n[  FAILED  ] ab\n"})
                .failed_case,
            1U);
}

TEST(CppUTestOutput, ShowsWhenTheFiltersRanMoreThanTheChosenCases) {
  const std::string chosen = "TEST(B, y) - 0 ms\nTEST(A, x)hi\n - 0 ms\n";
  const std::string summary = "\nOK (5 tests, 2 ran, 0 checks, 0 ignored, 3 filtered out, 0 ms)\n";
  const auto is_complete = [](const std::string& output) {
    return progress_of_two("CppUTest", "A.x", "B.y", {Ending::exited, 0, output}).complete;
  };
  EXPECT_TRUE(is_complete(chosen + summary));
  EXPECT_FALSE(is_complete(chosen));
  EXPECT_FALSE(is_complete(chosen + "TEST(A, y) - 0 ms\n" + summary));
}

TEST(CppUTestCommands, ReplaceTheFiltersAndRefuseRepeats) {
  const TestFramework& framework = *known_frameworks().named("CppUTest");
  const TestCase one{"A.x"};
  EXPECT_THAT(framework.select({{"unit", "-c", "-g", "A", "-p"}}, std::array{&one}).arguments,
              ElementsAre("unit", "-p", "-v", "-sg", "A", "-sn", "x"));
  EXPECT_EQ(framework.single_case({{"unit", "-sg", "A", "-sn", "x"}}), "A.x");
  for (const char* option : {"-r3", "-s", "-b"})
    EXPECT_FALSE(framework.list_command({{"unit", option}}, "list"));
}

TEST(QtTestOutput, BlamesTheFunctionThatFailedOrWasRunning) {
  const std::string start =
      "INFO   : T::initTestCase() entering\nINFO   : T::a() entering\nxPASS   : T::a()\n"
      "INFO   : T::b() entering\n";
  EXPECT_EQ(progress_of_two("Qt Test", "a", "b", {Ending::signalled, 6, start}).failed_case, 1U);
  const std::string end = "INFO   : T::cleanupTestCase() entering\nTotals: 4 passed\n";
  EXPECT_TRUE(progress_of_two("Qt Test", "a", "b", {Ending::exited, 0, start + end}).complete);
  EXPECT_EQ(progress_of_two("Qt Test", "a", "b", {Ending::exited, 1, start + "FAIL!  : T::b(row) No\n" + end})
                .failed_case,
            1U);
}

TEST(QtTestCommands, AreNotSplitIfTheyNameFunctions) {
  const TestFramework& framework = *known_frameworks().named("Qt Test");
  EXPECT_FALSE(framework.list_command({{"unit", "a", "b"}}, "list"));
  EXPECT_EQ(framework.single_case({{"unit", "-o", "out.xml,xml", "b:row"}}), "b");
}

} // namespace
} // namespace cmutate
