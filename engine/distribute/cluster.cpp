#include "engine/distribute/cluster.hpp"

#include "engine/distribute/job_array.hpp"
#include "engine/distribute/partition.hpp"
#include "engine/sandbox/shared_tree.hpp"

#include <fmt/core.h>

#include <random>

namespace cmutate {
namespace {

bool needs_no_run(const MutantJob& job) {
  return !job.starts_with_edit() && !job.if_not_killed && job.units_if_it_survives().empty();
}

class ClusterRun {
public:
  ClusterRun(Cluster cluster, MutantTester& tester, std::span<const MutantJob> jobs, const JobIndices& chosen,
             const ResultSink& sink, Observer& observer)
      : cluster_(std::move(cluster)), tester_(tester), jobs_(jobs), chosen_(chosen), sink_(sink),
        observer_(observer), has_verdict_(jobs.size()) {}

  unsigned run() {
    // The tasks of an earlier run that was killed stop when their folder goes.
    (void)try_remove_tree(folder());
    for (const std::size_t index : chosen_)
      if (needs_no_run(jobs_[index]) && !deliver(index, tester_.by_switch(0, jobs_[index]))) return 0;
    for (const UnitIndex unit : tester_.flakiness().flaky_units())
      cluster_.setup.baseline.units[unit].health = Health::flaky;
    if (run_job_array() == JobArray::End::lacks_overlays) {
      observer_.warn(
          "a node allows no overlay mounts on its temporary folder, so tasks cannot share the build, and one "
          "task does the rest. Give it more CPUs, or use --shard with a build folder for each part");
      cluster_.tasks = 1;
      run_job_array();
    }
    (void)try_remove_tree(folder());
    return workers_;
  }

private:
  Path folder() const { return cluster_.setup.sandbox.work_folder / "tasks"; }

  bool deliver(std::size_t index, JobResult result) {
    has_verdict_[index] = result.verdict() != Verdict::pending;
    return sink_(index, std::move(result));
  }

  /// Submits the jobs that have no verdict yet, and waits for them.
  JobArray::End run_job_array() {
    JobIndices open = chosen_;
    std::erase_if(open, [&](std::size_t index) -> bool { return has_verdict_[index]; });
    if (open.empty()) return JobArray::End::complete;
    const std::vector<JobIndices> parts =
        partition_jobs(jobs_, open, cluster_.tasks, tester_.runner().tests(), tester_.baseline(), observer_);
    cluster_.setup.alone = parts.size() == 1;
    // A new folder each time, since a node may have cached an earlier one.
    const Path setup_file =
        folder() / fmt::format("{}-{}", std::time(nullptr), std::random_device()()) / "setup";
    write_task_setup(setup_file, cluster_.setup);

    observer_.begin("Running mutants on the cluster", open.size());
    std::set<std::size_t> shown;
    const ResultSink sink = [&](std::size_t index, JobResult result) {
      if (result.verdict() != Verdict::pending && shown.insert(index).second)
        observer_.step_with_verdict(result.verdict());
      return deliver(index, std::move(result));
    };
    JobArray array(cluster_.queue, setup_file, jobs_, sink, observer_);
    try {
      const JobArray::End end = array.run(parts);
      finish(array);
      return end;
    } catch (...) {
      finish(array);
      throw;
    }
  }

  void finish(const JobArray& array) {
    workers_ += array.workers();
    for (const UnitIndex unit : array.flaky_units()) tester_.mark_flaky(unit);
    // A task without overlays changes the build itself, and cannot undo that if it is killed.
    if (cluster_.setup.alone) SharedTree::recover(cluster_.setup.sandbox.work_folder);
  }

  Cluster cluster_;
  MutantTester& tester_;
  std::span<const MutantJob> jobs_;
  const JobIndices& chosen_;
  const ResultSink& sink_;
  Observer& observer_;
  std::vector<bool> has_verdict_;
  unsigned workers_ = 0;
};

} // namespace

unsigned run_on_cluster(Cluster cluster, MutantTester& tester, std::span<const MutantJob> jobs,
                        const JobIndices& chosen, const ResultSink& sink, Observer& observer) {
  return ClusterRun(std::move(cluster), tester, jobs, chosen, sink, observer).run();
}

} // namespace cmutate
