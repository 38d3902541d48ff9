#pragma once

#include "engine/mutants/analysis/unit_files.hpp"
#include "engine/mutants/operators/syntax.hpp"

namespace cmutate {

/// A node with what only the analysis needs to know. Every node of a tree is one.
struct ParsedNode : Node {
  CXCursor cursor{};
  CXSourceRange extent{};
  /// Where its first token is spelled, which may be in a macro's body.
  Place spelled;
  Place overloaded_symbol;

  /// The file that `span` refers to, and the tokens from which the node comes, though perhaps not it alone.
  UnitFile* file = nullptr;
  TokenRange range;
  /// Whether nothing else comes from the macro, if any, in which it begins, and in which it ends.
  bool begins_cleanly = false;
  bool ends_cleanly = false;
  /// In a macro's body: whether parentheses around it change nothing, whatever the arguments are.
  bool is_delimited = false;

  /// Whether the compiler may evaluate it, so that a switch has to step aside.
  bool may_be_constant = false;
  /// In a C++11 `constexpr` function, which can hold no second statement.
  bool bans_statements = false;
  bool runs_elsewhere = false;
};

inline ParsedNode& parsed(Node* node) {
  return *static_cast<ParsedNode*>(node);
}

inline const ParsedNode& parsed(const Node& node) {
  return static_cast<const ParsedNode&>(node);
}

/// Calls `visit` for the node and all below it, parents first.
template <class Visit>
void for_each_node(ParsedNode& node, const Visit& visit) {
  visit(node);
  for (Node* child : node.children) for_each_node(parsed(child), visit);
}

} // namespace cmutate
