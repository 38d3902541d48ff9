#include "engine/execute/canary.hpp"
#include "engine/execute/scheduler.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/stage.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::SizeIs;
using testing::StartsWith;
using testing::ThrowsMessage;

/// Keeps the last verdict on each job, and stops the run after so many.
struct Verdicts {
  ResultSink sink(std::size_t most = 99) {
    return [this, most](std::size_t job, const JobResult& job_result) {
      by_candidate[job] = job_result.status.verdict;
      return by_candidate.size() < most;
    };
  }

  std::map<std::size_t, Verdict> by_candidate;
};

TEST(Scheduler, LeavesToRealEditsWhatASwitchCannotSettle) {
  Stage stage;
  stage.add("test", "./probe check 1 misfit 3 && read -r text <built && test $text = good");
  stage.measure();
  std::vector<MutantJob> mutant_jobs = {stage.switched(1, {"test"}), stage.switched(2, {"test"}),
                                        stage.switched(3, {"test"}), stage.switched(4, {"test"}),
                                        stage.edited("good", {"test"})};
  for (MutantJob& job : std::span(mutant_jobs).first(3)) job.if_not_killed = job.choice;
  Verdicts verdicts;
  const std::vector<std::size_t> left =
      run_switches(stage.tester(), mutant_jobs, verdicts.sink(), stage.listener);
  EXPECT_THAT(left, ElementsAre(1, 4));
  run_edits(stage.tester(), mutant_jobs, left, stage.rules(), verdicts.sink(), stage.listener);
  run_edits(stage.tester(), mutant_jobs, {}, stage.rules(), verdicts.sink(), stage.listener);
  EXPECT_THAT(stage.listener.activities, ElementsAre("Running mutants 4", "Building and running edits 2"));
  EXPECT_THAT(stage.listener.steps,
              ElementsAre("killed", "step", "compile-error", "survived", "killed", "survived"));
  EXPECT_EQ(verdicts.by_candidate.at(1), Verdict::killed);
}

TEST(Scheduler, StopsWhenTheSinkSaysSo) {
  Stage stage;
  stage.add("test", "./probe check 1");
  stage.measure();
  const std::vector<MutantJob> mutant_jobs = {stage.switched(1, {"test"}), stage.switched(2, {"test"}),
                                              stage.edited("bad", {"test"})};
  Verdicts verdicts;
  EXPECT_THAT(run_switches(stage.tester(), mutant_jobs, verdicts.sink(1), stage.listener), IsEmpty());
  EXPECT_EQ(stage.runs(), "test, test, test") << "twice with the mutant, and then the check";
  EXPECT_THAT(verdicts.by_candidate, ElementsAre(Pair(0, Verdict::killed)));
}

TEST(Scheduler, TriesTheKillersOfANeighbourFirstButNotThoseOfAnotherFunction) {
  Stage stage;
  stage.add("first", "./probe check 4");
  stage.add("second", "./probe check 1 check 2 check 3 check 4");
  stage.measure();
  stage.unit("second").cost = stage.unit("first").cost = {};
  stage.settings.limits.max_flaky_retries = 0;
  std::vector<MutantJob> mutant_jobs;
  for (const std::uint32_t slot : {1U, 2U, 4U, 3U})
    mutant_jobs.push_back(stage.switched(slot, {"first", "second"}));
  mutant_jobs[2].last_killer = 0;
  Mutant elsewhere = *mutant_jobs[3].mutant;
  elsewhere.function = 1;
  mutant_jobs[3].mutant = &elsewhere;
  MutantTester tester(stage.pool(), stage, stage.baseline);
  Verdicts verdicts;
  run_switches(tester, mutant_jobs, verdicts.sink(), stage.listener);
  // At the end each killer that has not passed since runs once more, with no mutant on.
  EXPECT_EQ(stage.runs(), "first, second, second, first, first, second, second");
}

TEST(Scheduler, ReportsNoKillOfATestThatNoLongerPassesHoweverTheRunEnds) {
  for (const std::size_t most : {1U, 99U}) {
    Stage stage;
    stage.add("decaying", "true");
    stage.measure();
    stage.rig("decaying", "xxxx");
    const std::vector<MutantJob> mutant_jobs = {stage.edited("good", {"decaying"})};
    Verdicts verdicts;
    run_edits(stage.tester(), mutant_jobs, std::vector<std::size_t>{0}, stage.rules(), verdicts.sink(most),
              stage.listener);
    EXPECT_THAT(verdicts.by_candidate, ElementsAre(Pair(0, Verdict::pending)));
    EXPECT_THAT(stage.tester().flakiness().flaky_units(), ElementsAre(0));
  }
}

