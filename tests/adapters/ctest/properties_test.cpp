#include "adapters/ctest/ctest_run.hpp"
#include "adapters/ctest/listing.hpp"
#include "adapters/ctest/properties.hpp"
#include "adapters/ctest/schedule.hpp"
#include "engine/support/error.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;
using testing::ThrowsMessage;

// outcome_test.cpp holds these rules against the real CTest.

PassRules::Patterns patterns(const std::string& pattern) {
  return {CMakeRegex::compile("("), CMakeRegex::compile(pattern)};
}

Outcome outcome_of(const PassRules& rules, int code, const std::string& output = {}) {
  return rules.outcome({.ending = Ending::exited, .code = code, .output = output});
}

TEST(PassRules, GoFromSkippingToPatternsToInversion) {
  EXPECT_EQ(outcome_of({}, 0), Outcome::passed);
  EXPECT_EQ(outcome_of({}, 1), Outcome::failed);
  EXPECT_EQ(outcome_of({.will_fail = true}, 1), Outcome::passed);
  EXPECT_EQ(PassRules{.will_fail = true}.outcome({.ending = Ending::signalled, .code = 9}), Outcome::failed);
  EXPECT_EQ(outcome_of({.skip_code = 7}, 7), Outcome::skipped);
  EXPECT_EQ(outcome_of({.skip = patterns("a")}, 1, "a"), Outcome::skipped);
  EXPECT_EQ(outcome_of({.pass = patterns("a")}, 1, "a"), Outcome::passed);
  EXPECT_EQ(outcome_of({.pass = patterns("a")}, 0, "b"), Outcome::failed);
  EXPECT_EQ(outcome_of({.fail = patterns("a")}, 0, "a"), Outcome::failed);
  for (const PassRules& rules : {PassRules{.pass = patterns("a")}, {.skip = patterns("a")}, {.skip_code = 0}})
    EXPECT_FALSE(rules.hold_for_parts());
}

TEST(PassRules, ReadOutputLineByLine) {
  EXPECT_EQ(outcome_of({.pass = patterns("^a\nb\rc\nd\n$")}, 1, std::string("a\r\r\nb\rc\0d", 9)),
            Outcome::passed);
  EXPECT_EQ(outcome_of({.pass = patterns("^a\n$")}, 1, "a\n"), Outcome::passed);
  EXPECT_EQ(outcome_of({.pass = patterns("^$")}, 1), Outcome::passed);
}

TEST(TestEnvironment, IsSetAndThenModified) {
  const ListedTest test{
      .environment = {"KEPT=a=b", "BARE", "RESET=1", "GONE=1", "LIST=x", "TEXT=m"},
      .environment_modification = {"RESET=set:2", "RESET=reset:", "GONE=unset:", "SET=set:c:d",
                                   "LIST=cmake_list_prepend:w", "LIST=cmake_list_append:y",
                                   "TEXT=string_prepend:<", "TEXT=string_append:>", "NEW=path_list_append:n",
                                   "NEW=path_list_prepend:m", "PATH=path_list_append:/last"}};
  EXPECT_EQ(test_environment({}, test),
            (EnvironmentChanges{{"CTEST_INTERACTIVE_DEBUG_MODE", "1"},
                                {"KEPT", "a=b"},
                                {"BARE", std::nullopt},
                                {"RESET", "1"},
                                {"GONE", std::nullopt},
                                {"SET", "c:d"},
                                {"LIST", "w;x;y"},
                                {"TEXT", "<m>"},
                                {"NEW", "m:n"},
                                {"PATH", std::string(std::getenv("PATH")) + ":/last"}}));
  for (const char* invalid : {"A=shuffle:b", "A=set", "A:b"})
    EXPECT_EQ(test_environment({}, {.environment_modification = {invalid}}), std::nullopt);
}

