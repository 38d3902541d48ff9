#pragma once

#include "engine/mutants/analysis/findings.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <span>

// Most switches hold a second copy of their region. These rules keep the copies from outgrowing the source: a
// costly one is avoided if the operator can be switched in place, and one that is too costly takes a real
// edit.
namespace cmutate {

/// Rates a switch by its length. Each operator of a long chain would copy all the operands before it.
void rate_length(Switch& recipe);

/// A switch in a macro's body, and the node of one expansion.
struct ExpandedSwitch {
  const Node* node = nullptr;
  Switch* recipe = nullptr;
  bool copies_arguments = false;
};

/// Rates the switches in one declaration's tree. Where macros are nested, their copies multiply.
void rate_nesting(const Node& root, std::span<const ExpandedSwitch> switches);

/// Takes the switch from each site of a file whose copy is too costly, alone or together with the others.
void drop_costly_switches(std::vector<Site>& sites, std::size_t file_size);

} // namespace cmutate
