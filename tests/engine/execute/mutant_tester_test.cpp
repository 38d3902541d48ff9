#include "engine/execute/mutant_tester.hpp"
#include "tests/engine/execute/stage.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

MutantStatus judged(Stage& stage, std::uint32_t slot, const Words& ids) {
  return stage.tester().by_switch(0, stage.switched(slot, ids)).status;
}

WorkDone work_of(Stage& stage) {
  WorkDone work;
  stage.tester().flakiness().account(work);
  return work;
}

TEST(MutantTester, StopsAtTheFirstKillAndKeepsWhatThatRunShowed) {
  Stage stage;
  stage.add("blind", "./probe miss 1 turns 1; echo blind");
  stage.add("sharp", "echo $CMUTATE_MUTANT_ID; ./probe check 1");
  stage.add("late", "./probe check 1");
  stage.measure();
  const std::vector<UnitIndex> likely = {0, 1};
  const JobResult job_result =
      stage.tester().by_switch(0, stage.switched(1, {"blind", "sharp", "late"}), likely);
  const MutantStatus& status = job_result.status;
  EXPECT_EQ(stage.runs(), "blind, sharp, sharp");
  EXPECT_EQ(status.verdict, Verdict::killed);
  EXPECT_EQ(status.reason, "sharp exited with code 1");
  EXPECT_EQ(status.killed_by, 1U);
  EXPECT_THAT(status.covered_by, ElementsAre(0, 1, 2));
  EXPECT_EQ(status.chosen_by, "given");
  EXPECT_EQ(status.lane, Lane::exec);
  EXPECT_EQ(status.tests_completed, 2U);
  EXPECT_EQ(job_result.log, "$ sh -c 'echo $CMUTATE_MUTANT_ID; ./probe check 1'\nm0\n");
  EXPECT_THAT(job_result.counters, ElementsAre(0));
  EXPECT_EQ(work_of(stage).test_runs, 3U);
  EXPECT_EQ(work_of(stage).retried_mutants, 0U);
  EXPECT_EQ(work_of(stage).hang_seconds, 0);
}

TEST(MutantTester, TellsWhyAMutantIsAlive) {
  Stage stage;
  stage.add("blind", "./probe miss 1; echo seen");
  stage.add("broken", "false");
  stage.measure();
  const JobResult survivor = stage.tester().by_switch(0, stage.switched(1, {"blind", "broken"}));
  EXPECT_EQ(stage.runs(), "blind");
  EXPECT_EQ(survivor.status.verdict, Verdict::survived);
  EXPECT_EQ(survivor.status.reason + survivor.log, "");
  EXPECT_THAT(survivor.counters, ElementsAre(0));
  EXPECT_FALSE(survivor.ran_whole_test);

  MutantJob harmless = stage.switched(1, {"blind"});
  harmless.choice.to_run.clear();
  EXPECT_THAT(stage.tester().by_switch(0, harmless).status.reason,
              HasSubstr("the same value as the original"));
  const MutantStatus neutral = judged(stage, 1, {"broken"});
  EXPECT_EQ(neutral.verdict, Verdict::neutral);
  EXPECT_THAT(neutral.reason, HasSubstr("only tests that fail"));
  const MutantStatus uncovered = judged(stage, 1, {});
  EXPECT_TRUE(uncovered.verdict == Verdict::no_coverage && uncovered.reason.empty() &&
              uncovered.lane == Lane::none);
  EXPECT_EQ(stage.runs(), "");
}

TEST(MutantTester, TrustsATestsKillsOnceItHasBeenConsistentEightTimes) {
  Stage stage;
  stage.add("test", "./probe check 1");
  stage.measure();
  for (int run = 0; run < 7; ++run) judged(stage, 2, {"test"});
  stage.runs();
  judged(stage, 1, {"test"});
  EXPECT_EQ(stage.runs(), "test, test");
  judged(stage, 1, {"test"});
  EXPECT_EQ(stage.runs(), "test");
  stage.unit("test").steady = false;
  judged(stage, 1, {"test"});
  EXPECT_EQ(stage.runs(), "test, test");
  EXPECT_EQ(work_of(stage).retried_mutants, 1U);
}

TEST(MutantTester, TakesAVoteOnATestThatGivesTwoOutcomes) {
  // The first two runs with the mutant, six without, and two more with it.
  for (const auto& [outcomes, verdict] :
       {std::pair("x.......xx", Verdict::killed), std::pair("x.......x.", Verdict::survived),
        std::pair("x......x", Verdict::neutral)}) {
    Stage stage;
    stage.add("moody", "./probe miss 1");
    stage.measure();
    stage.rig("moody", outcomes);
    EXPECT_EQ(judged(stage, 1, {"moody"}).verdict, verdict) << outcomes;
    EXPECT_EQ(stage.tester().flakiness().turned_out_flaky(0), verdict == Verdict::neutral);
    EXPECT_EQ(work_of(stage).retried_mutants, 1U);
    EXPECT_EQ(work_of(stage).test_runs, verdict == Verdict::neutral ? 2U : 4U);
    if (verdict == Verdict::neutral) continue;

    stage.rig("moody", "xx......x.");
    EXPECT_EQ(judged(stage, 1, {"moody"}).verdict, Verdict::killed);
    stage.rig("moody", "xx");
    EXPECT_EQ(judged(stage, 1, {"moody"}).verdict, Verdict::survived);
  }
}

