#pragma once

#include "engine/reuse/decide_reuse.hpp"

namespace cmutate {

/// Sorts the jobs into those whose verdict is reused and those to run. `decisions` has one element for each
/// job. If the run may stop early, every prefix of those to run is a fair sample of all files.
RunPlan make_plan(std::vector<MutantJob> jobs, std::vector<ReuseDecision> decisions, bool may_stop_early);

} // namespace cmutate