TEST(Scheduler, APassAfterAKillSparesTheCheck) {
  Stage stage;
  stage.add("test", "./probe check 1 miss 2");
  stage.measure();
  stage.settings.limits.max_flaky_retries = 0;
  const std::vector<MutantJob> mutant_jobs = {stage.switched(1, {"test"}), stage.switched(2, {"test"})};
  Verdicts verdicts;
  run_switches(stage.tester(), mutant_jobs, verdicts.sink(), stage.listener);
  EXPECT_THAT(verdicts.by_candidate, ElementsAre(Pair(0, Verdict::killed), Pair(1, Verdict::survived)));
  EXPECT_EQ(stage.runs(), "test, test");
}

TEST(FlakinessTracker, KnowWhichResultsRestOnAFlakyTest) {
  const Baseline baseline{.units = std::vector<MeasuredUnit>(2)};
  FlakinessTracker flakiness(baseline);
  flakiness.record(0).flaky = true;
  EXPECT_TRUE(
      flakiness.rests_on_flaky_tests({.verdict = Verdict::killed, .covered_by = {0, 1}, .killed_by = 0}));
  EXPECT_FALSE(
      flakiness.rests_on_flaky_tests({.verdict = Verdict::killed, .covered_by = {0, 1}, .killed_by = 1}));
  EXPECT_TRUE(flakiness.rests_on_flaky_tests({.verdict = Verdict::survived, .covered_by = {0}}));
  EXPECT_FALSE(flakiness.rests_on_flaky_tests({.verdict = Verdict::survived, .covered_by = {0, 1}}));
  EXPECT_FALSE(flakiness.rests_on_flaky_tests({.verdict = Verdict::no_coverage}));
}

auto canary_failure(const std::string& words) {
  return ThrowsMessage<Error>(AllOf(StartsWith("the canary failed"), HasSubstr(words)));
}

TEST(Canary, SendsAHarmlessAndAFatalChangeThroughEachLaneInUse) {
  Stage stage;
  stage.add("test", "./probe miss 1");
  stage.add("broken", "false");
  stage.measure();
  const auto check = [&](const std::vector<MutantJob>& mutant_jobs) {
    check_canaries(stage.tester(), mutant_jobs, stage.rules());
    return stage.runs();
  };
  EXPECT_EQ(check({stage.switched(1, {"broken"})}), "");
  EXPECT_EQ(check({stage.switched(2, {"test"})}), "test");
  EXPECT_EQ(check({stage.switched(1, {"test"}), stage.edited("bad", {"test"})}),
            "test, test, test, build all");
  EXPECT_EQ(check({stage.edited("bad", {"test"})}), "build all, build all, test");
  WorkDone work;
  stage.tester().flakiness().account(work);
  EXPECT_EQ(work.test_runs, 1U);
}

TEST(Canary, StopsARunWhoseTestsCannotFailOrCannotPass) {
  Stage stage;
  stage.add("deaf", "./probe miss 1; true");
  stage.measure();
  const std::vector<MutantJob> mutant_jobs(25, stage.switched(1, {"deaf"}));
  const auto check = [&] { check_canaries(stage.tester(), mutant_jobs, stage.rules()); };
  EXPECT_THAT(check, canary_failure("a crash in code that the tests run came out as `survived`\n"));
  EXPECT_THAT(split(stage.runs(), ','), SizeIs(10));
  stage.rig("deaf", "xx");
  EXPECT_THAT(check, canary_failure("a change that does nothing came out as `killed`, because deaf exited"));
}

TEST(Canary, StopsARunWhoseBuildMissesAnEdit) {
  Stage stage;
  stage.add("test", ":");
  write_file(stage.tree() / "unbuilt.c", "");
  stage.measure();
  const SourceFile unbuilt{stage.tree() / "unbuilt.c"};
  MutantJob job = stage.edited("bad", {"test"});
  job.file = &unbuilt;
  EXPECT_THAT([&] { check_canaries(stage.tester(), {&job, 1}, stage.rules()); },
              canary_failure("unbuilt.c came out as `survived`"));
}

} // namespace
} // namespace cmutate::test