TEST(Resources, ComeFromTheRoomiestUntilNoneHasRoom) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "resources.json";
  write_file(
      file,
      R"({"local": [{"gpus": [{"id": "g"}, {"id": "h", "slots": 3}], /* one */ "ports": [{"id": "p"}]}]})");
  const Resources resources(file);
  EXPECT_EQ(resources.allocate({{{"gpus", 2}, {"gpus"}, {"ports"}}, {{"gpus"}}}),
            (EnvironmentChanges{{"CTEST_RESOURCE_GROUP_COUNT", "2"},
                                {"CTEST_RESOURCE_GROUP_0", "gpus,ports"},
                                {"CTEST_RESOURCE_GROUP_0_GPUS", "id:h,slots:2;id:g,slots:1"},
                                {"CTEST_RESOURCE_GROUP_0_PORTS", "id:p,slots:1"},
                                {"CTEST_RESOURCE_GROUP_1", "gpus"},
                                {"CTEST_RESOURCE_GROUP_1_GPUS", "id:h,slots:1"}}));
  for (const ResourceNeed& need : {ResourceNeed{"ports", 2}, {"disks"}})
    EXPECT_EQ(resources.allocate({{need}}), std::nullopt);
  EXPECT_THAT(Resources(std::nullopt).allocate({{{"disks"}}}), Optional(IsEmpty()));
  write_file(file, "{}");
  EXPECT_THAT([&] { Resources{file}; }, ThrowsMessage<Error>(HasSubstr("is not a resource specification")));
}

TEST(Schedule, PutsTheCostliestFirstAndWhatItDependsOnBeforeIt) {
  const std::vector<ListedTest> all = {{.name = "a"},
                                       {.name = "b"},
                                       {.name = "c"},
                                       {.name = "d", .depends = {"e"}},
                                       {.name = "e", .depends = {"c", "b", "d", "gone"}, .cost = 2}};
  const std::vector<ListedTest> scheduled = schedule(all, [](const ListedTest&) { return true; });
  std::string order;
  for (const ListedTest& test : scheduled) order += test.name;
  EXPECT_EQ(order, "bcdea");
  std::vector<cmutate::Test> tests(all.size());
  link_tests(scheduled, tests);
  EXPECT_THAT(tests[2].follows, IsEmpty());
  EXPECT_THAT(tests[3].follows, ElementsAre(0, 1, 2));
}

TEST(TestFiles, TellWhatTheListingLeavesOut) {
  const TemporaryFolder folder;
  const Path& build = folder.path();
  write_file(build / "CTestTestfile.cmake",
             "set(CTEST_RESOURCE_SPEC_FILE \"spec.json\")\n  include(\"/a.cmake\")\n"
             "include(\"/CMutateTests.cmake\")\ninclude(\"/b.cmake\" OPTIONAL)\n");
  write_file(build / "sub/CTestTestfile.cmake", "set(CTEST_RESOURCE_SPEC_FILE \"\")\n");
  EXPECT_EQ(resource_specification(build), build / "spec.json");
  EXPECT_EQ(resource_specification(build / "sub"), std::nullopt);
  EXPECT_THAT(test_scripts(build), ElementsAre("/a.cmake"));
  EXPECT_THAT(folders_with_testing(build), ElementsAre(build, build / "sub"));
  write_file(build / "CTestConfiguration.ini", "TimeOut: 0\nTimeOut: 0.5\n");
  EXPECT_EQ(default_test_timeout(build), 0.5);
}

TEST(CTestSummary, TellsTimeoutsFromFailures) {
  const CTestFailures failures =
      read_ctest_failures("\t1 - quoted (Failed)\n\nThe following tests FAILED:\n\t  2 - a (b) (Timeout)\n"
                          "\t  3 - c (SEGFAULT)\nx - y (z)\n\tno dash (x)\n\t4 - no end\n");
  EXPECT_THAT(failures.timed_out, ElementsAre("a (b)"));
  EXPECT_THAT(failures.failed, ElementsAre("c"));
  EXPECT_THAT(read_ctest_failures("\t1 - quoted (Failed)\n").failed, IsEmpty());
}

} // namespace
} // namespace cmutate::test
