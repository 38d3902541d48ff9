#include "engine/baseline/whole_tests.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/shell_project.hpp"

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
  ShellProject project;
  project.options.repeats = true;
  project.add("one", "./probe miss 1 same 2 turns 3");
  project.add("left out", "true").chosen = false;
  project.add("skips", "exit 77");
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "one, skips, one, one, skips, skips");
  EXPECT_THAT(project.listener.activities,
              ElementsAre("Running the tests unmutated 2", "Checking that the tests are steady 4"));
  EXPECT_THAT(project.listener.steps, SizeIs(6));
  EXPECT_THAT(project.ids(), ElementsAre("one", "skips"));
  EXPECT_FALSE(project.baseline.suites[1].whole);

  const MeasuredUnit& one = project.unit("one");
  EXPECT_THAT(one.reach.reached, ElementsAre(1, 2));
  EXPECT_THAT(one.reach.infected, ElementsAre(1));
  EXPECT_THAT(one.counts, ElementsAre(CounterUse{0, 1}, CounterUse{1, 3}));
  EXPECT_TRUE(one.health == Health::good && one.steady && !one.writes_to_tree);
  EXPECT_TRUE(one.cost.wall_seconds > 0 && one.cost.memory_bytes > 0);
  EXPECT_FALSE(project.suite("one").skipped || project.suite("one").forks);
  EXPECT_TRUE(project.suite("skips").skipped);
}

TEST(Baseline, KeepsHowATestFailedAndDoesNotRepeatIt) {
  ShellProject project;
  project.options.repeats = true;
  project.add("loud", "echo bad; exit 3");
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "loud, loud");
  EXPECT_EQ(project.unit("loud").health, Health::failing);
  EXPECT_EQ(project.suite("loud").failure, "exited with code 3:\nbad");
}

TEST(Baseline, WaitsOnlyOnceForATestThatHangs) {
  ShellProject project;
  project.add("stuck", "exec sleep 60").timeout = 0.02;
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "stuck");
  EXPECT_EQ(project.unit("stuck").health, Health::failing);
  EXPECT_THAT(project.suite("stuck").failure, Not(HasSubstr(":")));
}

TEST(Baseline, CallsATestFlakyThatBothPassesAndFails) {
  for (const char* outcomes : {"x", ".x", "..x", "x.x"}) {
    ShellProject project;
    project.options.repeats = true;
    project.add("moody", "true");
    project.force_outcomes("moody", outcomes);
    project.measure();
    EXPECT_EQ(project.unit("moody").health, Health::flaky) << outcomes;
    EXPECT_EQ(project.suite("moody").failure, "exited with code 0") << outcomes;
  }
}

TEST(Baseline, ADenialThatATestPassesWithExplainsNoFailure) {
  ShellProject project;
  project.add("bold", "kill -CONT $PPID; ./probe check 1");
  project.add("careful", "./probe check 1 || { kill -CONT $PPID; false; }");
  project.measure();
  EXPECT_EQ(project.tester().by_switch(0, project.switched(1, {"bold"})).verdict(), Verdict::killed);
  EXPECT_EQ(project.tester().by_switch(0, project.switched(1, {"careful"})).verdict(),
            Verdict::runtime_error);
}

TEST(Baseline, WithoutRepeatsLocksATestThatUsesAnyNameThatWorkersShare) {
  ShellProject project;
  project.has_common_folder = true;
  project.add("sharing", ": >../common/name");
  project.measure();
  EXPECT_TRUE(project.suite("sharing").needs_common_lock);
}

TEST(Baseline, FindsTheEarlierTestsWhoseFilesATestReads) {
  for (const std::size_t writer : {0U, 2U, 4U}) {
    ShellProject project;
    for (std::size_t test = 0; test < 5; ++test)
      project.add("t" + std::to_string(test), test == writer ? ": >made" : ":");
    project.add("broken", "false");
    project.add("reader", "test -e made");
    project.measure();
    EXPECT_THAT(project.suite("reader").predecessors, ElementsAre(writer));
    EXPECT_EQ(project.unit("reader").health, Health::good);
    EXPECT_THAT(project.suite("broken").predecessors, IsEmpty());
  }
}

TEST(Baseline, KeepsAllOfTheEarlierTestsThatItCannotTellApart) {
  ShellProject project;
  project.add("first", ": >one");
  project.add("second", ": >two");
  project.add("reader", "test -e one -a -e two");
  project.measure();
  EXPECT_THAT(project.suite("reader").predecessors, ElementsAre(0, 1));
}

TEST(Baseline, TriesAllFailingTestsInOnePass) {
  ShellProject project;
  project.add("good", ":");
  project.add("stuck", "exec sleep 60").timeout = 0.02;
  project.add("left out", ":").chosen = false;
  project.add("bad", "false");
  project.add("worse", "false");
  project.add("later", ":");
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "good, stuck, bad, worse, later, bad, driver, worse");
}

