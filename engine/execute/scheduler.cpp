#include "engine/execute/scheduler.hpp"

#include "engine/execute/unchecked_kills.hpp"
#include "engine/execute/unconfirmed_survivors.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/support/error.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>
#include <limits>

namespace cmutate {
namespace {

constexpr std::size_t largest_group = 24;
constexpr std::size_t largest_group_of_edits = 2;
constexpr std::size_t remembered_killers = 5;
/// How long to go on after Ctrl-C, to check the kills that would otherwise be lost.
constexpr double seconds_to_check_when_interrupted = 2;

std::size_t group_size_for(const MutantTester& tester, const MutantJob& job) {
  const std::vector<UnitIndex>& units = job.choice.to_run;
  if (units.size() == 1) return 1; // there is no order of tests to learn
  const bool slow =
      std::ranges::any_of(units, [&](UnitIndex unit) { return tester.planner().slowness(unit) > 2; });
  return slow ? largest_group / 6 : largest_group;
}

/// Groups neighbouring mutants of one function. One worker tests a group in order, and tries the killers of
/// its earlier mutants first. Groups share nothing, so the order of tests is the same with any number of
/// workers.
std::vector<JobIndices> group_neighbours(const MutantTester& tester, std::span<const MutantJob> jobs,
                                         const JobIndices& chosen, std::size_t largest) {
  std::vector<JobIndices> groups;
  for (const std::size_t index : chosen) {
    const MutantJob& job = jobs[index];
    if (groups.empty() || !job.is_beside(jobs[groups.back().back()]) ||
        groups.back().size() >= std::min(largest, group_size_for(tester, job)))
      groups.emplace_back();
    groups.back().push_back(index);
  }
  return groups;
}

class Scheduler {
public:
  using TestOne =
      std::function<JobResult(std::size_t job, unsigned worker, std::span<const UnitIndex> killers)>;

  Scheduler(MutantTester& tester, std::span<const MutantJob> jobs, const ResultSink& sink, Observer& observer)
      : tester_(tester), jobs_(jobs), sink_(sink), observer_(observer), kills_(tester, jobs),
        survivors_(tester, jobs) {}

  void run(std::string_view activity, const JobIndices& chosen, unsigned workers, std::size_t group_size,
           const TestOne& test_one) {
    if (chosen.empty()) return;
    observer_.begin(activity, chosen.size());
    const std::vector<JobIndices> groups = group_neighbours(tester_, jobs_, chosen, group_size);
    try {
      parallel_for(groups.size(), workers,
                   [&](std::size_t group, unsigned worker) { run_group(groups[group], worker, test_one); });
      confirm_survivors();
      check_kills(std::numeric_limits<double>::infinity());
    } catch (const OutOfTime&) {
      deliver_checked_kills();
      throw;
    } catch (const Interrupted&) {
      const DeferredInterrupt deferred;
      check_kills(seconds_to_check_when_interrupted);
      throw;
    } catch (const Error&) {
      deliver_checked_kills();
      throw;
    }
  }

  bool was_stopped() const { return stopped_; }

private:
  void run_group(const JobIndices& group, unsigned worker, const TestOne& test_one) {
    std::vector<UnitIndex> killers;
    for (const std::size_t index : group) {
      check_interrupt();
      if (stopped_) return;
      std::vector<UnitIndex> likely = killers;
      if (const std::optional<UnitIndex> last = jobs_[index].last_killer)
        likely.insert(likely.begin(), *last);
      JobResult result = test_one(index, worker, likely);
      if (const std::optional<UnitIndex> killer = result.killer) {
        std::erase(killers, *killer);
        killers.insert(killers.begin(), *killer);
        killers.resize(std::min(killers.size(), remembered_killers));
      }
      check_interrupt(); // the signal may have hit the test too, and that is no kill
      if (result.unconfirmed.empty())
        take(index, std::move(result));
      else
        await_confirmation(index, std::move(result), worker);
      if (kills_.are_due(jobs_[index].settings.checkpoints)) check_kills(kills_.seconds_to_spare(), worker);
    }
  }

  void take(std::size_t index, JobResult result) {
    const std::scoped_lock lock(mutex_);
    if (result.verdict() == Verdict::pending)
      observer_.step();
    else
      observer_.step_with_verdict(result.verdict());
    if (result.killer) {
      JobResult pending{.work = std::exchange(result.work, {})};
      kills_.add({index, std::exchange(result, std::move(pending))});
    }
    if (!sink_(index, std::move(result))) stopped_ = true;
  }

  void await_confirmation(std::size_t index, JobResult result, unsigned worker) {
    {
      const std::scoped_lock lock(mutex_);
      if (!sink_(index, {.outcome = {Cause::passed_so_far}})) stopped_ = true;
    }
    if (survivors_.add(index, std::move(result))) confirm_survivors(worker);
  }

  void confirm_survivors(std::optional<unsigned> worker = {}) {
    for (auto& [index, result] : survivors_.confirm(worker)) take(index, std::move(result));
  }

  void check_kills(double seconds, std::optional<unsigned> worker = {}) {
    kills_.check(seconds, worker);
    deliver_checked_kills();
  }

  void deliver_checked_kills() {
    const std::scoped_lock lock(mutex_);
    for (auto& [index, result] : kills_.take_checked())
      if (!sink_(index, std::move(result))) stopped_ = true;
  }

  MutantTester& tester_;
  std::span<const MutantJob> jobs_;
  const ResultSink& sink_;
  Observer& observer_;
  std::mutex mutex_;
  std::atomic<bool> stopped_ = false;
  UncheckedKills kills_;
  UnconfirmedSurvivors survivors_;
};

} // namespace

void run_jobs(MutantTester& tester, std::span<const MutantJob> jobs, const JobIndices& chosen,
              const ResultSink& sink, Observer& observer) {
  const TestRunner& runner = tester.runner();
  Scheduler scheduler(tester, jobs, sink, observer);
  std::vector<std::atomic<bool>> switch_decided(jobs.size());
  JobIndices switched = chosen;
  std::erase_if(switched, [&](std::size_t index) { return jobs[index].starts_with_edit(); });
  scheduler.run("Running mutants", switched, runner.workers(), largest_group,
                [&](std::size_t index, unsigned worker, std::span<const UnitIndex> killers) {
                  JobResult result = tester.by_switch_deferring(worker, jobs[index], killers);
                  switch_decided[index] =
                      jobs[index].if_not_killed
                          ? is_detected(result.verdict()) || result.verdict() == Verdict::compile_error
                          : result.verdict() != Verdict::pending;
                  if (switch_decided[index]) return result;
                  const Cause cause = is_alive(result.verdict()) ? Cause::passed_so_far : Cause::not_run;
                  return JobResult{.outcome = {cause}, .work = result.work};
                });

  JobIndices edited = chosen;
  std::erase_if(edited, [&](std::size_t index) -> bool { return switch_decided[index]; });
  if (edited.empty() || scheduler.was_stopped()) return;
  observer.enter_phase("rebuilds");
  const auto workers = static_cast<unsigned>(
      std::min<std::size_t>(runner.can_edit_in_parallel() ? runner.workers() : 1, edited.size()));
  scheduler.run("Building and running edits", edited, workers, largest_group_of_edits,
                [&](std::size_t index, unsigned worker, std::span<const UnitIndex> killers) {
                  return tester.by_edit(worker, jobs[index], killers, workers);
                });
}

} // namespace cmutate
