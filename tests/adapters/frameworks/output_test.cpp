#include "adapters/frameworks/output.hpp"
#include "tests/adapters/frameworks/named_frameworks.hpp"

#include <gmock/gmock.h>

// The output that real programs give only in rare ways of failing, and the usual one beside it.
namespace cmutate::test {
namespace {

ProcessResult printing(std::string output, int code = 0, Ending ending = Ending::exited) {
  return {.ending = ending, .code = code, .output = std::move(output)};
}

/// What a run of the cases "a" and "b" amounts to: "complete" or "partial", then the culprit, if any.
std::string progress_of(const TestFramework& framework, const std::string& output, int code = 0) {
  const TestCase first{.name = "a"};
  const TestCase second{.name = "b"};
  const std::vector<const TestCase*> cases = {&first, &second};
  const CaseProgress progress = framework.read_progress(printing(output, code), cases);
  return (progress.complete ? "complete" : "partial") +
         (progress.failed_case ? " " + cases[*progress.failed_case]->name : "");
}

std::string listed(const TestFramework& framework, const ProcessResult& listing, std::string_view file = {}) {
  std::string text;
  for (const TestCase& found : framework.read_list(listing, file))
    text += found.name + "@" + found.file.native() + ":" + std::to_string(found.line) + ";";
  return text;
}

/// How one framework words the events of a run.
struct Dialect {
  const TestFramework* framework;
  std::string before_name;
  std::string after_name;
  std::string passed;
  /// Of the case "a".
  std::string failed;
  std::string closing;
};

std::vector<Dialect> dialects() {
  const std::string catch2_passed = R"(<Info/><OverallResult success="true"/></TestCase>)";
  const std::string catch2_failed = R"(<OverallResult success="false"/></TestCase>)";
  const std::string google_closing = "[==========] 2 tests from 1 test suite ran.\n";
  const std::string boost_left = "t.cpp(3): Leaving test case \"a\"\n";
  const std::string doctest_closing =
      R"(<TestCase name="c" skipped="true"/><OverallResultsTestCases failures="0"/>)";
  return {
      {&google_test_framework(), "[==========] Running\nit ran.\n[ RUN      ] ", "\n", "[       OK ] \n",
       "text[  FAILED  ] a (0 ms)\n", google_closing},
      {&google_test_framework(), "[ RUN      ] ", "\n", "[  SKIPPED ] \n", "[  FAILED  ] a\n",
       google_closing},
      {&catch2_v2_framework(), "<TestCase name=\" ", "\">", catch2_passed, catch2_failed, "</Catch>"},
      {&catch2_v3_framework(), "<TestCase name=\"", "\">", catch2_passed, catch2_failed, "</Catch2TestRun>"},
      {&doctest_framework(), "<TestCase name=\"", "\">",
       R"(<OverallResultsAsserts failures="1" test_case_success="true"/></TestCase>)",
       R"(<OverallResultsAsserts failures="0" test_case_success="false"/>)", doctest_closing},
      {&doctest_framework(), "<TestCase name=\"", "\">", R"(<OverallResultsAsserts failures="0"/>)",
       R"(<OverallResultsAsserts failures="2"/>)", doctest_closing},
      {&boost_test_framework(), "t.cpp(3): Entering test case \"", "\"\nits own words\n", boost_left,
       "t.cpp(4): error: in \"a\": check\n" + boost_left, "Leaving test module \"m\"\n"}};
}

class AnyFramework : public testing::TestWithParam<int> {
protected:
  std::string start(const char* name) const { return words.before_name + name + words.after_name; }
  std::string pass(const char* name) const { return start(name) + words.passed; }
  std::string read(const std::string& output, int code = 0) const {
    return progress_of(*words.framework, output, code);
  }

