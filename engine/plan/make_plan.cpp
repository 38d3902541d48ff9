#include "engine/plan/make_plan.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// Spreads each file's jobs evenly over the whole order. Ids are hashes, and so shuffle a file's jobs.
void order_fairly(JobIndices& order, std::span<const MutantJob> jobs) {
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return std::string_view(jobs[index].id); });
  std::map<const SourceFile*, double> totals;
  for (const std::size_t index : order) ++totals[jobs[index].file];
  std::map<const SourceFile*, double> placed;
  std::vector<double> positions(jobs.size());
  for (const std::size_t index : order)
    positions[index] = (placed[jobs[index].file]++ + 0.5) / totals[jobs[index].file];
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return positions[index]; });
}

} // namespace

RunPlan make_plan(std::vector<MutantJob> jobs, std::vector<ReuseDecision> decisions, bool may_stop_early) {
  RunPlan plan{.jobs = std::move(jobs)};
  JobIndices last;
  for (std::size_t index = 0; index < plan.jobs.size(); ++index) {
    ReuseDecision& decision = decisions[index];
    MutantJob& job = plan.jobs[index];
    job.history_note = std::move(decision.note);
    job.last_killer = decision.last_killer;
    job.passed_before = decision.passed_before;
    job.was_killed_before = decision.was_killed_before;
    if (decision.reused) {
      plan.reused[index] = {.outcome = std::move(*decision.reused), .killer = decision.last_killer};
      continue;
    }
    // Run the mutants whose verdict is never reused last, or each budgeted run would spend all its time on
    // them.
    (may_stop_early && decision.is_never_reused ? last : plan.to_run).push_back(index);
  }
  if (may_stop_early) order_fairly(plan.to_run, plan.jobs);
  plan.to_run.insert(plan.to_run.end(), last.begin(), last.end());
  return plan;
}

} // namespace cmutate
