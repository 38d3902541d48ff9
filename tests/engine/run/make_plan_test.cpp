#include "engine/plan/make_plan.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;

RunPlan plan_for(const std::vector<ReuseDecision>& decisions, bool may_stop_early) {
  return make_plan(std::vector<MutantJob>(decisions.size()), decisions, may_stop_early);
}

TEST(MakePlan, RunsWhatIsNotReusedAndPutsLastWhatNeverWillBeIfTimeIsShort) {
  const std::vector<ReuseDecision> decisions = {
      {.is_never_reused = true}, {}, {.reused = MutantOutcome{Cause::test_failed}, .last_killer = 7}, {}};
  EXPECT_THAT(plan_for(decisions, false).to_run, ElementsAre(0, 1, 3));
  const RunPlan plan = plan_for(decisions, true);
  EXPECT_THAT(plan.to_run, ElementsAre(1, 3, 0));
  ASSERT_THAT(plan.reused, ElementsAre(testing::Key(2)));
  EXPECT_EQ(plan.reused.at(2).verdict(), Verdict::killed);
  EXPECT_EQ(plan.reused.at(2).killer, 7U);
}

TEST(MakePlan, EveryPrefixOfARunThatMayStopHasEachFilesShare) {
  const std::vector<SourceFile> files(3);
  const std::vector<int> sizes = {60, 30, 10};
  std::vector<MutantJob> jobs;
  for (std::size_t file = 0; file < files.size(); ++file)
    for (int count = 0; count < sizes[file]; ++count)
      jobs.push_back({.id = std::to_string(count), .file = &files[file]});
  const RunPlan plan = make_plan(jobs, std::vector<ReuseDecision>(jobs.size()), /*may_stop_early=*/true);
  std::vector<int> taken(files.size());
  double prefix = 0;
  for (const std::size_t job : plan.to_run) {
    ++taken[plan.jobs[job].file - files.data()];
    ++prefix;
    for (std::size_t file = 0; file < files.size(); ++file)
      EXPECT_NEAR(taken[file], prefix * sizes[file] / 100, 1);
  }
}

TEST(MakePlan, TellsAJobWhatTheHistoryKnowsOfIt) {
  const MutantJob job = plan_for({{.note = "why", .last_killer = 3}}, false).jobs.at(0);
  EXPECT_EQ(job.history_note, "why");
  EXPECT_EQ(job.last_killer, 3U);
}

} // namespace
} // namespace cmutate::test
