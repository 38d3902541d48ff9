#include "adapters/frameworks/frameworks.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

Command program_with(std::vector<std::string> arguments, EnvironmentChanges environment = {}) {
  arguments.insert(arguments.begin(), "/build/tests");
  return {.arguments = std::move(arguments), .environment = std::move(environment)};
}

bool stays_whole(const TestFramework& framework, const Command& test) {
  return !framework.list_command(test, "/tmp/list");
}

TEST(SingleCase, IsReadFromTheCommandsOfTestDiscovery) {
  EXPECT_EQ(google_test_framework().single_case(
                program_with({"--gtest_filter=I/P.p/0", "--gtest_also_run_disabled_tests"})),
            "I/P.p/0");
  EXPECT_EQ(catch2_v2_framework().single_case(program_with({"a\\, \\[b\\]"})), "a, [b]");
  EXPECT_EQ(catch2_v3_framework().single_case(program_with({"name", "--reporter", "junit"})), "name");
  EXPECT_EQ(doctest_framework().single_case(program_with({"--test-case=a\\, b"})), "a, b");
}

TEST(SingleCase, IsNotAFilterThatMayChooseSeveral) {
  for (const char* filter : {"--gtest_filter=A.*", "--gtest_filter=A.a:A.b", "--gtest_filter=-A.a", "other"})
    EXPECT_EQ(google_test_framework().single_case(program_with({filter})), std::nullopt) << filter;
  for (const char* filter : {"[tag]", "a,b", "a*", "~a", "exclude:a", "--input-file=names"})
    EXPECT_EQ(catch2_v3_framework().single_case(program_with({filter})), std::nullopt) << filter;
  for (const char* filter : {"-tc=a,b", "-tc=a?", "-tc=", "-ts=a"})
    EXPECT_EQ(doctest_framework().single_case(program_with({filter})), std::nullopt) << filter;
}

TEST(WholeTests, AreThoseThatShuffleRepeatOrShard) {
  const TestFramework& google_test = google_test_framework();
  EXPECT_TRUE(stays_whole(google_test, program_with({"--gtest_shuffle"})));
  EXPECT_TRUE(stays_whole(google_test, program_with({}, {{"GTEST_REPEAT", "3"}})));
  EXPECT_TRUE(stays_whole(google_test, program_with({}, {{"GTEST_TOTAL_SHARDS", "2"}})));
  EXPECT_FALSE(stays_whole(google_test, program_with({"--gtest_shuffle=0"}, {{"GTEST_SHUFFLE", "1"}})));
  EXPECT_TRUE(stays_whole(catch2_v2_framework(), program_with({"--order", "rand"})));
  EXPECT_TRUE(stays_whole(catch2_v3_framework(), program_with({"--shard-count", "2"})));
  EXPECT_TRUE(stays_whole(doctest_framework(), program_with({"--order-by=rand"})));
  EXPECT_TRUE(stays_whole(doctest_framework(), program_with({"--dt-abort-after=1"})));
  EXPECT_TRUE(stays_whole(boost_test_framework(), program_with({"--random=7"})));
}

TEST(WholeTests, IncludeThoseWithAnOptionThatMayTakeTheNextArgument) {
  EXPECT_TRUE(stays_whole(catch2_v3_framework(), program_with({"--data", "folder"})));
  EXPECT_FALSE(stays_whole(catch2_v3_framework(), program_with({"--rng-seed", "4"})));
}

class GoogleTestOutput : public testing::Test {
protected:
  CaseProgress read(int code, std::string output, bool truncated = false) const {
    const std::vector<const TestCase*> cases = {&first_, &second_};
    return google_test_framework().read_progress(
        {.ending = Ending::exited, .code = code, .output = std::move(output), .truncated = truncated}, cases);
  }

private:
  TestCase first_{.name = "A.a"};
  TestCase second_{.name = "B.b"};
};

TEST_F(GoogleTestOutput, FailedSuiteSetUpBlamesItsFirstCase) {
  const CaseProgress progress = read(1, "[ RUN      ] A.a\n[       OK ] A.a (0 ms)\n"
                                        "[ RUN      ] B.b\n[  SKIPPED ] B.b (0 ms)\n"
                                        "[==========] 2 tests from 2 test suites ran. (0 ms total)\n"
                                        "[  FAILED  ] B: SetUpTestSuite or TearDownTestSuite\n");
  EXPECT_EQ(progress.culprit, 1U);
}

TEST_F(GoogleTestOutput, PassingRunStaysCompleteWhenAFloodCostsItsMiddle) {
  const std::string output = "[ RUN      ] A.a\nnoise\n[       OK ] B.b (0 ms)\n"
                             "[==========] 2 tests from 2 test suites ran. (0 ms total)\n";
  EXPECT_TRUE(read(0, output, true).complete);
  EXPECT_FALSE(read(0, output, false).complete);
}

} // namespace
} // namespace cmutate::test
