#include "engine/execute/unconfirmed_survivors.hpp"

#include "engine/execute/limits.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>
#include <cmath>

namespace cmutate {
namespace {

constexpr double largest_group_of_survivors = 16;
/// No checkpoint holds a survivor that waits, but a round with few functions makes small groups.
constexpr std::chrono::minutes longest_wait{5};

/// One round of confirmations.
class GroupRuns {
public:
  GroupRuns(MutantTester& tester, std::span<const MutantJob> jobs, UnconfirmedSurvivors::Results& results)
      : tester_(tester), jobs_(jobs), results_(results) {}

  /// Groups are as large as it takes for a survivor's confirmation to cost about as much as its own cases
  /// did.
  std::size_t group_size(const Batch& batch, const JobIndices& members) const {
    double own_seconds = 0;
    for (const std::size_t job : members) own_seconds += results_.at(job).outcome.seconds;
    const double affordable = std::max(0.02, own_seconds / static_cast<double>(members.size()));
    const double size = std::ceil(cost_of(tester_.baseline(), batch).wall_seconds / affordable);
    return static_cast<std::size_t>(std::clamp(size, 1.0, largest_group_of_survivors));
  }

  void run(unsigned worker, const Batch& batch, JobIndices group) {
    check_interrupt();
    std::vector<const MutantJob*> members;
    {
      const std::scoped_lock lock(mutex_);
      std::erase_if(group, [&](std::size_t job) { return in_doubt_.contains(job); });
    }
    if (group.empty()) return;
    for (const std::size_t job : group) members.push_back(&jobs_[job]);
    const TestRunResult result = tester_.run_together(worker, members, batch);
    const JobIndices left = take(batch, group, result);
    if (left.empty()) return;
    const auto middle = left.begin() + (std::ssize(left) / 2);
    run(worker, batch, {left.begin(), middle});
    run(worker, batch, {middle, left.end()});
  }

  /// The jobs that did not pass a run even when they were alone.
  JobIndices in_doubt() const { return {in_doubt_.begin(), in_doubt_.end()}; }

private:
  /// Returns the members that need another run. Another mutant may have kept the run from reaching one.
  JobIndices take(const Batch& batch, const JobIndices& group, const TestRunResult& run) {
    const std::scoped_lock lock(mutex_);
    ++results_.at(group.front()).work.test_runs;
    JobIndices left;
    for (std::size_t member = 0; member < group.size(); ++member) {
      JobResult& result = results_.at(group[member]);
      if (run.ok() && !run.denial && (group.size() == 1 || run.reached_others.at(member))) {
        result.whole_runs.insert(result.whole_runs.end(), batch.begin(), batch.end());
        result.inputs.add(run.inputs);
      } else if (group.size() == 1) {
        in_doubt_.insert(group[member]);
      } else {
        left.push_back(group[member]);
      }
    }
    return left;
  }

  MutantTester& tester_;
  std::span<const MutantJob> jobs_;
  UnconfirmedSurvivors::Results& results_;
  std::mutex mutex_;
  std::set<std::size_t> in_doubt_;
};

} // namespace

std::vector<JobIndices> deal_into_groups(std::span<const MutantJob> jobs, JobIndices members,
                                         std::size_t size) {
  const auto function_of = [&](std::size_t job) { return std::pair(jobs[job].file, jobs[job].function); };
  std::ranges::sort(members, {}, [&](std::size_t job) { return std::pair(function_of(job), job); });
  std::size_t count = (members.size() + size - 1) / size;
  for (auto first = members.begin(); first != members.end();) {
    const auto end = std::ranges::upper_bound(first, members.end(), function_of(*first), {}, function_of);
    count = std::max(count, static_cast<std::size_t>(end - first));
    first = end;
  }
  std::vector<JobIndices> groups(count);
  for (std::size_t position = 0; position < members.size(); ++position)
    groups[position % count].push_back(members[position]);
  return groups;
}

bool UnconfirmedSurvivors::add(std::size_t job, JobResult result) {
  const std::scoped_lock lock(mutex_);
  for (Batch& batch : std::exchange(result.unconfirmed, {})) by_run_[std::move(batch)].push_back(job);
  const auto now = std::chrono::steady_clock::now();
  if (waiting_.empty()) first_added_ = now;
  waiting_[job] = std::move(result);
  return waiting_.size() >= jobs_[job].settings.survivors_per_round || now - first_added_ > longest_wait;
}

UnconfirmedSurvivors::Results UnconfirmedSurvivors::confirm(std::optional<unsigned> worker) {
  std::unique_lock lock(mutex_);
  Results results = std::exchange(waiting_, {});
  const std::map<Batch, JobIndices> by_run = std::exchange(by_run_, {});
  lock.unlock();

  GroupRuns runs(tester_, jobs_, results);
  std::vector<std::pair<const Batch*, JobIndices>> groups;
  for (const auto& [batch, members] : by_run)
    for (JobIndices& group : deal_into_groups(jobs_, members, runs.group_size(batch, members)))
      groups.emplace_back(&batch, std::move(group));
  const unsigned workers = worker ? 1 : tester_.runner().workers();
  parallel_for(groups.size(), workers, [&](std::size_t index, unsigned free_worker) {
    runs.run(worker.value_or(free_worker), *groups[index].first, groups[index].second);
  });

  const JobIndices in_doubt = runs.in_doubt();
  parallel_for(in_doubt.size(), workers, [&](std::size_t index, unsigned free_worker) {
    JobResult& result = results.at(in_doubt[index]);
    const std::uint32_t runs_so_far = result.work.test_runs;
    result = tester_.by_switch(worker.value_or(free_worker), jobs_[in_doubt[index]]);
    result.work.test_runs += runs_so_far;
  });
  check_interrupt(); // the signal may have hit a test too
  return results;
}

} // namespace cmutate
