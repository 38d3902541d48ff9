#pragma once

#include "engine/mutants/analysis/facts.hpp"
#include "engine/mutants/analysis/macros.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <deque>

// The steps that turn libclang's cursors into the tree that operators see: tree_builder.cpp, roles.cpp,
// file_placement.cpp and contexts.cpp. A node from a macro has one text where the macro is used, and another
// in the macro's body, where macro_placement.cpp places it afterwards.

namespace cmutate {

/// A node with the details that only the analysis needs. Every `Node` of a tree is a `ParsedNode`.
struct ParsedNode : Node {
  CXCursor cursor{};
  CXSourceRange extent{};
  /// Where the first token is spelled, which may be in a macro's body.
  Place spelled;
  Place overloaded_symbol;

  /// The file that `span` refers to, and the tokens that the node comes from. A macro among them may expand
  /// to other nodes too.
  UnitFile* file = nullptr;
  TokenRange range;
  /// False if the node begins (or ends) in a macro that also expands to code outside the node.
  bool begins_cleanly = false;
  bool ends_cleanly = false;
  /// In a macro's body: whether parentheses around the node change nothing, whatever the arguments are.
  bool is_delimited = false;

  /// Whether the compiler may evaluate the node, so that its switch must be off during constant evaluation.
  bool may_be_constant = false;
  /// In a C++11 `constexpr` function, which can hold no second statement.
  bool forbids_statements = false;
  bool runs_elsewhere = false;

  bool begins_in_macro() const { return file->use_from(range.first).is_valid(); }
  /// Whether the node's tokens are exactly one use of a macro.
  bool is_macro_use() const { return file->use_from(range.first) == range; }
  bool is_in_macro_argument() const { return file->argument_around(range.first).start != no_token; }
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

/// Turns one declaration into a tree, and owns its nodes. They get their spans from `place_in_file`, and then
/// their contexts from `assign_contexts`.
class TreeBuilder {
public:
  TreeBuilder(UnitFiles& files, Facts& facts) : files_(files), facts_(facts) {}

  ParsedNode& build(CXCursor cursor);

private:
  ParsedNode& add_node(CXCursor cursor);
  void add_children(ParsedNode& node, const std::vector<CXCursor>& children);
  ParsedNode* build_conversion(CXCursor cursor, const std::vector<CXCursor>& children);
  void describe(ParsedNode& node);
  void note_initialised_fields(ParsedNode& node);
  void note_field_types(ParsedNode& list);
  void describe_call(ParsedNode& node);

  UnitFiles& files_;
  Facts& facts_;
  std::deque<ParsedNode> nodes_;
};

/// Gives each of a node's children its role.
void assign_roles(ParsedNode& node);

/// Works out when each node of a declaration is evaluated, and what each `return` returns.
void assign_contexts(ParsedNode& root, const Dialect& dialect);

/// Gives every node its span in the file. A node from a macro's body gets the span of the macro's use.
void place_in_file(ParsedNode& root, UnitFiles& files);

/// Moves the spans of `anchor` and, as far as possible, its descendants into the macro's body, where `anchor`
/// begins with the token `first`. Returns the nodes that now have a span there.
std::vector<ParsedNode*> place_in_macro(ParsedNode& anchor, const MacroDefinition& macro, TokenIndex first);

/// Whether the token is that operator, in signs or in words.
bool spells_operator(std::string_view token, std::string_view symbol);

/// Sets the node's span to exactly these tokens, and clears `is_written`.
void set_span(ParsedNode& node, UnitFile& file, TokenRange range);

/// Whether the node's tokens spell a string or boolean literal. Turns C's `true` and `false` into boolean
/// literals.
bool recognise_literal(ParsedNode& node);

} // namespace cmutate