TEST(Baseline, RunsATestAfterThoseThatItNamesUnlessItOnlyCleansUp) {
  ShellProject project;
  project.add("use", ": >made").clean_up = {4};
  project.add("hidden", ": >hidden").chosen = false;
  project.add("content", ":").follows = {0, 1};
  project.add("needy", "test -e hidden").follows = {0, 1};
  project.add("cleaner", ":").follows = {0};
  project.measure();
  EXPECT_THAT(project.suite("content").predecessors, ElementsAre(0));
  EXPECT_THAT(project.suite("needy").predecessors, ElementsAre(0, 1));
  EXPECT_THAT(project.suite("cleaner").predecessors, IsEmpty());
}

TEST(Baseline, LocksATestThatFailsOnlyBesideItself) {
  ShellProject project(2);
  project.add("jealous", "true");
  project.force_outcomes("jealous", "x....x");
  project.measure();
  EXPECT_EQ(project.unit("jealous").health, Health::good);
  EXPECT_TRUE(project.suite("jealous").needs_common_lock);

  project.force_outcomes("jealous", "x");
  project.measure();
  EXPECT_EQ(project.unit("jealous").health, Health::flaky);
}

TEST(Baseline, LocksATestThatUsesAFixedNameAndClearsUpAfterItsMutants) {
  ShellProject project;
  project.has_common_folder = true;
  project.options.repeats = true;
  const Path fixed = project.common() / "fixed";
  project.add("sharing", "mkdir ../common/fixed && ./probe check 1 && rmdir ../common/fixed");
  project.measure();
  EXPECT_TRUE(project.suite("sharing").needs_common_lock);
  EXPECT_THAT(project.pool().transient_files(), Contains(fixed));
  EXPECT_EQ(project.tester().by_switch(0, project.switched(1, {"sharing"})).verdict(), Verdict::killed);
  EXPECT_FALSE(fs::exists(fixed));
}

TEST(Baseline, NoticesATestThatTakesAnotherPathEachTime) {
  ShellProject project;
  project.options.repeats = true;
  project.add("restless", "./probe turns $(($$ % 1000 + 1))");
  project.measure();
  EXPECT_FALSE(project.unit("restless").steady);
}

TEST(Baseline, ForksAProgramThatRunsAloneAndActsTheSameInAFork) {
  ShellProject project;
  project.add_probe("plain", {"miss", "1"}).command.environment["EARLY"] = "2";
  project.add_probe("prepared", {}).set_up = {0};
  project.add_probe("differing", {"if-forked", "2"});
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "plain, plain, prepared, differing, plain, differing");
  EXPECT_TRUE(project.suite("plain").forks);
  EXPECT_THAT(project.suite("plain").startup_reach.reached, ElementsAre(2));
  EXPECT_FALSE(project.suite("prepared").forks);
  EXPECT_FALSE(project.suite("differing").forks);
  EXPECT_TRUE(project.unit("differing").steady);

  project.options.may_fork = false;
  project.measure();
  EXPECT_FALSE(project.suite("plain").forks);
}

TEST(Baseline, StopsForkingATestThatFailsOnlyInAFork) {
  ShellProject project;
  project.add_probe("picky", {}).command.environment["EARLY"] = "2";
  project.force_outcomes("picky", ".xx");
  project.measure();
  EXPECT_EQ(project.unit("picky").health, Health::good);
  EXPECT_FALSE(project.suite("picky").forks);
  EXPECT_THAT(project.suite("picky").startup_reach.reached, IsEmpty());

  for (const char* outcomes : {".x", ".xx..x"}) {
    project.force_outcomes("picky", outcomes);
    project.measure();
    EXPECT_EQ(project.unit("picky").health, Health::flaky) << outcomes;
  }
}

TEST(Baseline, RunsAKnownTestOnlyAsFarAsItHasChanged) {
  ShellProject project;
  project.options.repeats = true;
  for (const char* name : {"same", "changed", "sharing"}) project.add_probe(name, {});
  const MeasuredUnit before{.description = {.id = "same"}, .counts = {{2, 9}}};
  project.options.known = {{0, {.suite = {.skipped = true}, .whole = before}},
                           {1, {}},
                           {2, {.suite = {.needs_common_lock = true}, .whole = before}}};
  project.measure(Splitting::all, true);
  EXPECT_EQ(project.runs(), "changed, sharing, sharing, sharing");
  EXPECT_EQ(project.unit("same").counts, before.counts);
  EXPECT_TRUE(project.suite("same").skipped);
  EXPECT_FALSE(project.suite("changed").forks);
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
