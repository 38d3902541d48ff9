#pragma once

#include "engine/mutants/analysis/findings.hpp"
#include "engine/mutants/analysis/switch_maker.hpp"

namespace cmutate {

/// Makes an edit to `node` whole: its exact text, and how to switch it if that can be done faithfully. Empty
/// if the edit cannot be made.
std::optional<Site> make_site(const Edit& edit, const ParsedNode& node, const Frame& frame);

} // namespace cmutate
