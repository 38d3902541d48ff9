#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"
#include "engine/mutants/analysis/frame.hpp"

namespace cmutate {

/// For an edit of data that is set before any code runs: how to overwrite it as the program starts. Empty if
/// that would not do what the edit does.
std::optional<Switch> static_switch(const ParsedNode& edited, const Mutant& mutant, const Frame& frame);

} // namespace cmutate
