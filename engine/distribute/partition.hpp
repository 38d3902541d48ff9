#pragma once

#include "engine/model/baseline.hpp"
#include "engine/model/run_plan.hpp"
#include "engine/ports/observer.hpp"

namespace cmutate {

/// Splits the chosen jobs into at most `count` parts of similar measured cost, none empty. Locks do not reach
/// from one task to another, so all jobs whose tests take a lock are in one part.
std::vector<JobIndices> partition_jobs(std::span<const MutantJob> jobs, const JobIndices& chosen,
                                       unsigned count, const std::vector<Test>& tests,
                                       const Baseline& baseline, Observer& observer);

} // namespace cmutate
