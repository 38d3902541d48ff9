#pragma once

#include "engine/ports/job_queue.hpp"

#include <memory>
#include <vector>

namespace cmutate {

/// Submits job arrays with `sbatch`, which gets `options` first. A task runs `task_command` with its path as
/// one more argument. Throws if Slurm's programs are not on the PATH.
std::unique_ptr<JobQueue> open_slurm_queue(std::vector<std::string> options,
                                           std::vector<std::string> task_command);

/// Within a task: the CPUs that Slurm gave it. Not every site binds a task to them.
unsigned slurm_task_cpus();

} // namespace cmutate
