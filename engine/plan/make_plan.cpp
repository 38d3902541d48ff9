#include "engine/plan/make_plan.hpp"

namespace cmutate {

RunPlan make_plan(std::vector<MutantJob> jobs, std::vector<ReuseDecision> decisions, bool has_time_budget) {
  RunPlan plan{.jobs = std::move(jobs)};
  JobIndices last;
  for (std::size_t index = 0; index < plan.jobs.size(); ++index) {
    ReuseDecision& decision = decisions[index];
    MutantJob& job = plan.jobs[index];
    job.history_note = std::move(decision.note);
    job.last_killer = decision.last_killer;
    if (decision.reused) {
      plan.reused[index] = {.outcome = std::move(*decision.reused), .killer = decision.last_killer};
      continue;
    }
    // Run the mutants whose verdict is never reused last, or each budgeted run would spend all its time on
    // them.
    (has_time_budget && decision.is_never_reused ? last : plan.to_run).push_back(index);
  }
  plan.to_run.insert(plan.to_run.end(), last.begin(), last.end());
  return plan;
}

} // namespace cmutate