  Dialect words = dialects().at(GetParam());
};

TEST_P(AnyFramework, ARunIsCompleteOnlyWithJustTheChosenCasesAndItsClosingWords) {
  EXPECT_EQ(read(pass("b") + pass("a") + words.closing), "complete");
  EXPECT_EQ(read(pass("a") + pass("b")), "partial");
  EXPECT_EQ(read(pass("a") + words.closing), "partial");
  EXPECT_EQ(read(pass("a") + pass("b") + pass("c") + words.closing), "partial");
  // Only doctest lets cases share a name.
  EXPECT_EQ(read(pass("a") + pass("b") + pass("a") + words.closing),
            words.framework == &doctest_framework() ? "complete" : "partial");
}

TEST_P(AnyFramework, TheFirstFailureOrElseTheRunningCaseIsTheCulprit) {
  EXPECT_EQ(read(pass("b") + start("a") + words.failed + words.closing, 1), "complete a");
  EXPECT_EQ(read(start("a") + words.failed + start("b"), 1), "partial a");
  EXPECT_EQ(read(pass("a") + start("b")), "partial b");
  EXPECT_EQ(read(start("a") + start("c"), 1), "partial");
  EXPECT_EQ(read(pass("a") + pass("b") + words.closing, 1), "complete");
  EXPECT_EQ(read(pass("b") + start("a") + words.failed + words.closing), "complete");
}

INSTANTIATE_TEST_SUITE_P(Output, AnyFramework, testing::Range(0, static_cast<int>(dialects().size())));

TEST(CaseLists, OfGoogleTestLeaveOutWhatIsDisabled) {
  const std::string list = R"({"testsuites": [
    {"name": "DISABLED_A", "testsuite": [{"name": "a"}]}, {"name": "P/DISABLED_A", "testsuite": [{"name": "a"}]},
    {"name": "B", "testsuite": [{"name": "DISABLED_b"}, {"name": "b", "file": "t.cpp", "line": 7}, {"name": "b"},
                                {"name": "old", "value_param": ")"
                           "\xE9\"}]}]}";
  EXPECT_EQ(listed(google_test_framework(), printing(""), list), "B.b@t.cpp:7;B.old@:0;");
  EXPECT_EQ(listed(google_test_framework(), printing("", 1), list), "");
  EXPECT_EQ(listed(google_test_framework(), printing(""), list.substr(0, 99)), "");
}

TEST(CaseLists, OfCatch2Version2ComeFromAWholeOutputWhateverTheExitCode) {
  ProcessResult listing = printing("a greeting\nadds \t@c:/t.cpp:7\n\"#2\"\t@t.cpp:9\n", 2);
  EXPECT_EQ(listed(catch2_v2_framework(), listing), "adds@c:/t.cpp:7;#2@t.cpp:9;");
  EXPECT_EQ(listed(catch2_v2_framework(), printing(listing.output, 9, Ending::signalled)), "");
  listing.truncated = true;
  EXPECT_EQ(listed(catch2_v2_framework(), listing), "");
}

TEST(CaseLists, InXmlComeOnlyFromAListingThatSucceeded) {
  const std::string_view catch2 = "<File>x</File><Name> a </Name><File>t.cpp</File><Line>7</Line>";
  EXPECT_EQ(listed(catch2_v3_framework(), printing(""), catch2), "a@t.cpp:7;");
  EXPECT_EQ(listed(catch2_v3_framework(), printing("", 1), catch2), "");
  const std::string_view doctest =
      R"(<Options name="o"/><TestCase name="a" filename="t.cpp" line="7"/><TestCase name="b" skipped="true"/>)";
  EXPECT_EQ(listed(doctest_framework(), printing(""), doctest), "a@t.cpp:7;");
  EXPECT_EQ(listed(doctest_framework(), printing("", 1), doctest), "");
}

TEST(CaseLists, OfBoostTestFollowTheSuitesOfAFinishedRun) {
  const std::string log = R"x(t.cpp(1): Leaving test suite "none"
t.cpp(1): Leaving test case "none"
t.cpp(1): error: in "none": set-up
t.cpp(2): Entering test suite "s"
my (old) "t".cpp(3): Entering test case "a"
t.cpp(3): Leaving test case "a"
t.cpp(4): Test case "s/b" is skipped because dependency failed
t.cpp(5): Test case "s/c" is skipped because disabled
t.cpp(5): Test suite "s/d" is skipped because precondition failed
t.cpp(5): Test case "s/a" did not check any assertions
t.cpp(2): Leaving test suite "s"
t.cpp(6): Entering test case "e"
)x";
  const std::string whole = log + "Leaving test module \"m\"\n";
  EXPECT_EQ(listed(boost_test_framework(), printing("", 201), whole),
            R"(s/a@my (old) "t".cpp:3;s/b@t.cpp:4;e@t.cpp:6;)");
  EXPECT_EQ(listed(boost_test_framework(), printing(""), log), "");
  EXPECT_EQ(listed(boost_test_framework(), printing("", 9, Ending::signalled), whole), "");
  EXPECT_EQ(progress_of(boost_test_framework(), "t.cpp(4): Test case \"a\" is skipped because x\n"),
            "partial");
}

TEST(XmlTags, SurviveStrayTextAndACut) {
  const std::vector<XmlTag> tags =
      xml_tags(R"(noise<A xid="1" id="&lt;&gt;&amp;lt;&quot;&apos;&">x<B>a&amp;b<C)");
  ASSERT_EQ(tags.size(), 3U);
  EXPECT_EQ(tags[0].attribute("id"), "<>&lt;\"'&");
  EXPECT_EQ(tags[0].attribute("name") + tags[0].text(), "");
  EXPECT_EQ(tags[1].text(), "a&b");
  EXPECT_EQ(tags[2].name, "C");
}

} // namespace
} // namespace cmutate::test
