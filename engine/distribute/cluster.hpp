#pragma once

#include "engine/distribute/messages.hpp"
#include "engine/execute/scheduler.hpp"
#include "engine/ports/job_queue.hpp"

namespace cmutate {

struct Cluster {
  JobQueue& queue;
  /// The most tasks to submit.
  unsigned tasks = 1;
  TaskSetup setup;
};

/// Splits the jobs among the tasks of a cluster, each of which calls `run_jobs` on its part. `tester` gets
/// only the jobs that need no run, and is told of the tests that turn out flaky. Returns how many workers the
/// tasks had.
unsigned run_on_cluster(Cluster cluster, MutantTester& tester, std::span<const MutantJob> jobs,
                        const JobIndices& chosen, const ResultSink& sink, Observer& observer);

} // namespace cmutate
