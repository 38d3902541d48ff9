#include "engine/execute/scheduler.hpp"

#include "engine/execute/unchecked_kills.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>
#include <limits>

namespace cmutate {
namespace {

/// Neighbours in one function, which one worker judges in order: a test that kills one is likely to kill the
/// next. No group learns from another, so the order of tests is the same with any number of workers.
using Group = std::vector<std::size_t>;

constexpr std::size_t largest_group = 24;
constexpr std::size_t remembered_killers = 5;
/// How long Ctrl-C may take, to keep the kills that are not checked yet.
constexpr double seconds_to_check_when_interrupted = 2;

std::size_t room_in_group(const MutantTester& tester, const MutantJob& job) {
  const std::vector<UnitIndex>& units = job.choice.to_run;
  if (units.size() == 1) return 1; // nothing to learn
  const bool slow =
      std::ranges::any_of(units, [&](UnitIndex unit) { return tester.planner().slowness(unit) > 2; });
  return slow ? largest_group / 6 : largest_group;
}

std::vector<Group> group_neighbours(const MutantTester& tester, std::span<const MutantJob> mutant_jobs,
                                    std::span<const std::size_t> chosen, std::size_t most) {
  std::vector<Group> groups;
  for (const std::size_t index : chosen) {
    const MutantJob& job = mutant_jobs[index];
    const MutantJob* last = groups.empty() ? nullptr : &mutant_jobs[groups.back().back()];
    if (last == nullptr || last->file != job.file || last->mutant->function != job.mutant->function ||
        groups.back().size() >= std::min(most, room_in_group(tester, job)))
      groups.emplace_back();
    groups.back().push_back(index);
  }
  return groups;
}

class Schedule {
public:
  using Decide = std::function<std::optional<JobResult>(std::size_t job, unsigned slot,
                                                        std::span<const UnitIndex> killers)>;

  Schedule(MutantTester& tester, std::span<const MutantJob> mutant_jobs, const ResultSink& sink,
           Observer& observer)
      : tester_(tester), mutant_jobs_(mutant_jobs), sink_(sink), observer_(observer),
        kills_(tester, mutant_jobs) {}

  /// Tells whether it got to the end.
  bool run(std::string_view activity, const std::vector<std::size_t>& chosen, unsigned workers,
           std::size_t group_size, const Decide& decide) {
    if (chosen.empty()) return true;
    observer_.begin(activity, chosen.size());
    const std::vector<Group> groups = group_neighbours(tester_, mutant_jobs_, chosen, group_size);
    try {
      parallel_for(groups.size(), workers,
                   [&](std::size_t group, unsigned slot) { run_group(groups[group], slot, decide); });
      check_kills(std::numeric_limits<double>::infinity());
    } catch (const Interrupted&) {
      const InterruptPutOff put_off;
      check_kills(seconds_to_check_when_interrupted);
      throw;
    } catch (const Error&) {
      deliver_checked_kills();
      throw;
    }
    return !stopped_;
  }

private:
  void run_group(const Group& group, unsigned slot, const Decide& decide) {
    std::vector<UnitIndex> killers;
    for (const std::size_t index : group) {
      check_interrupt();
      if (stopped_) return;
      std::vector<UnitIndex> likely = killers;
      if (const std::optional<UnitIndex> last = mutant_jobs_[index].last_killer)
        likely.insert(likely.begin(), *last);
      std::optional<JobResult> job_result = decide(index, slot, likely);
      if (!job_result) {
        observer_.step();
        continue;
      }
      if (const std::optional<UnitIndex> killer = job_result->status.killed_by) {
        std::erase(killers, *killer);
        killers.insert(killers.begin(), *killer);
        killers.resize(std::min(killers.size(), remembered_killers));
      }
      check_interrupt(); // whoever sent it may have signalled the tests too, and that is no kill
      take(index, std::move(*job_result));
      if (kills_.are_due(mutant_jobs_[index].settings->checkpoints))
        check_kills(kills_.seconds_to_spare(), slot);
    }
  }

  void take(std::size_t index, JobResult job_result) {
    const std::scoped_lock lock(mutex_);
    observer_.judged(job_result.status.verdict);
    if (job_result.status.killed_by) kills_.add({index, std::exchange(job_result, {})});
    if (!sink_(index, std::move(job_result))) stopped_ = true;
  }

  void check_kills(double seconds, std::optional<unsigned> slot = {}) {
    kills_.check(seconds, slot);
    deliver_checked_kills();
  }

  void deliver_checked_kills() {
    const std::scoped_lock lock(mutex_);
    for (auto& [index, job_result] : kills_.take_checked())
      if (!sink_(index, std::move(job_result))) stopped_ = true;
  }

  MutantTester& tester_;
  std::span<const MutantJob> mutant_jobs_;
  const ResultSink& sink_;
  Observer& observer_;
  std::mutex mutex_;
  std::atomic<bool> stopped_ = false;
  UncheckedKills kills_;
};

} // namespace

std::vector<std::size_t> run_switches(MutantTester& tester, std::span<const MutantJob> mutant_jobs,
                                      const ResultSink& sink, Observer& observer) {
  std::vector<std::size_t> switched;
  std::set<std::size_t> to_edit;
  for (std::size_t index = 0; index < mutant_jobs.size(); ++index)
    if (mutant_jobs[index].switched)
      switched.push_back(index);
    else
      to_edit.insert(index);

  std::mutex mutex;
  const auto decide = [&](std::size_t index, unsigned slot, std::span<const UnitIndex> killers) {
    std::optional<JobResult> job_result = tester.by_switch(slot, mutant_jobs[index], killers);
    const Verdict verdict = job_result->status.verdict;
    if (!mutant_jobs[index].if_not_killed || is_detected(verdict) || verdict == Verdict::compile_error)
      return job_result;
    const std::scoped_lock lock(mutex);
    to_edit.insert(index);
    return std::optional<JobResult>();
  };
  if (!Schedule(tester, mutant_jobs, sink, observer)
           .run("Running mutants", switched, tester.pool().size(), largest_group, decide))
    return {};
  return {to_edit.begin(), to_edit.end()};
}

void run_edits(MutantTester& tester, std::span<const MutantJob> mutant_jobs,
               std::span<const std::size_t> chosen, EditRules rules, const ResultSink& sink,
               Observer& observer) {
  if (chosen.empty()) return;
  // A shared tree holds one edit at a time, whose build then gets all the jobs.
  const unsigned workers =
      tester.pool().shares_tree()
          ? 1
          : static_cast<unsigned>(std::min<std::size_t>(tester.pool().size(), chosen.size()));
  rules.jobs = tester.pool().size() / workers;
  Schedule(tester, mutant_jobs, sink, observer)
      .run("Building and running edits", {chosen.begin(), chosen.end()}, workers, 2,
           [&](std::size_t index, unsigned slot, std::span<const UnitIndex> killers) {
             return tester.by_edit(slot, mutant_jobs[index], rules, killers);
           });
}

} // namespace cmutate
