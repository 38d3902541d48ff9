#pragma once

#include "engine/model/run_plan.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// Tests these survivors again in a build with AddressSanitizer and UBSan, and updates their explanations.
/// The keys are their positions in the scope. Their verdicts stay, since those are about the user's build.
void test_under_sanitizers(const std::map<std::size_t, Explanation*>& survivors, const Request& request,
                           const Tools& tools, const Inventory& inventory, Observer& observer);

} // namespace cmutate
