#include "engine/baseline/case_split.hpp"
#include "tests/engine/execute/stage.hpp"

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
  Stage stage;
  stage.add("plain", ":");
  stage.add_cases("suite", {"./probe miss 1", "./probe miss 2"});
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "plain, suite a b, suite a, suite b");
  EXPECT_THAT(stage.listener.activities, Contains("Mapping test cases 2"));
  EXPECT_THAT(stage.listener.steps, SizeIs(4));
  EXPECT_THAT(stage.suite("suite").cases, ElementsAre(2, 3));
  EXPECT_FALSE(stage.suite("suite").has_bound_cases);

  const MeasuredUnit& second = stage.unit("suite::b");
  const TestUnit& name = second.description;
  EXPECT_THAT((Words{name.test, name.framework, name.case_name, name.file}),
              ElementsAre("suite", "shell", "b", "cases.sh"));
  EXPECT_EQ(name.line, 2U);
  EXPECT_THAT(second.reach.reached, ElementsAre(2));
  EXPECT_TRUE(second.steady && second.health == Health::good);
  EXPECT_EQ(stage.unit("suite").description.case_name, "");
}

TEST(CaseSplit, LeavesWholeWhatCannotBeSplit) {
  Stage stage;
  stage.add_cases("lone", {":"});
  stage.add_cases("indivisible", {":", ":"}).divisible = false;
  stage.add_cases("discovered", {":", ":"}).command.arguments.emplace_back("b");
  Words& shuffled = stage.add_cases("shuffled", {":", ":"}).command.arguments;
  shuffled.insert(shuffled.end(), {"b", "a"});
  write_script(stage.common() / "foreign.sh", "#!/bin/sh\n");
  stage.add("foreign", "").command.arguments = {stage.common() / "foreign.sh"};
  stage.add("unbuilt", "").command.arguments.clear();
  stage.measure(Splitting::all, true);
  EXPECT_THAT(stage.ids(), SizeIs(6));
  EXPECT_THAT(stage.listener.activities, Not(Contains(StartsWith("Mapping"))));
  EXPECT_EQ(stage.unit("discovered").description.case_name, "b");
  EXPECT_EQ(stage.suite("foreign").framework, nullptr);
}

TEST(CaseSplit, TakesOnlyTheTestsThatAreWorthIt) {
  Stage stage;
  stage.add_cases("failing", {":", "false"});
  stage.add_cases("reaching", {"./probe", ":"});
  stage.add_cases("idle", {":", ":"});
  for (const auto& [splitting, count] :
       {std::pair(Splitting::failing, 1), std::pair(Splitting::reaching_mutants, 2),
        std::pair(Splitting::all, 3)}) {
    stage.measure(splitting);
    for (int test = 0; test < 3; ++test)
      EXPECT_THAT(stage.baseline.suites[test].cases, SizeIs(test < count ? 2 : 0));
  }
  EXPECT_EQ(stage.unit("failing::a").health, Health::good);
  EXPECT_EQ(stage.unit("failing::b").health, Health::failing);
}

TEST(CaseSplit, LeavesACaseInTheWholeIfItPassesOnlyThere) {
  Stage stage;
  stage.add_cases("suite", {"ready=1", "test \"$ready\"", ":"});
  stage.measure();
  EXPECT_THAT(stage.ids(), ElementsAre("suite", "suite::a", "suite::c"));
  EXPECT_THAT(stage.suite("suite").cases, ElementsAre(1, 2));
  EXPECT_TRUE(stage.suite("suite").has_bound_cases);
}

TEST(CaseSplit, LooksHarderAtTheCasesOfATestThatIsNotSteady) {
  Stage stage;
  stage.options.repeats = true;
  stage.add_cases("restless", {"./probe turns 1", "./probe turns $(($$ % 1000 + 1))"});
  stage.add_cases("moody", {":", ":"});
  stage.rig("moody", ".x....x");
  stage.measure(Splitting::all, true);
  EXPECT_THAT(stage.runs(),
              EndsWith("a b, restless a, restless a, restless b, restless b, moody a, moody a, moody a, "
                       "moody a, moody b, moody b, moody b, moody b"));
  EXPECT_TRUE(stage.unit("restless::a").steady);
  EXPECT_FALSE(stage.unit("restless::b").steady);
  EXPECT_EQ(stage.unit("moody::a").health, Health::flaky);
  EXPECT_EQ(stage.unit("moody::b").health, Health::good);
  EXPECT_FALSE(stage.unit("moody::b").steady);
}

TEST(CaseSplit, WaitsOnlyOnceForACaseThatHangs) {
  Stage stage;
  stage.add_cases("suite", {"exec sleep 60", ":"}).timeout = 0.1;
  stage.measure(Splitting::all, true);
  EXPECT_THAT(stage.runs(), StartsWith("suite a, suite a, suite b"));
  EXPECT_EQ(stage.unit("suite::a").health, Health::failing);
}

TEST(CaseSplit, MeasuresOnlyTheCasesThatItDoesNotKnow) {
  Stage stage;
  stage.add_cases("same", {":", ":"});
  stage.add_cases("changed", {":", ":"});
  stage.add_cases("forked before", {":", ":"});
  stage.measure();
  for (MeasuredUnit& unit : stage.baseline.units) unit.counts = {{2, 9}};
  stage.unit("changed::a").description.line = 99;
  stage.options.known = {
      {0, {.whole = stage.unit("same"), .cases = {stage.unit("same::a"), stage.unit("same::b")}}},
      {1, {.cases = {stage.unit("changed::a")}}},
      {2, {.suite = {.forks = true}, .cases = {stage.unit("forked before::a")}}}};
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "changed a b, forked before a b, changed b, forked before a, forked before b");
  EXPECT_THAT(stage.suite("same").cases, SizeIs(2));
  EXPECT_THAT(stage.unit("changed::a").counts, ElementsAre(CounterUse{2, 9}));
  EXPECT_EQ(stage.unit("changed::a").description.line, 1U);
}

} // namespace
} // namespace cmutate::test
