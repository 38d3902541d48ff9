#pragma once

#include "engine/model/baseline.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// For `WantedTests::used_targets`: the targets that an edit of the shard's files can change. Empty if the
/// run is not a shard, or if its settings may give a mutant tests that do not run its code.
std::set<std::string> targets_of_shard(const Request& request, const Tools& tools,
                                       const Inventory& inventory);

/// True if a shard's tests are independent of the tests that it left out. If one leaves a file behind, a
/// later test may read it; if one fails or skips, it may be missing a file of an earlier test.
bool are_independent(const Baseline& baseline);

} // namespace cmutate
