#pragma once

#include "engine/mutants/analysis/macros.hpp"
#include "engine/mutants/analysis/parsed_node.hpp"

namespace cmutate {

/// The text in which a node has been placed.
struct Frame {
  Macros& macros;
  /// Null in the file itself.
  const MacroDefinition* macro = nullptr;
};

} // namespace cmutate
