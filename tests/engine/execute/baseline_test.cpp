#include "engine/baseline/whole_tests.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/stage.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::ThrowsMessage;

TEST(Baseline, RunsEachChosenTestAndThenTwiceMore) {
  Stage stage;
  stage.options.repeats = true;
  stage.add("one", "./probe miss 1 same 2 turns 3");
  stage.add("left out", "true").chosen = false;
  stage.add("skips", "exit 77");
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "one, skips, one, one, skips, skips");
  EXPECT_THAT(stage.listener.activities,
              ElementsAre("Running the tests unmutated 2", "Checking that the tests are steady 4"));
  EXPECT_THAT(stage.listener.steps, SizeIs(6));
  EXPECT_THAT(stage.ids(), ElementsAre("one", "skips"));
  EXPECT_FALSE(stage.baseline.suites[1].whole);

  const MeasuredUnit& one = stage.unit("one");
  EXPECT_THAT(one.reach.reached, ElementsAre(1, 2));
  EXPECT_THAT(one.reach.infected, ElementsAre(1));
  EXPECT_THAT(one.counts, ElementsAre(CounterUse{0, 1}, CounterUse{1, 3}));
  EXPECT_TRUE(one.health == Health::good && one.steady && !one.writes_to_tree);
  EXPECT_TRUE(one.cost.wall_seconds > 0 && one.cost.memory_bytes > 0);
  EXPECT_FALSE(stage.suite("one").skipped || stage.suite("one").forks);
  EXPECT_TRUE(stage.suite("skips").skipped);
}

TEST(Baseline, KeepsHowATestFailedAndDoesNotRepeatIt) {
  Stage stage;
  stage.options.repeats = true;
  stage.add("loud", "echo bad; exit 3");
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "loud, loud");
  EXPECT_EQ(stage.unit("loud").health, Health::failing);
  EXPECT_EQ(stage.suite("loud").failure, "exited with code 3:\nbad");
}

TEST(Baseline, WaitsOnlyOnceForATestThatHangs) {
  Stage stage;
  stage.add("stuck", "exec sleep 60").timeout = 0.02;
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "stuck");
  EXPECT_EQ(stage.unit("stuck").health, Health::failing);
  EXPECT_THAT(stage.suite("stuck").failure, Not(HasSubstr(":")));
}

TEST(Baseline, CallsATestFlakyThatBothPassesAndFails) {
  for (const char* outcomes : {"x", ".x", "..x", "x.x"}) {
    Stage stage;
    stage.options.repeats = true;
    stage.add("moody", "true");
    stage.rig("moody", outcomes);
    stage.measure();
    EXPECT_EQ(stage.unit("moody").health, Health::flaky) << outcomes;
    EXPECT_EQ(stage.suite("moody").failure, "exited with code 0") << outcomes;
  }
}

TEST(Baseline, ADenialThatATestPassesWithExplainsNoFailure) {
  Stage stage;
  stage.add("bold", "kill -CONT $PPID; ./probe check 1");
  stage.add("careful", "./probe check 1 || { kill -CONT $PPID; false; }");
  stage.measure();
  EXPECT_EQ(stage.tester().by_switch(0, stage.switched(1, {"bold"})).status.verdict, Verdict::killed);
  EXPECT_EQ(stage.tester().by_switch(0, stage.switched(1, {"careful"})).status.verdict,
            Verdict::runtime_error);
}

TEST(Baseline, WithoutRepeatsLocksATestThatUsesAnyNameThatWorkersShare) {
  Stage stage;
  stage.add("sharing", ": >../common/name");
  stage.measure();
  EXPECT_TRUE(stage.suite("sharing").needs_common_lock);
}

TEST(Baseline, FindsTheEarlierTestsWhoseFilesATestReads) {
  for (const std::size_t writer : {0U, 2U, 4U}) {
    Stage stage;
    for (std::size_t test = 0; test < 5; ++test)
      stage.add("t" + std::to_string(test), test == writer ? ": >made" : ":");
    stage.add("broken", "false");
    stage.add("reader", "test -e made");
    stage.measure();
    EXPECT_THAT(stage.suite("reader").predecessors, ElementsAre(writer));
    EXPECT_EQ(stage.unit("reader").health, Health::good);
    EXPECT_THAT(stage.suite("broken").predecessors, IsEmpty());
  }
}

TEST(Baseline, KeepsAllOfTheEarlierTestsThatItCannotTellApart) {
  Stage stage;
  stage.add("first", ": >one");
  stage.add("second", ": >two");
  stage.add("reader", "test -e one -a -e two");
  stage.measure();
  EXPECT_THAT(stage.suite("reader").predecessors, ElementsAre(0, 1));
}

TEST(Baseline, TriesAllFailingTestsInOnePass) {
  Stage stage;
  stage.add("good", ":");
  stage.add("stuck", "exec sleep 60").timeout = 0.02;
  stage.add("left out", ":").chosen = false;
  stage.add("bad", "false");
  stage.add("worse", "false");
  stage.add("later", ":");
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "good, stuck, bad, worse, later, bad, good, left out, bad, worse, worse");
}

