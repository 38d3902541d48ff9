#pragma once

#include "engine/distribute/job_round.hpp"

namespace cmutate {

struct Cluster {
  JobQueue& queue;
  unsigned tasks = 1;
  TaskSetup task_setup;
};

/// Does what `run_switches` and `run_edits` do, but in the tasks of a cluster. Only the jobs for which
/// nothing has to run go to `tester`.
ClusterWork run_on_cluster(Cluster cluster, MutantTester& tester, const TestRunner& runner,
                           std::span<const MutantJob> mutant_jobs, const ResultSink& sink,
                           Observer& observer);

} // namespace cmutate
