#include "engine/plan/make_plan.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;

RunPlan plan_for(const std::vector<ReuseDecision>& decisions, bool has_time_budget) {
  return make_plan(std::vector<MutantJob>(decisions.size()), decisions, has_time_budget);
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

TEST(MakePlan, TellsAJobWhatTheHistoryKnowsOfIt) {
  const MutantJob job = plan_for({{.note = "why", .last_killer = 3}}, false).jobs.at(0);
  EXPECT_EQ(job.history_note, "why");
  EXPECT_EQ(job.last_killer, 3U);
}

} // namespace
} // namespace cmutate::test
