#pragma once

#include "engine/pipeline/ledger.hpp"
#include "engine/pipeline/mentions.hpp"

namespace cmutate {

/// Warns when so many mutants went unjudged that the scores say little, with the likely cause.
void warn_of_weak_results(const RunContext& context, const Inventory& inventory, Ledger& ledger,
                          Mentions& mentions);

} // namespace cmutate
