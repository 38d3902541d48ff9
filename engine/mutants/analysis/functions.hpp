#pragma once

#include "engine/mutants/analysis/site_maker.hpp"

namespace cmutate {

/// "shop::Cart::total(bool) const".
std::string signature_of(const ParsedNode& function);

/// Empty unless the function has a body whose braces are written in its file.
std::optional<FoundFunction> describe_definition(ParsedNode& function, const Frame& frame);

/// The statement that runs in each turn of the loop that this node is or closes, or null.
const ParsedNode* turn_of_loop(const ParsedNode& node);

} // namespace cmutate