TEST(Baseline, RunsATestAfterThoseThatItNamesUnlessItOnlyCleansUp) {
  Stage stage;
  stage.add("maker", ": >made").clean_up = {4};
  stage.add("hidden", ": >hidden").chosen = false;
  stage.add("content", ":").follows = {0, 1};
  stage.add("needy", "test -e hidden").follows = {0, 1};
  stage.add("cleaner", ":").follows = {0};
  stage.measure();
  EXPECT_THAT(stage.suite("content").predecessors, ElementsAre(0));
  EXPECT_THAT(stage.suite("needy").predecessors, ElementsAre(0, 1));
  EXPECT_THAT(stage.suite("cleaner").predecessors, IsEmpty());
}

TEST(Baseline, LocksATestThatFailsOnlyBesideItself) {
  Stage stage(2);
  stage.add("jealous", "true");
  stage.rig("jealous", "x....x");
  stage.measure();
  EXPECT_EQ(stage.unit("jealous").health, Health::good);
  EXPECT_TRUE(stage.suite("jealous").needs_common_lock);

  stage.rig("jealous", "x");
  stage.measure();
  EXPECT_EQ(stage.unit("jealous").health, Health::flaky);
}

TEST(Baseline, LocksATestThatUsesAFixedNameAndClearsUpAfterItsMutants) {
  Stage stage;
  stage.options.repeats = true;
  const Path fixed = stage.common() / "fixed";
  stage.add("sharing", "mkdir ../common/fixed && ./probe check 1 && rmdir ../common/fixed");
  stage.measure();
  EXPECT_TRUE(stage.suite("sharing").needs_common_lock);
  EXPECT_THAT(stage.pool().passing_files(), Contains(fixed));
  EXPECT_EQ(stage.tester().by_switch(0, stage.switched(1, {"sharing"})).status.verdict, Verdict::killed);
  EXPECT_FALSE(fs::exists(fixed));
}

TEST(Baseline, NoticesATestThatTakesAnotherPathEachTime) {
  Stage stage;
  stage.options.repeats = true;
  stage.add("restless", "./probe turns $(($$ % 1000 + 1))");
  stage.measure();
  EXPECT_FALSE(stage.unit("restless").steady);
}

TEST(Baseline, ForksAProgramThatRunsAloneAndActsTheSameInAFork) {
  Stage stage;
  stage.add_probe("plain", {"miss", "1"}).command.environment["EARLY"] = "2";
  stage.add_probe("prepared", {}).set_up = {0};
  stage.add_probe("differing", {"if-forked", "2"});
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "plain, plain, prepared, differing, plain, differing");
  EXPECT_TRUE(stage.suite("plain").forks);
  EXPECT_THAT(stage.suite("plain").startup_reach.reached, ElementsAre(2));
  EXPECT_FALSE(stage.suite("prepared").forks);
  EXPECT_FALSE(stage.suite("differing").forks);
  EXPECT_TRUE(stage.unit("differing").steady);

  stage.options.may_fork = false;
  stage.measure();
  EXPECT_FALSE(stage.suite("plain").forks);
}

TEST(Baseline, StopsForkingATestThatFailsOnlyInAFork) {
  Stage stage;
  stage.add_probe("picky", {}).command.environment["EARLY"] = "2";
  stage.rig("picky", ".xx");
  stage.measure();
  EXPECT_EQ(stage.unit("picky").health, Health::good);
  EXPECT_FALSE(stage.suite("picky").forks);
  EXPECT_THAT(stage.suite("picky").startup_reach.reached, IsEmpty());

  for (const char* outcomes : {".x", ".xx..x"}) {
    stage.rig("picky", outcomes);
    stage.measure();
    EXPECT_EQ(stage.unit("picky").health, Health::flaky) << outcomes;
  }
}

TEST(Baseline, RunsAKnownTestOnlyAsFarAsItHasChanged) {
  Stage stage;
  stage.options.repeats = true;
  for (const char* name : {"same", "changed", "sharing"}) stage.add_probe(name, {});
  const MeasuredUnit before{.description = {.id = "same"}, .counts = {{2, 9}}};
  stage.options.known = {{0, {.suite = {.skipped = true}, .whole = before}},
                         {1, {}},
                         {2, {.suite = {.needs_common_lock = true}, .whole = before}}};
  stage.measure(Splitting::all, true);
  EXPECT_EQ(stage.runs(), "changed, sharing, sharing, sharing");
  EXPECT_EQ(stage.unit("same").counts, before.counts);
  EXPECT_TRUE(stage.suite("same").skipped);
  EXPECT_FALSE(stage.suite("changed").forks);
}

TEST(Baseline, FoldsRunsIntoTheMostThatAnyTookAndAllThatAnyTouched) {
  MeasuredUnit unit{.cost = {1, 5, 1}, .reach = {{1, 3}, {3}}, .counts = {{0, 1}, {1, 1}}};
  record_run(unit, {.cost = {2, 4, 3}, .wrote_to_tree = true, .reach = {{2, 3}, {2}}, .counts = {{1, 7}}});
  EXPECT_TRUE(unit.cost.wall_seconds == 2 && unit.cost.cpu_seconds == 5 && unit.cost.memory_bytes == 3);
  EXPECT_TRUE(unit.writes_to_tree);
  EXPECT_THAT(unit.reach.reached, ElementsAre(1, 2, 3));
  EXPECT_THAT(unit.reach.infected, ElementsAre(2, 3));
  EXPECT_THAT(unit.counts, ElementsAre(CounterUse{0, 1}, CounterUse{1, 7}));
}

} // namespace
} // namespace cmutate::test
