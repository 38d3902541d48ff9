#pragma once

#include "engine/mutants/analysis/macros.hpp"
#include "engine/mutants/analysis/parsed_node.hpp"

// Finds the text of each node. A node that comes from a macro has one text where the macro is used, and
// another in the macro's body, so a tree is placed once in its file and then, piece by piece, in such bodies.
namespace cmutate {

/// Places every node where it, or the macro that it comes from, is used.
void place_in_file(ParsedNode& root, UnitFiles& files);

/// Places a node, and what it can below it, in the macro's body, where it begins with the token `first`.
/// Returns the nodes that now have a span there.
std::vector<ParsedNode*> place_in_macro(ParsedNode& anchor, const MacroDefinition& macro, TokenIndex first);

/// Whether the token is that operator, in signs or in words.
bool spells_operator(std::string_view token, std::string_view symbol);

/// Gives the node exactly these tokens, and none of its own.
void set_span(ParsedNode& node, UnitFile& file, TokenRange range);

/// Whether the tokens are what a literal of the node's kind is made of. Knows C's `true` for what it is.
bool recognise_literal(ParsedNode& node);

} // namespace cmutate
