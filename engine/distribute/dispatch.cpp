#include "engine/distribute/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

bool needs_no_run(const MutantJob& job) {
  return job.switched && !job.if_not_killed && job.units_if_it_survives().empty();
}

class Dispatch {
public:
  Dispatch(Cluster cluster, const TestRunner& runner, std::span<const MutantJob> mutant_jobs,
           const ResultSink& sink, Observer& observer)
      : cluster_(std::move(cluster)), runner_(runner), mutant_jobs_(mutant_jobs), sink_(sink),
        observer_(observer), is_judged_(mutant_jobs.size()) {}

  ClusterWork run(MutantTester& tester) {
    // The tasks of a run that was killed stop when their folder goes.
    (void)try_remove_tree(folder());
    for (std::size_t index = 0; index < mutant_jobs_.size(); ++index)
      if (needs_no_run(mutant_jobs_[index]) && !deliver(index, tester.by_switch(0, mutant_jobs_[index])))
        return work_;
    for (const UnitIndex unit : tester.flakiness().flaky_units())
      cluster_.task_setup.baseline.units[unit].health = Health::flaky;
    if (run_round() == JobRound::End::lacks_overlays) {
      observer_.warn(
          "a node allows no overlay mounts on its temporary folder, so tasks cannot share the build, and one "
          "task does the rest. Give it more CPUs, or use --shard with a build folder for each part");
      cluster_.tasks = 1;
      run_round();
    }
    for (const UnitIndex unit : work_.flaky) tester.mark_flaky(unit);
    (void)try_remove_tree(folder());
    return work_;
  }

private:
  Path folder() const { return cluster_.task_setup.sandbox.work_folder / "tasks"; }

  bool deliver(std::size_t index, JobResult job_result) {
    is_judged_[index] = job_result.status.verdict != Verdict::pending;
    return sink_(index, std::move(job_result));
  }

  /// Hands the jobs that have no verdict to the cluster's tasks.
  JobRound::End run_round() {
    Partition open;
    for (std::size_t index = 0; index < mutant_jobs_.size(); ++index)
      if (!is_judged_[index]) open.push_back(index);
    if (open.empty()) return JobRound::End::complete;
    const std::vector<Partition> partitions =
        partition_jobs(mutant_jobs_, open, cluster_.tasks, runner_, observer_);
    cluster_.task_setup.alone = partitions.size() == 1;
    const Path task_setup =
        folder() / fmt::format("{}-{}-{}", std::time(nullptr), getpid(), ++rounds) / "briefing";
    write_task_setup(task_setup, cluster_.task_setup);

    observer_.begin("Running mutants on the cluster", open.size());
    std::set<std::size_t> shown;
    const ResultSink sink = [&](std::size_t index, JobResult job_result) {
      if (job_result.status.verdict != Verdict::pending && shown.insert(index).second)
        observer_.judged(job_result.status.verdict);
      return deliver(index, std::move(job_result));
    };
    try {
      const JobRound::End end =
          JobRound(cluster_.queue, task_setup, mutant_jobs_, sink, work_, observer_).run(partitions);
      undo_changes_to_the_build();
      return end;
    } catch (...) {
      undo_changes_to_the_build();
      throw;
    }
  }

  /// A task without overlays that was killed has left them.
  void undo_changes_to_the_build() const {
    if (cluster_.task_setup.alone) SharedTree::recover(cluster_.task_setup.sandbox.work_folder);
  }

  Cluster cluster_;
  const TestRunner& runner_;
  std::span<const MutantJob> mutant_jobs_;
  const ResultSink& sink_;
  Observer& observer_;
  std::vector<bool> is_judged_;
  ClusterWork work_;
  /// Of this process, so that no round has the folder of an earlier one, which a node may have cached.
  static inline unsigned rounds = 0;
};

} // namespace

ClusterWork run_on_cluster(Cluster cluster, MutantTester& tester, const TestRunner& runner,
                           std::span<const MutantJob> mutant_jobs, const ResultSink& sink,
                           Observer& observer) {
  return Dispatch(std::move(cluster), runner, mutant_jobs, sink, observer).run(tester);
}

} // namespace cmutate
