#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"
#include "engine/mutants/analysis/frame.hpp"
#include "engine/mutants/operators/edits.hpp"

namespace cmutate {

/// How to choose at run time between the original and this edit. Empty unless that can be done faithfully.
std::optional<Switch> make_switch(const Edit& edit, const Mutant& mutant, const Frame& frame);

/// Whether text can be put before this statement.
bool can_precede(const ParsedNode& statement, const Frame& frame);

} // namespace cmutate
