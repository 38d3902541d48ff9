#pragma once

#include <functional>
#include <sys/types.h>
#include <vector>

namespace cmutate {

/// True if every thread of these processes waits, with no time limit, for a futex or a child that only
/// another of them could release. The caller must rule out timers, and signals from other processes.
bool are_deadlocked(const std::function<std::vector<pid_t>()>& processes);

} // namespace cmutate
