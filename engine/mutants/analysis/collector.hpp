#pragma once

#include "engine/mutants/analysis/parsed_tree.hpp"
#include "engine/mutants/analysis/planner.hpp"
#include "engine/mutants/operators/edits.hpp"

// What collector.cpp finds in a parsed unit: mutants (sites.cpp), their switches (switches.cpp), and
// functions, loops (functions.cpp), sections (sections.cpp) and the places that record values
// (trace_points.cpp).

namespace cmutate {

/// Walks the declarations of a parsed unit, and offers each node to each operator.
std::map<Path, FileFindings> collect_findings(CXTranslationUnit parsed_unit,
                                              const std::vector<CXCursor>& variable_templates,
                                              const Unit& unit, UnitFiles& files,
                                              const MutationSettings& mutation);

/// Turns an operator's edit of `node` into a site, with its exact text and its switch, if one is possible.
/// Empty if the edit cannot be made.
std::optional<Site> make_site(const Edit& edit, const ParsedNode& node, const MacroContext& within);

/// The switch between the original and this edit. Empty unless the switch would behave exactly like the real
/// edit.
std::optional<Switch> make_switch(const Edit& edit, const Mutant& mutant, const MacroContext& within);

/// Sets the switch's `value_change` and `trace_point`.
void add_tracing(Switch& recipe, const Edit& edit, const ParsedNode& region, const MacroContext& within);

TracedResults traced_results(ParsedNode& function, const MacroContext& within);

/// Whether text can be put before this statement.
bool can_precede(const ParsedNode& statement, const MacroContext& within);

/// "shop::Cart::total(bool) const".
std::string signature_of(const ParsedNode& function);

/// Empty unless the function has a body whose braces are written in its file.
std::optional<FoundFunction> describe_definition(ParsedNode& function, const MacroContext& within);

/// The runs of statements in a large function's body that control can enter only at their start.
std::vector<Span> sections_within(const ParsedNode& body, const MacroContext& within);

/// If the node is a loop or a backward `goto`, the statement that runs in each iteration. Otherwise null.
const ParsedNode* start_of_iteration(const ParsedNode& node);

} // namespace cmutate
