#pragma once

#include "engine/plan/run_plan.hpp"
#include "engine/run/prepared_tests.hpp"
#include "engine/run/run_account.hpp"
#include "engine/store/results/result_store.hpp"

namespace cmutate {

/// Tests the plan's mutants, here or on a cluster, and records each result as it comes. What a test that
/// turns out flaky has decided is tested again. However it ends, the store has all results that hold.
void execute_plan(RunPlan plan, const RunContext& context, const Inventory& inventory,
                  PreparedTests& prepared, RunResults& results, ResultStore& store, RunAccount& account);

} // namespace cmutate
