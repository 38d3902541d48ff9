#pragma once

#include "engine/plan/job_maker.hpp"
#include "engine/reuse/verdict_history.hpp"
#include "engine/store/merge_results.hpp"

// A run with a scope or a test filter does not replace the earlier results. Those that still hold stay.
namespace cmutate {

/// The ids of the mutants whose earlier verdict stays: those outside the scope for which nothing has changed,
/// and those in scope whose killer the run's test filter leaves out.
std::set<std::string> find_lasting_verdicts(const Results& earlier, const Inventory& inventory,
                                            const MeasuredTests& tests, JobMaker& job_maker,
                                            VerdictHistory& history);

/// The earlier results at their places in today's sources. A verdict that is not `lasting` becomes pending.
CarriedResults carry_over(const Results& earlier, const std::set<std::string>& lasting,
                          const Request& request, const Project& project, const Inventory& inventory);

} // namespace cmutate
