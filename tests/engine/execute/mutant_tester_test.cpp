#include "engine/execute/mutant_tester.hpp"
#include "tests/engine/execute/shell_project.hpp"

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

JobResult test_switch(ShellProject& project, std::uint32_t slot, const Words& ids) {
  return project.tester().by_switch(0, project.switched(slot, ids));
}

TEST(MutantTester, StopsAtTheFirstKillAndKeepsWhatThatRunShowed) {
  ShellProject project;
  project.add("blind", "./probe miss 1 turns 1; echo blind");
  project.add("sharp", "echo $CMUTATE_MUTANT_ID; ./probe check 1");
  project.add("late", "./probe check 1");
  project.measure();
  const std::vector<UnitIndex> likely = {0, 1};
  const JobResult result =
      project.tester().by_switch(0, project.switched(1, {"blind", "sharp", "late"}), likely);
  EXPECT_EQ(project.runs(), "blind, sharp, sharp");
  EXPECT_EQ(result.verdict(), Verdict::killed);
  EXPECT_EQ(result.outcome.reason(), "sharp exited with code 1");
  EXPECT_EQ(result.killer, 1U);
  EXPECT_EQ(result.outcome.lane, Lane::exec);
  EXPECT_EQ(result.outcome.tests_completed, 2U);
  EXPECT_EQ(result.log, "$ sh -c 'echo $CMUTATE_MUTANT_ID; ./probe check 1'\nm0\n");
  EXPECT_THAT(result.counters, ElementsAre(0));
  EXPECT_THAT(result.work, testing::FieldsAre(3, 0, false));
}

TEST(MutantTester, TellsWhyAMutantIsAlive) {
  ShellProject project;
  project.add("blind", "./probe miss 1; echo seen");
  project.add("broken", "false");
  project.measure();
  const JobResult survivor = project.tester().by_switch(0, project.switched(1, {"blind", "broken"}));
  EXPECT_EQ(project.runs(), "blind");
  EXPECT_EQ(survivor.verdict(), Verdict::survived);
  EXPECT_EQ(survivor.outcome.reason() + survivor.log, "");
  EXPECT_THAT(survivor.counters, ElementsAre(0));
  EXPECT_THAT(survivor.whole_runs, testing::IsEmpty());

  MutantJob harmless = project.switched(1, {"blind"});
  harmless.choice.to_run.clear();
  EXPECT_THAT(project.tester().by_switch(0, harmless).outcome.reason(),
              HasSubstr("the same value as the original"));
  const JobResult neutral = test_switch(project, 1, {"broken"});
  EXPECT_EQ(neutral.verdict(), Verdict::neutral);
  EXPECT_THAT(neutral.outcome.reason(), HasSubstr("only tests that fail"));
  const JobResult uncovered = test_switch(project, 1, {});
  EXPECT_TRUE(uncovered.verdict() == Verdict::no_coverage && uncovered.outcome.reason().empty() &&
              uncovered.outcome.lane == Lane::none);
  EXPECT_EQ(project.runs(), "");
}

TEST(MutantTester, TrustsATestsKillsOnceItHasBeenConsistentEightTimes) {
  ShellProject project;
  project.add("test", "./probe check 1");
  project.measure();
  for (int run = 0; run < 7; ++run) test_switch(project, 2, {"test"});
  project.runs();
  test_switch(project, 1, {"test"});
  EXPECT_EQ(project.runs(), "test, test");
  test_switch(project, 1, {"test"});
  EXPECT_EQ(project.runs(), "test");
  project.unit("test").steady = false;
  EXPECT_TRUE(test_switch(project, 1, {"test"}).work.was_retried);
  EXPECT_EQ(project.runs(), "test, test");
}

TEST(MutantTester, TakesAVoteOnATestThatGivesTwoOutcomes) {
  // The first two runs with the mutant, six without, and two more with it.
  for (const auto& [outcomes, verdict] :
       {std::pair("x.......xx", Verdict::killed), std::pair("x.......x.", Verdict::survived),
        std::pair("x......x", Verdict::neutral)}) {
    ShellProject project;
    project.add("moody", "./probe miss 1");
    project.measure();
    project.force_outcomes("moody", outcomes);
    const JobResult result = test_switch(project, 1, {"moody"});
    EXPECT_EQ(result.verdict(), verdict) << outcomes;
    EXPECT_EQ(project.tester().flakiness().turned_out_flaky(0), verdict == Verdict::neutral);
    EXPECT_TRUE(result.work.was_retried);
    EXPECT_EQ(result.work.test_runs, verdict == Verdict::neutral ? 2U : 4U);
    if (verdict == Verdict::neutral) continue;

    project.force_outcomes("moody", "xx......x.");
    EXPECT_EQ(test_switch(project, 1, {"moody"}).verdict(), Verdict::killed);
    project.force_outcomes("moody", "xx");
    EXPECT_EQ(test_switch(project, 1, {"moody"}).verdict(), Verdict::survived);
  }
}

