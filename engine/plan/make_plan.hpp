#pragma once

#include "engine/reuse/decide_reuse.hpp"

namespace cmutate {

/// Sorts the jobs into those whose verdict is reused and those to run. `decisions` has one element for each
/// job.
RunPlan make_plan(std::vector<MutantJob> jobs, std::vector<ReuseDecision> decisions, bool has_time_budget);

} // namespace cmutate
