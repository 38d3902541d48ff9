#include "engine/support/text.hpp"
#include "tests/adapters/frameworks/named_frameworks.hpp"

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
  EXPECT_FALSE(stays_whole(google_test, program_with({"--gtest_shuffle=false"})));
  EXPECT_TRUE(stays_whole(google_test, program_with({}, {{"GTEST_SHUFFLE", "false"}})));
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

TEST(SingleCase, IsNoneOfSeveralFiltersOrBesideAnUnknownOption) {
  EXPECT_EQ(catch2_v3_framework().single_case(program_with({"a", "b"})), std::nullopt);
  EXPECT_EQ(catch2_v3_framework().single_case(program_with({"--data", "a"})), std::nullopt);
  EXPECT_EQ(catch2_v3_framework().single_case(program_with({"a\\", "--", "b"})), "a\\");
  EXPECT_EQ(doctest_framework().single_case(program_with({"-tc=a", "-tc=b"})), std::nullopt);
  EXPECT_EQ(boost_test_framework().single_case(program_with({"--run_test=a"})), std::nullopt);
  EXPECT_EQ(google_test_framework().single_case({}), std::nullopt);
}

TEST(WholeTests, IncludeThoseWhoseListWouldDifferFromTheirRun) {
  for (const char* flag : {"--gtest_list_tests", "--gtest_also_run_disabled_tests", "--gtest_flagfile=f"})
    EXPECT_TRUE(stays_whole(google_test_framework(), program_with({flag}))) << flag;
  EXPECT_FALSE(stays_whole(google_test_framework(), program_with({"--gtest_repeat", "--gtest_shuffled"})));
  EXPECT_TRUE(stays_whole(catch2_v3_framework(), program_with({}, {{"BAZEL_TEST", "1"}})));
  EXPECT_TRUE(stays_whole(boost_test_framework(), program_with({}, {{"BOOST_TEST_RANDOM", "1"}})));
}

/// The arguments after the program, parted by bars.
std::string words_of(const Command& command) {
  return join(std::span(command.arguments).subspan(1), "|");
}

std::string listing_of(const TestFramework& framework, std::vector<std::string> arguments) {
  return words_of(framework.list_command(program_with(std::move(arguments)), "list").value());
}

Command choosing(const TestFramework& framework, const Command& test, const char* first, const char* second) {
  const std::array<TestCase, 2> cases = {{{.name = first}, {.name = second}}};
  return framework.select(test, std::array{&cases.front(), &cases.back()});
}

TEST(Commands, OfGoogleTestOverrideItsReportsAndMaskFilterSyntax) {
  const TestFramework& framework = google_test_framework();
  EXPECT_EQ(listing_of(framework, {"own"}), "own|--gtest_list_tests|--gtest_output=json:list");
  const Command plain = choosing(framework, program_with({}, {{"GTEST_OUTPUT", {}}}), "A.a/x-1", "B.b");
  EXPECT_EQ(words_of(plain), "--gtest_filter=A.a/x?1:B.b|--gtest_color=no");
  EXPECT_EQ(plain.environment.at("GTEST_FAIL_FAST"), "1");
  EXPECT_THAT(
      words_of(choosing(framework, program_with({"--gtest_brief"}, {{"GTEST_OUTPUT", "xml"}}), "a", "b")),
      testing::EndsWith("|--gtest_output=|--gtest_brief=0"));
}

TEST(Commands, OfCatch2KeepOptionsDropReportsAndFixTheOrder) {
  const std::vector<std::string> own = {"-e", "-s",      "-r", "junit", "--out=x",
                                        "-w", "NoTests", "-f", "names", "[a]"};
  EXPECT_EQ(listing_of(catch2_v2_framework(), own),
            "-e|-w|NoTests|-f|names|[a]|--order|decl|--list-test-names-only|--verbosity|high");
  EXPECT_EQ(listing_of(catch2_v3_framework(), {"--order=lex", "-r"}),
            "--order=lex|--list-tests|--reporter|xml|--out|list");
  EXPECT_EQ(words_of(choosing(catch2_v2_framework(), program_with(own), "-a, [b]", "c ")),
            R"(-e|-w|NoTests|--order|decl|\-a\, \[b\],c|--reporter|xml|--abort)");
  EXPECT_EQ(words_of(choosing(catch2_v3_framework(), program_with({}), "/a", "b")),
            R"(--order|decl|\/a,b|--reporter|xml|--abort|--allow-running-no-tests)");
}

TEST(Commands, OfDoctestMindTheCaseOfLettersUnlessAnotherFilterWould) {
  const std::string report = "|--dt-reporters=xml|--dt-no-skipped-summary=1";
  EXPECT_EQ(listing_of(doctest_framework(), {"-tc=g*", "--quiet", "out", "-ob=name", "--mode=rand"}),
            "-tc=g*|out|-ob=name|--mode=rand|--dt-list-test-cases" + report + "|--dt-out=list");
  EXPECT_EQ(words_of(choosing(doctest_framework(), program_with({"-tc=g*", "--dt-r=junit"}), "a,b", "c")),
            "--dt-test-case=a\\,b,c" + report + "|--dt-case-sensitive=1");
  EXPECT_EQ(words_of(choosing(doctest_framework(), program_with({"-ts=S"}), "a", "b")),
            "-ts=S|--dt-test-case=a,b" + report);
}

TEST(Commands, OfBoostTestTakeOverTheLogAndPassOnTheTestsOwnArguments) {
  const std::string log = "--log_level=test_suite|--log_format=HRF|--log_sink=";
  EXPECT_EQ(listing_of(boost_test_framework(), {"-p", "-l", "all", "--result_code=yes", "-t", "s"}),
            "--result_code=yes|" + log + "list|--color_output=no|-t|s");
  const EnvironmentChanges reports = {{"BOOST_TEST_LOGGER", "JUNIT"},
                                      {"BOOST_TEST_OUTPUT_FORMAT", "XML"},
                                      {"BOOST_TEST_SHOW_PROGRESS", "yes"}};
  const Command part =
      choosing(boost_test_framework(), program_with({"-t", "s", "--", "own"}, reports), "a", "b");
  EXPECT_EQ(words_of(part), log + "stdout|--color_output=no|--run_test=a|--run_test=b|--|own");
  EXPECT_THAT(part.environment, testing::Each(testing::Pair(testing::_, std::nullopt)));
}

TEST(Frameworks, HaveTheNamesThatReportsShow) {
  std::string names;
  for (const TestFramework* framework :
       {&google_test_framework(), &catch2_v2_framework(), &catch2_v3_framework(), &doctest_framework(),
        &boost_test_framework()})
    names.append(framework->name()).append(";");
  EXPECT_EQ(names, "GoogleTest;Catch2 2;Catch2 3;doctest;Boost.Test;");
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
  EXPECT_EQ(progress.failed_case, 1U);
}

TEST_F(GoogleTestOutput, PassingRunStaysCompleteWhenAFloodCostsItsMiddle) {
  const std::string output = "[ RUN      ] A.a\nnoise\n[       OK ] B.b (0 ms)\n"
                             "[==========] 2 tests from 2 test suites ran. (0 ms total)\n";
  EXPECT_TRUE(read(0, output, true).complete);
  EXPECT_FALSE(read(0, output, false).complete);
}

} // namespace
} // namespace cmutate::test
