#include "engine/baseline/case_split.hpp"
#include "tests/engine/execute/shell_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

TEST(CaseSplit, RunsEachCaseAloneOnce) {
  ShellProject project;
  project.add("plain", ":");
  project.add_cases("suite", {"./probe miss 1", "./probe miss 2"});
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "plain, suite a b, suite a, suite b");
  EXPECT_THAT(project.listener.activities, Contains("Mapping test cases 2"));
  EXPECT_THAT(project.listener.steps, SizeIs(4));
  EXPECT_THAT(project.suite("suite").cases, ElementsAre(2, 3));
  EXPECT_FALSE(project.suite("suite").has_dependent_cases);

  const MeasuredUnit& second = project.unit("suite::b");
  const TestUnit& name = second.description;
  EXPECT_THAT((Words{name.test, name.framework, name.case_name, name.file}),
              ElementsAre("suite", "shell", "b", "cases.sh"));
  EXPECT_EQ(name.line, 2U);
  EXPECT_THAT(second.reach.reached, ElementsAre(2));
  EXPECT_TRUE(second.steady && second.health == Health::good);
  EXPECT_EQ(project.unit("suite").description.case_name, "");
}

TEST(CaseSplit, LeavesWholeWhatCannotBeSplit) {
  ShellProject project;
  project.add_cases("lone", {":"});
  project.add_cases("indivisible", {":", ":"}).divisible = false;
  project.add_cases("discovered", {":", ":"}).command.arguments.emplace_back("b");
  Words& shuffled = project.add_cases("shuffled", {":", ":"}).command.arguments;
  shuffled.insert(shuffled.end(), {"b", "a"});
  write_script(project.common() / "foreign.sh", "#!/bin/sh\n");
  project.add("foreign", "").command.arguments = {project.common() / "foreign.sh"};
  project.add("unbuilt", "").command.arguments.clear();
  project.measure(Splitting::all, true);
  EXPECT_THAT(project.ids(), SizeIs(6));
  EXPECT_THAT(project.listener.activities, Not(Contains(StartsWith("Mapping"))));
  EXPECT_EQ(project.unit("discovered").description.case_name, "b");
  EXPECT_EQ(project.suite("foreign").framework, nullptr);
}

TEST(CaseSplit, TakesOnlyTheTestsThatAreWorthIt) {
  ShellProject project;
  project.add_cases("failing", {":", "false"});
  project.add_cases("reaching", {"./probe", ":"});
  project.add_cases("idle", {":", ":"});
  for (const auto& [splitting, count] :
       {std::pair(Splitting::failing, 1), std::pair(Splitting::reaching_mutants, 2),
        std::pair(Splitting::all, 3)}) {
    project.measure(splitting);
    for (int test = 0; test < 3; ++test)
      EXPECT_THAT(project.baseline.suites[test].cases, SizeIs(test < count ? 2 : 0));
  }
  EXPECT_EQ(project.unit("failing::a").health, Health::good);
  EXPECT_EQ(project.unit("failing::b").health, Health::failing);
}

TEST(CaseSplit, LeavesACaseInTheWholeIfItPassesOnlyThere) {
  ShellProject project;
  project.add_cases("suite", {"ready=1", "test \"$ready\"", ":"});
  project.measure();
  EXPECT_THAT(project.ids(), ElementsAre("suite", "suite::a", "suite::c"));
  EXPECT_THAT(project.suite("suite").cases, ElementsAre(1, 2));
  EXPECT_TRUE(project.suite("suite").has_dependent_cases);
}

TEST(CaseSplit, LooksHarderAtTheCasesOfATestThatIsNotSteady) {
  ShellProject project;
  project.options.repeats = true;
  project.add_cases("restless", {"./probe turns 1", "./probe turns $(($$ % 1000 + 1))"});
  project.add_cases("moody", {":", ":"});
  project.force_outcomes("moody", ".x....x");
  project.measure(Splitting::all, true);
  EXPECT_THAT(project.runs(),
              EndsWith("a b, restless a, restless a, restless b, restless b, moody a, moody a, moody a, "
                       "moody a, moody b, moody b, moody b, moody b"));
  EXPECT_TRUE(project.unit("restless::a").steady);
  EXPECT_FALSE(project.unit("restless::b").steady);
  EXPECT_EQ(project.unit("moody::a").health, Health::flaky);
  EXPECT_EQ(project.unit("moody::b").health, Health::good);
  EXPECT_FALSE(project.unit("moody::b").steady);
}

TEST(CaseSplit, WaitsOnlyOnceForACaseThatHangs) {
  ShellProject project;
  project.add_cases("suite", {"exec sleep 60", ":"}).timeout = 0.1;
  project.measure(Splitting::all, true);
  EXPECT_THAT(project.runs(), StartsWith("suite a, suite a, suite b"));
  EXPECT_EQ(project.unit("suite::a").health, Health::failing);
}

TEST(CaseSplit, MeasuresOnlyTheCasesThatItDoesNotKnow) {
  ShellProject project;
  project.add_cases("same", {":", ":"});
  project.add_cases("changed", {":", ":"});
  project.add_cases("forked before", {":", ":"});
  project.measure();
  for (MeasuredUnit& unit : project.baseline.units) unit.counts = {{2, 9}};
  project.unit("changed::a").description.line = 99;
  project.options.known = {
      {0, {.whole = project.unit("same"), .cases = {project.unit("same::a"), project.unit("same::b")}}},
      {1, {.cases = {project.unit("changed::a")}}},
      {2, {.suite = {.forks = true}, .cases = {project.unit("forked before::a")}}}};
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "changed a b, forked before a b, changed b, forked before a, forked before b");
  EXPECT_THAT(project.suite("same").cases, SizeIs(2));
  EXPECT_THAT(project.unit("changed::a").counts, ElementsAre(CounterUse{2, 9}));
  EXPECT_EQ(project.unit("changed::a").description.line, 1U);
}

} // namespace
} // namespace cmutate::test
