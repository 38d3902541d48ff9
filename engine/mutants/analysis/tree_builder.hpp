#pragma once

#include "engine/mutants/analysis/facts.hpp"
#include "engine/mutants/analysis/parsed_node.hpp"

#include <deque>

namespace cmutate {

/// Turns one declaration into a tree, which it owns. The nodes have no spans or contexts yet.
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
  void describe_call(ParsedNode& node);

  UnitFiles& files_;
  Facts& facts_;
  std::deque<ParsedNode> nodes_;
};

} // namespace cmutate
