#pragma once

#include "engine/model/baseline.hpp"
#include "engine/mutants/inventory/inventory.hpp"
#include "engine/sandbox/sandbox_pool.hpp"

namespace cmutate {

/// For `WantedTests::used_targets`: those that an edit of the shard's files can change. Empty if the run is
/// no shard, or its settings let a test judge code that the test does not run.
std::set<std::string> targets_of_shard(const RunContext& context, const Inventory& inventory);

/// Whether these tests, which are all that use those targets, can do without the others. If one leaves a file
/// behind, a later test may read it; if one fails or skips, it may miss what an earlier test leaves.
bool stand_by_themselves(const Baseline& baseline, const SandboxPool& pool);

} // namespace cmutate
