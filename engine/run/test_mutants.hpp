#pragma once

#include "engine/baseline/measured_tests.hpp"
#include "engine/execute/execute_plan.hpp"
#include "engine/reuse/verdict_history.hpp"
#include "engine/run/run_recorder.hpp"

namespace cmutate {

StopRule stop_rule_of(const Settings& settings);

/// Executes the plan in sandboxes here, or on the cluster if `queue` is set, and saves checkpoints on the
/// way. However it ends, every verdict that holds has been saved.
void test_mutants(const RunPlan& plan, const Settings& settings, JobQueue* queue, SingleBuild& build,
                  const MeasuredTests& tests, VerdictHistory& history, RunRecorder& recorder,
                  Observer& observer);

} // namespace cmutate
