#include "engine/run/explanations.hpp"

#include "engine/os/linux/supervisor.hpp"
#include "engine/run/sanitize.hpp"
#include "engine/run/test_mutants.hpp"

namespace cmutate {
namespace {

/// The CPU time for runs that explain survivors.
double time_for_explanations(const Settings& settings) {
  constexpr double share_of_the_run = 0.05;
  constexpr double least_seconds = 1;
  if (!settings.explain || stop_rule_of(settings).is_out_of_time()) return 0;
  if (!settings.scope.mutants.empty()) return std::numeric_limits<double>::max();
  return std::max(least_seconds, share_of_the_run * total_cpu_seconds());
}

/// The explanations of the survivors that `is_meant`, by their positions in the scope.
std::map<std::size_t, Explanation*>
explanations_of(const RunPlan& plan, RunRecorder& recorder,
                const std::function<bool(const MutantStatus&)>& is_meant) {
  std::map<std::size_t, Explanation*> found;
  for (const MutantJob& job : plan.jobs)
    if (MutantStatus& status = recorder.status(job.index);
        status.verdict == Verdict::survived && is_meant(status))
      found[job.index] = &status.explanation;
  return found;
}

} // namespace

void add_explanations(const RunPlan& plan, const Request& request, const Tools& tools,
                      const TestedBuild& tested, VerdictHistory& history, RunRecorder& recorder,
                      Observer& observer) {
  const auto fresh = explanations_of(plan, recorder, std::not_fn(&MutantStatus::from_cache));
  if (!fresh.empty()) {
    observer.enter_phase("explanations");
    std::vector<const MutantJob*> jobs;
    for (const MutantJob& job : plan.jobs)
      if (fresh.contains(job.index)) jobs.push_back(&job);
    // No one build of a split has the switches of all survivors.
    const double seconds = tested.build.is_split() ? 0 : time_for_explanations(request.settings);
    const std::vector<Explanation> found =
        explain_survivors(jobs, tested, request.settings, seconds, observer);
    for (std::size_t index = 0; index < jobs.size(); ++index) *fresh.at(jobs[index]->index) = found[index];
    history.save_explanations(fresh);
  }

  if (!request.settings.sanitize) return;
  const auto unsanitized = explanations_of(plan, recorder, [](const MutantStatus& status) {
    return status.explanation.sanitizers == SanitizerVerdict::untried;
  });
  if (unsanitized.empty()) return;
  observer.enter_phase("sanitizers");
  test_under_sanitizers(unsanitized, request, tools, tested.inventory, observer);
  history.save_explanations(unsanitized);
}

} // namespace cmutate