TEST(MutantTester, DoesNotBlameAMutantThatTheRunNeverCameTo) {
  ShellProject project;
  project.add("elsewhere", "./probe check 2");
  project.measure();
  project.force_outcomes("elsewhere", "xx......xx");
  EXPECT_EQ(test_switch(project, 1, {"elsewhere"}).verdict(), Verdict::survived);

  project.settings.limits.max_flaky_retries = 0;
  project.force_outcomes("elsewhere", "x");
  EXPECT_EQ(test_switch(project, 1, {"elsewhere"}).verdict(), Verdict::killed);
}

TEST(MutantTester, EndsALoopOnlyOnceItHasHadItsCpuTime) {
  ShellProject project;
  project.add_probe("test", {"turns", "10", "spin", "1"});
  project.add("busier", "./probe check 2 || ./probe turns 1000000");
  project.measure();
  const JobResult result = test_switch(project, 1, {"test"});
  EXPECT_EQ(project.runs(), "test");
  EXPECT_EQ(result.verdict(), Verdict::timeout);
  EXPECT_EQ(result.outcome.cause, Cause::loop_budget_spent);
  EXPECT_EQ(result.outcome.lane, Lane::fork);
  EXPECT_GT(result.work.hang_seconds, 0);
  EXPECT_EQ(test_switch(project, 2, {"busier"}).verdict(), Verdict::survived);
}

TEST(MutantTester, GivesATestThatWaitsASecondChance) {
  ShellProject project;
  project.has_common_folder = true;
  project.add("stuck", "./probe check 1 || exec sleep 60");
  project.add("slow once", "./probe check 1 || ! mkdir ../common/slept || exec sleep 60");
  project.measure();
  project.settings.limits.timeout = 0.15;
  EXPECT_EQ(test_switch(project, 1, {"stuck"}).verdict(), Verdict::timeout);
  MutantJob slow = project.switched(1, {"slow once"});
  slow.allowed_tests = {false, true};
  EXPECT_EQ(project.tester().by_switch(0, slow).verdict(), Verdict::survived);
  EXPECT_EQ(project.runs(), "stuck, stuck, slow once, slow once");
}

TEST(MutantTester, KnowsAMutantThatAnInstantiationWouldNotCompile) {
  ShellProject project;
  project.add("test", "./probe misfit 1");
  project.measure();
  const JobResult result = test_switch(project, 1, {"test"});
  EXPECT_EQ(result.verdict(), Verdict::compile_error);
  EXPECT_THAT(result.outcome.reason(), HasSubstr("instantiation"));
}

