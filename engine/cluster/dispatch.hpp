#pragma once

#include "engine/cluster/job_round.hpp"

namespace cmutate {

struct Cluster {
  JobQueue& queue;
  unsigned tasks = 1;
  Briefing briefing;
};

/// Does what `run_switches` and `run_edits` do, but in the tasks of a cluster. Only the candidates for which
/// nothing has to run go to `judge`.
ClusterWork run_on_cluster(Cluster cluster, Judge& judge, const TrialRunner& runner,
                           std::span<const Candidate> candidates, const RulingSink& sink, Observer& observer);

} // namespace cmutate