TEST(MutantTester, DoesNotBlameAMutantThatTheRunNeverCameTo) {
  Stage stage;
  stage.add("elsewhere", "./probe check 2");
  stage.measure();
  stage.rig("elsewhere", "xx......xx");
  EXPECT_EQ(judged(stage, 1, {"elsewhere"}).verdict, Verdict::survived);

  stage.settings.limits.max_flaky_retries = 0;
  stage.rig("elsewhere", "x");
  EXPECT_EQ(judged(stage, 1, {"elsewhere"}).verdict, Verdict::killed);
}

TEST(MutantTester, EndsALoopByCountingAndSoonerIfItIsKnownToSpin) {
  Stage stage;
  stage.add_probe("test", {"turns", "10", "spin", "1"});
  stage.add("busier", "./probe check 2 || ./probe turns 1000");
  stage.measure();
  const MutantStatus status = judged(stage, 1, {"test"});
  EXPECT_EQ(stage.runs(), "test");
  EXPECT_EQ(status.verdict, Verdict::timeout);
  EXPECT_EQ(status.reason, "test " + std::string(budget_spent));
  EXPECT_EQ(status.lane, Lane::fork);
  EXPECT_GT(work_of(stage).hang_seconds, 0);

  MutantJob known = stage.switched(2, {"busier"});
  for (const auto& [killer, spins] : {std::pair(0U, true), std::pair(1U, false), std::pair(1U, true)}) {
    known.last_killer = killer;
    known.known_to_spin = spins;
    EXPECT_EQ(stage.tester().by_switch(0, known).status.verdict == Verdict::timeout, killer == 1 && spins);
  }
}

TEST(MutantTester, GivesATestThatWaitsASecondChance) {
  Stage stage;
  stage.add("stuck", "./probe check 1 || exec sleep 60");
  stage.add("slow once", "./probe check 1 || ! mkdir ../common/slept || exec sleep 60");
  stage.measure();
  stage.settings.limits.timeout = 0.15;
  EXPECT_EQ(judged(stage, 1, {"stuck"}).verdict, Verdict::timeout);
  EXPECT_EQ(judged(stage, 1, {"slow once"}).verdict, Verdict::survived);
  EXPECT_EQ(stage.runs(), "stuck, stuck, slow once, slow once");
}

TEST(MutantTester, KnowsAMutantThatAnInstantiationWouldNotCompile) {
  Stage stage;
  stage.add("test", "./probe misfit 1");
  stage.measure();
  const MutantStatus status = judged(stage, 1, {"test"});
  EXPECT_EQ(status.verdict, Verdict::compile_error);
  EXPECT_THAT(status.reason, HasSubstr("instantiation"));
}