TEST(MutantTester, TriesAgainAndThenGivesUpIfItCannotRunATest) {
  ShellProject project;
  cmutate::Test& test = project.add("test", "./probe check 1");
  project.measure();
  project.settings.limits.max_flaky_retries = 1;
  test.command.arguments.emplace_back(200'000, ' ');
  const JobResult lost = test_switch(project, 1, {"test"});
  EXPECT_EQ(lost.verdict(), Verdict::runtime_error);
  EXPECT_THAT(lost.outcome.reason(), HasSubstr("too long"));
  EXPECT_TRUE(lost.work.was_retried);
}

TEST(MutantTester, ForksUnlessTheMutantActsBeforeMainOrTheSettingsSayNo) {
  ShellProject project;
  project.add_probe("forked", {"check", "1"}).command.environment["EARLY"] = "2";
  project.add("script", "./probe");
  project.measure();
  EXPECT_EQ(test_switch(project, 1, {"forked"}).outcome.lane, Lane::fork);
  const JobResult early = test_switch(project, 2, {"forked"});
  EXPECT_TRUE(early.outcome.lane == Lane::exec && early.verdict() == Verdict::killed);
  for (const UnitIndex first : {0U, 1U})
    EXPECT_EQ(
        project.tester().by_switch(0, project.switched(3, {"forked", "script"}), {&first, 1}).outcome.lane,
        Lane::exec);
  project.settings.isolation = Isolation::exec;
  EXPECT_EQ(test_switch(project, 1, {"forked"}).outcome.lane, Lane::exec);
}

TEST(MutantTester, KeepsBothEndsOfALongLogAndAllLogsIfAsked) {
  ShellProject project;
  project.add("long", "printf 'first%40000s' last; ./probe check 1");
  project.measure();
  const auto log_of = [&](std::uint32_t slot) {
    return project.tester().by_switch(0, project.switched(slot, {"long"})).log;
  };
  EXPECT_THAT(log_of(1),
              AllOf(SizeIs(32'000), StartsWith("$ sh"), HasSubstr(" \n[...]\n "), EndsWith("last")));
  project.settings.all_logs = true;
  EXPECT_THAT(log_of(2), AllOf(SizeIs(testing::Gt(40'000)), Not(HasSubstr("[...]"))));
  EXPECT_THAT(log_of(1), SizeIs(2 * log_of(2).size()));
  project.settings.limits.max_log_bytes = 8;
  EXPECT_EQ(log_of(2), "$ shlast");
}

/// The cases `a`, `b` and `c` of the test "suite" run in one process, after `d` has been left out.
class Cases : public testing::Test {
protected:
  JobResult run_cases(const Words& scripts, std::uint32_t slot = 1) {
    Words all = scripts;
    all.emplace_back("./probe check 9");
    project_.add_cases("suite", all);
    project_.measure();
    for (MeasuredUnit& unit : project_.baseline.units) {
      unit.cost = {};
      if (unit.description.case_name == "c" && unit.counts.empty())
        unit.counts = project_.unit("suite::b").counts;
    }
    project_.unit("suite::d").cost.wall_seconds = project_.unit("suite").cost.wall_seconds = 9;
    if (whole_fails_) project_.unit("suite").health = Health::failing;
    return MutantTester(project_.runner())
        .by_switch(0, project_.switched(slot, {"suite::a", "suite::b", "suite::c"}));
  }

  ShellProject project_;
  bool whole_fails_ = false;
};

TEST_F(Cases, ThatFailTogetherAreBorneOutAlone) {
  const JobResult result = run_cases({":", ":", "./probe check 1"});
  EXPECT_THAT(project_.runs(), EndsWith(" b c, suite c"));
  EXPECT_EQ(result.outcome.reason(), "suite::c exited with code 1");
  EXPECT_THAT(result.whole_runs, testing::IsEmpty());
}

TEST_F(Cases, ThatFailOnlyTogetherAreLeftToTheWhole) {
  const JobResult result = run_cases({":", "./probe check 1 || spoilt=1", "test -z \"$spoilt\""});
  EXPECT_THAT(project_.runs(), EndsWith("suite c, suite a b c, suite a b c"));
  EXPECT_EQ(result.killer, project_.index_of("suite"));
  EXPECT_THAT(status_of(project_.switched(1, {"suite::a"}), result).covered_by, ElementsAre(1, 0));
}

TEST_F(Cases, ThatFailInASetWhichCTestNeverRunsKillNothing) {
  const JobResult result = run_cases({":", "./probe miss 1", R"(case $chosen in *b\ c) false; esac)"});
  EXPECT_THAT(project_.runs(), EndsWith("suite c, suite a b c d"));
  EXPECT_EQ(result.verdict(), Verdict::survived);
  EXPECT_THAT(result.whole_runs, ElementsAre(0));
}

TEST_F(Cases, OfATestThatFailsWholeAreThenRunOneByOne) {
  whole_fails_ = true;
  EXPECT_EQ(run_cases({":", "./probe miss 1", R"(case $chosen in *b\ c) false; esac)"}).verdict(),
            Verdict::survived);
  EXPECT_THAT(project_.runs(), EndsWith("suite b, suite c"));
}

TEST_F(Cases, ThatEndEarlyWithoutFailingProveNothing) {
  EXPECT_EQ(run_cases({":", "./probe check 1 || exit 0", ":"}).verdict(), Verdict::survived);
  EXPECT_THAT(project_.runs(), EndsWith(" b, suite a b"));
}

TEST_F(Cases, ThatEndEarlyAndHaveNoWholeToFallBackOnAreAnError) {
  whole_fails_ = true;
  project_.settings.limits.max_flaky_retries = 0;
  const JobResult result = run_cases({":", "./probe check 1 || exit 0", ":"});
  EXPECT_EQ(result.verdict(), Verdict::runtime_error);
  EXPECT_EQ(result.outcome.reason(), "suite::b exited with code 0 before its cases had run");
}

TEST_F(Cases, OfWhichOneSpinsGiveThatOneItsFullLimits) {
  const JobResult result = run_cases({":", "./probe spin 1", ":"});
  EXPECT_THAT(project_.runs(), EndsWith(" b, suite b"));
  EXPECT_EQ(result.verdict(), Verdict::timeout);
  EXPECT_EQ(result.killer, project_.index_of("suite::b"));
}

TEST_F(Cases, ThatOnlyDoMoreWorkDoNotTimeOut) {
  const JobResult result =
      run_cases({":", "./probe turns 1000; ./probe check 1 || ./probe turns 50000", ":"});
  EXPECT_THAT(project_.runs(), HasSubstr(" b, suite b, suite "));
  EXPECT_EQ(result.verdict(), Verdict::survived);
}

TEST_F(Cases, AreFollowedByTheWholeIfSurvivorsAreToBeConfirmed) {
  project_.settings.confirm_survivors = true;
  EXPECT_EQ(run_cases({":", ":", ":"}, 9).killer, project_.index_of("suite"));
}

} // namespace
} // namespace cmutate::test
