#pragma once

#include "engine/execute/execute_plan.hpp"

namespace cmutate {

/// For a run that may stop early: hands `executor` the jobs a part at a time, in their order. An executor
/// leaves real edits, confirmations and the checks of kills for last, and those must not all be cut off
/// together.
Executor in_rounds(Executor executor, const StopRule& stop_rule);

/// The number of jobs for the round after one of `size` jobs that took `seconds`. It fills about half of the
/// time that is left.
std::size_t next_round_size(std::size_t size, double seconds, std::optional<double> seconds_left);

} // namespace cmutate