TEST(MutantTester, TriesAgainAndThenGivesUpIfItCannotRunATest) {
  Stage stage;
  cmutate::Test& test = stage.add("test", "./probe check 1");
  stage.measure();
  stage.settings.limits.max_flaky_retries = 1;
  test.command.arguments.emplace_back(200'000, ' ');
  const MutantStatus lost = judged(stage, 1, {"test"});
  EXPECT_EQ(lost.verdict, Verdict::runtime_error);
  EXPECT_THAT(lost.reason, HasSubstr("too long"));
  EXPECT_EQ(work_of(stage).retried_mutants, 1U);
}

TEST(MutantTester, ForksUnlessTheMutantActsBeforeMainOrTheSettingsSayNo) {
  Stage stage;
  stage.add_probe("forked", {"check", "1"}).command.environment["EARLY"] = "2";
  stage.add("script", "./probe");
  stage.measure();
  EXPECT_EQ(judged(stage, 1, {"forked"}).lane, Lane::fork);
  const MutantStatus early = judged(stage, 2, {"forked"});
  EXPECT_TRUE(early.lane == Lane::exec && early.verdict == Verdict::killed);
  for (const UnitIndex first : {0U, 1U})
    EXPECT_EQ(stage.tester().by_switch(0, stage.switched(3, {"forked", "script"}), {&first, 1}).status.lane,
              Lane::exec);
  stage.settings.isolation = Isolation::exec;
  EXPECT_EQ(judged(stage, 1, {"forked"}).lane, Lane::exec);
}

TEST(MutantTester, KeepsBothEndsOfALongLogAndAllLogsIfAsked) {
  Stage stage;
  stage.add("long", "printf 'first%40000s' last; ./probe check 1");
  stage.measure();
  const auto log_of = [&](std::uint32_t slot) {
    return stage.tester().by_switch(0, stage.switched(slot, {"long"})).log;
  };
  EXPECT_THAT(log_of(1),
              AllOf(SizeIs(32'000), StartsWith("$ sh"), HasSubstr(" \n[...]\n "), EndsWith("last")));
  stage.settings.all_logs = true;
  EXPECT_THAT(log_of(2), AllOf(SizeIs(testing::Gt(40'000)), Not(HasSubstr("[...]"))));
  EXPECT_THAT(log_of(1), SizeIs(2 * log_of(2).size()));
  stage.settings.limits.max_log_bytes = 8;
  EXPECT_EQ(log_of(2), "$ shlast");
}

/// The cases `a`, `b` and `c` of the test "suite" run in one process, after `d` has been left out.
class Cases : public testing::Test {
protected:
  JobResult tester(const Words& scripts, std::uint32_t slot = 1) {
    Words all = scripts;
    all.emplace_back("./probe check 9");
    stage_.add_cases("suite", all);
    stage_.measure();
    for (MeasuredUnit& unit : stage_.baseline.units) {
      unit.cost = {};
      if (unit.description.case_name == "c" && unit.counts.empty())
        unit.counts = stage_.unit("suite::b").counts;
    }
    stage_.unit("suite::d").cost.wall_seconds = 9;
    if (whole_fails_) stage_.unit("suite").health = Health::failing;
    return MutantTester(stage_.pool(), stage_, stage_.baseline)
        .by_switch(0, stage_.switched(slot, {"suite::a", "suite::b", "suite::c"}));
  }

  Stage stage_;
  bool whole_fails_ = false;
};

TEST_F(Cases, ThatFailTogetherAreBorneOutAlone) {
  const JobResult job_result = tester({":", ":", "./probe check 1"});
  EXPECT_THAT(stage_.runs(), EndsWith(" b c, suite c"));
  EXPECT_EQ(job_result.status.reason, "suite::c exited with code 1");
  EXPECT_FALSE(job_result.ran_whole_test);
}

TEST_F(Cases, ThatFailOnlyTogetherAreLeftToTheWhole) {
  const JobResult job_result = tester({":", "./probe check 1 || spoilt=1", "test -z \"$spoilt\""});
  EXPECT_THAT(stage_.runs(), EndsWith("suite c, suite a b c, suite a b c"));
  EXPECT_EQ(job_result.status.killed_by, stage_.index_of("suite"));
  EXPECT_THAT(job_result.status.covered_by, ElementsAre(1, 2, 3, 0));
}

TEST_F(Cases, ThatFailInASetWhichCTestNeverRunsKillNothing) {
  const JobResult job_result = tester({":", "./probe miss 1", R"(case $chosen in *b\ c) false; esac)"});
  EXPECT_THAT(stage_.runs(), EndsWith("suite c, suite a b c d"));
  EXPECT_EQ(job_result.status.verdict, Verdict::survived);
  EXPECT_TRUE(job_result.ran_whole_test);
}

TEST_F(Cases, OfATestThatFailsWholeAreThenRunOneByOne) {
  whole_fails_ = true;
  EXPECT_EQ(tester({":", "./probe miss 1", R"(case $chosen in *b\ c) false; esac)"}).status.verdict,
            Verdict::survived);
  EXPECT_THAT(stage_.runs(), EndsWith("suite b, suite c"));
}

TEST_F(Cases, ThatEndEarlyWithoutFailingProveNothing) {
  EXPECT_EQ(tester({":", "./probe check 1 || exit 0", ":"}).status.verdict, Verdict::survived);
  EXPECT_THAT(stage_.runs(), EndsWith(" b, suite a b"));
}

TEST_F(Cases, ThatEndEarlyAndHaveNoWholeToFallBackOnAreAnError) {
  whole_fails_ = true;
  stage_.settings.limits.max_flaky_retries = 0;
  const MutantStatus status = tester({":", "./probe check 1 || exit 0", ":"}).status;
  EXPECT_EQ(status.verdict, Verdict::runtime_error);
  EXPECT_EQ(status.reason, "suite::b exited with code 0 before its cases had run");
}

TEST_F(Cases, OfWhichOneSpinsGiveThatOneItsFullLimits) {
  const MutantStatus status = tester({":", "./probe spin 1", ":"}).status;
  EXPECT_THAT(stage_.runs(), EndsWith(" b, suite b"));
  EXPECT_EQ(status.verdict, Verdict::timeout);
  EXPECT_EQ(status.killed_by, stage_.index_of("suite::b"));
}

TEST_F(Cases, ThatOnlyDoMoreWorkDoNotTimeOut) {
  const JobResult job_result =
      tester({":", "./probe turns 1000; ./probe check 1 || ./probe turns 50000", ":"});
  EXPECT_THAT(stage_.runs(), HasSubstr(" b, suite b, suite "));
  EXPECT_EQ(job_result.status.verdict, Verdict::survived);
}

TEST_F(Cases, AreFollowedByTheWholeIfSurvivorsAreToBeConfirmed) {
  stage_.settings.confirm_survivors = true;
  EXPECT_EQ(tester({":", ":", ":"}, 9).status.killed_by, stage_.index_of("suite"));
}

} // namespace
} // namespace cmutate::test
