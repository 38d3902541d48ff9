#pragma once

#include "engine/explain/explain_survivors.hpp"
#include "engine/reuse/verdict_history.hpp"
#include "engine/run/run_recorder.hpp"

namespace cmutate {

/// Explains the survivors that this run has tested, and tests survivors under sanitizers if the settings ask.
/// The others have their explanations from the history.
void add_explanations(const RunPlan& plan, const Request& request, const Tools& tools,
                      const TestedBuild& tested, VerdictHistory& history, RunRecorder& recorder,
                      Observer& observer);

} // namespace cmutate
