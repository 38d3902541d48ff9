#pragma once

#include "engine/execute/mutant_job.hpp"
#include "engine/execute/test_runner.hpp"
#include "engine/ports/observer.hpp"

#include <span>

namespace cmutate {

/// Indices of jobs, in order.
using Partition = std::vector<std::size_t>;

/// Splits the chosen jobs into at most `count` partitions of similar measured cost, none empty. No lock
/// reaches from task to task, so all whose tests take one are in the same partition.
std::vector<Partition> partition_jobs(std::span<const MutantJob> mutant_jobs, const Partition& chosen,
                                      unsigned count, const TestRunner& runner, Observer& observer);

} // namespace cmutate
