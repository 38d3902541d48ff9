#pragma once

#include "engine/analysis/findings.hpp"
#include "engine/analysis/macros.hpp"
#include "engine/analysis/parsed_node.hpp"
#include "engine/operators/edits.hpp"

namespace cmutate {

/// The text in which a node has been placed.
struct Frame {
  Macros& macros;
  /// Null in the file itself.
  const MacroDefinition* macro = nullptr;
};

/// Makes an edit to `node` whole: its exact text, and how to switch it if that can be done faithfully. Empty
/// if the edit cannot be made.
std::optional<Site> make_site(const Edit& edit, const ParsedNode& node, const Frame& frame);

/// Whether text can be put before the statement that begins with this token.
bool can_precede(const ParsedNode& statement, const Frame& frame);

} // namespace cmutate
