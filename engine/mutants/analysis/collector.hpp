#pragma once

#include "engine/mutants/analysis/facts.hpp"
#include "engine/mutants/analysis/site_maker.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/noise.hpp"

#include <set>

namespace cmutate {

/// What to look for.
struct Search {
  std::vector<const Operator*> operators;
  EditOptions options;
  NoiseRules noise;
};

/// Walks the declarations of one translation unit, and offers each node to each operator.
class Collector {
public:
  /// Declarations in `skipped` files are left to other units.
  Collector(UnitFiles& files, const Search& search, const std::set<Path>& skipped)
      : files_(files), search_(search), skipped_(skipped), facts_(search.options.dialect), macros_(files) {}

  std::map<Path, FileFindings> collect(CXTranslationUnit unit);

private:
  struct Owner {
    std::string name;
    Span span;
  };

  void note_preprocessing(CXCursor cursor);
  bool is_searched(const UnitFile* file) const;
  void visit_declaration(CXCursor declaration);
  void visit_tree(CXCursor declaration);
  void visit_macro_bodies(ParsedNode& root);
  std::vector<ParsedNode*> visit_macro_body(ParsedNode& anchor, const MacroDefinition& macro,
                                            TokenIndex first);
  void visit_node(const ParsedNode& node, const Frame& frame, const Owner& owner);
  void add_site(const Edit& edit, const Operator& maker, const ParsedNode& node, const Frame& frame,
                const Owner& owner);
  std::optional<Exemption> exemption_of(const Edit& edit, const ParsedNode& node, const Frame& frame);
  bool is_system_macro(const ParsedNode& node);

  UnitFiles& files_;
  const Search& search_;
  const std::set<Path>& skipped_;
  Facts facts_;
  Macros macros_;
  std::map<Path, FileFindings> findings_;
};

} // namespace cmutate
