#include "engine/mutants/analysis/collector.hpp"
#include "engine/mutants/analysis/copy_cost.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// Whether the node is a string literal whose address, and nothing else, is stored in a static variable.
bool is_static_text(const ParsedNode& literal, const MacroContext& within) {
  if (literal.kind != NodeKind::string_literal || !literal.text().starts_with('"') ||
      !literal.text().ends_with('"'))
    return false;
  if (within.macro != nullptr || literal.is_in_macro_argument() ||
      literal.file->tokens().holds_directive(literal.range))
    return false;
  const Node* holder = &literal;
  for (; holder->role != Role::initializer; holder = holder->parent) {
    const bool only_stores = holder == &literal || holder->kind == NodeKind::initializer_list ||
                             holder->kind == NodeKind::cast || holder->kind == NodeKind::other_expression;
    if (!only_stores || holder->converts_by_call) return false;
  }
  const Node* variable = holder->parent;
  if (holder->converts_by_call ||
      (holder != &literal && holder->kind != NodeKind::initializer_list && holder->kind != NodeKind::cast))
    return false;
  // The buffer goes at the top of the file, which must not be inside another file's declaration.
  const Node* outermost = variable;
  while (outermost->parent != nullptr) outermost = outermost->parent;
  return variable->kind == NodeKind::variable && variable->entity->is_static && variable->type->is_plain &&
         parsed(*outermost).file == literal.file;
}

bool is_writable_table(const ParsedNode& variable, const Node& list) {
  if (variable.kind != NodeKind::variable || !variable.span || !variable.entity->is_static ||
      variable.entity->is_local)
    return false;
  const Type& type = *variable.entity->type;
  if (type.kind != TypeKind::array || type.is_const || type.element->is_const ||
      !type.element->is_arithmetic())
    return false;
  // The unqualified name must refer to this one object right after its declaration, and each element's index
  // must be its position in the list.
  const std::string_view head = variable.text().substr(0, variable.text().find('{'));
  const auto head_has = [&](const char* word) { return contains(head, word); };
  const auto is_plain = [&](const Node* element) {
    return element->span && !element->text().starts_with('[') && element->type->name == type.element->name;
  };
  return std::ranges::none_of(std::array{"::", "inline", "const"}, head_has) &&
         clang_getCursorTLSKind(variable.cursor) == CXTLS_None &&
         variable.file->tokens()[variable.range.last + 1] == ";" &&
         std::ranges::all_of(list.children, is_plain);
}

/// The node's text with the mutant's edit made, on one line. The node must contain the edit.
std::optional<std::string> mutated_text(const Node& node, const Mutant& mutant) {
  const std::uint32_t offset = mutant.span.begin - node.span->begin;
  return on_one_line(std::string(node.text()).replace(offset, mutant.span.size(), mutant.replacement));
}

std::optional<Switch> element_switch(const ParsedNode& edited, const Mutant& mutant,
                                     const MacroContext& within) {
  const Node* element = &edited;
  while (element->parent != nullptr && element->parent->kind != NodeKind::initializer_list)
    element = element->parent;
  const Node* list = element->parent;
  if (within.macro != nullptr || list == nullptr || list->role != Role::initializer) return std::nullopt;
  const ParsedNode& variable = parsed(*list->parent);
  const Tokens& tokens = edited.file->tokens();
  if (variable.file != edited.file || !is_writable_table(variable, *list) ||
      !element->span->contains(mutant.span) || variable.is_in_macro_argument() ||
      tokens.holds_directive(variable.range))
    return std::nullopt;
  const std::optional<std::string> value = mutated_text(*element, mutant);
  if (!value) return std::nullopt;
  const auto position = std::ranges::find(list->children, element) - list->children.begin();
  return Switch{.region = tokens.span(TokenRange{variable.range.last + 1, variable.range.last + 1}),
                .form = SwitchForm::static_element,
                .mutated = fmt::format("{}[{}] = ({})", variable.entity->name, position, *value)};
}

/// For an edit of static data, which is set before any code runs: a switch that overwrites the data as the
/// program starts. Empty if that would not have the edit's effect.
std::optional<Switch> static_switch(const ParsedNode& edited, const Mutant& mutant,
                                    const MacroContext& within) {
  if (!is_static_text(edited, within)) return element_switch(edited, mutant, within);
  return Switch{.region = mutant.span,
                .form = SwitchForm::static_text,
                .mutated = on_one_line(mutant.replacement).value_or(mutant.replacement)};
}

/// In a macro's body: whether no argument can change how the node's operators group their operands.
bool has_fixed_grouping(const Node& node) {
  if (!node.is_written) return false;
  const bool may_regroup = node.kind == NodeKind::binary || node.kind == NodeKind::conditional ||
                           node.kind == NodeKind::prefix || node.kind == NodeKind::cast;
  return !may_regroup || std::ranges::all_of(node.children, [](const Node* child) {
    return child->role == Role::fixed || parsed(*child).is_delimited || has_fixed_grouping(*child);
  });
}

/// The node to switch. In a macro's body this is an ancestor wherever parentheses could regroup the macro's
/// arguments.
const ParsedNode* region_for(const Node* switched, const MacroContext& within) {
  const Node* region = switched;
  while (within.macro != nullptr && region != nullptr && region->is_expression() &&
         !parsed(*region).is_delimited)
    region = region->parent;
  if (region != switched && region != nullptr && region->is_expression() && has_fixed_grouping(*region))
    region = switched;
  return region != nullptr && region->span ? &parsed(*region) : nullptr;
}

SwitchForm form_for(const Node& region) {
  if (region.kind == NodeKind::block && region.parent != nullptr &&
      (!region.parent->is_statement() || region.parent->kind == NodeKind::catch_handler))
    return SwitchForm::block;
  if (region.is_statement()) return SwitchForm::statement;
  if (is_discarded(region)) return SwitchForm::discarded;
  return is_used_as_bool(region) ? SwitchForm::truth : SwitchForm::value;
}

bool macros_forbid(const ParsedNode& region, const MacroContext& within) {
  const Tokens& tokens = region.file->tokens();
  const MacroHazards hazards = within.macros.surroundings(tokens, region.range).hazards;
  const bool may_regroup = region.kind == NodeKind::binary || region.kind == NodeKind::conditional ||
                           region.kind == NodeKind::prefix || region.kind == NodeKind::cast;
  if (hazards.is_quoted || (hazards.is_bare && may_regroup)) return true;
  if (tokens.is(region.range.first - 1, {"#", "##"}) || tokens[region.range.last + 1] == "##") return true;
  // The switch copies the region, and the copy would advance `__COUNTER__` once more.
  if (within.macros.mentions(tokens, region.range, "__COUNTER__")) return true;
  // Such a macro may be joined to another literal, or be used by `#if`.
  return within.macro != nullptr && !within.macro->is_function_like && region.is_constant;
}

/// Whether the region uses `__LINE__` below its first line. The mutated copy stands on the first line, and
/// would get another value.
bool needs_its_line(const ParsedNode& region, Span edited, const MacroContext& within) {
  const std::size_t line_break = region.text().find('\n');
  if (within.macro != nullptr || line_break == std::string_view::npos) return false;
  const Tokens& tokens = region.file->tokens();
  const auto moved = static_cast<std::uint32_t>(region.span->begin + line_break);
  const auto mentions_line = [&](Span part) {
    return part.begin < part.end && within.macros.mentions(tokens, tokens.within(part), "__LINE__");
  };
  return mentions_line({moved, edited.begin}) ||
         mentions_line({std::max(moved, edited.end), region.span->end});
}

/// `cmutate_swap` takes its operands by reference and in any order. Where that could be observed, there is no
/// swap: the mutated text goes in as it is, and may fail to compile.
std::optional<OperatorSwap> swap_for(const Edit& edit, const Node& node) {
  if (node.kind == NodeKind::binary && has_call_or_increment(node.left()) &&
      has_call_or_increment(node.right()))
    return std::nullopt;
  std::string operands;
  for (const Node* operand : node.children) {
    const std::optional<std::string> text = on_one_line(operand->text());
    const bool is_dependent = operand->type->kind == TypeKind::dependent;
    if (!text || (is_dependent && operand->is_constant)) return std::nullopt;
    const bool is_number = operand->type->is_arithmetic();
    operands += fmt::format("{}{}({})", operands.empty() ? "" : ", ", is_number ? "+" : "", *text);
  }
  const auto spelled = [&](const std::string& symbol) {
    if (node.kind == NodeKind::binary) return symbol;
    return node.kind == NodeKind::prefix ? symbol + "x" : "x" + symbol;
  };
  return OperatorSwap{spelled(node.symbol), spelled(edit.replacement), operands};
}

/// Operands other than those of `&&` and `||` are kept in variables, which ends their temporary objects
/// early.
std::optional<OperatorChange> change_for(const Edit& edit, const ParsedNode& region,
                                         const MacroContext& within) {
  if (edit.new_operator.empty() || &region != edit.switched || region.kind != NodeKind::binary ||
      !is_built_in(region) || is_assignment(region) || edit.may_not_compile ||
      (within.macro != nullptr && !has_fixed_grouping(region)))
    return std::nullopt;
  const auto fits_a_variable = [&](const Node* operand) {
    const Type& type = *operand->type;
    return (type.is_arithmetic() || (!within.is_cxx && (type.is_scalar() || type.kind == TypeKind::array))) &&
           !makes_temporary(*operand);
  };
  if (!region.is_binary({"&&", "||"}) && (region.context != Context::run_time || region.may_be_constant ||
                                          !std::ranges::all_of(region.children, fits_a_variable)))
    return std::nullopt;
  return OperatorChange{region.symbol_span, region.symbol, edit.new_operator};
}

/// Where no statement may be added, a returned scalar is switched as a value.
const ParsedNode* result_instead(const ParsedNode& statement, const Edit& edit) {
  if (statement.kind != NodeKind::return_statement || !statement.type->is_scalar()) return nullptr;
  const Node& result = statement.left();
  // `?:` converts both to a common type, which must hold either.
  const bool keeps_value = (result.type->is_scalar() || result.type->kind == TypeKind::dependent) &&
                           !edit.replacement.starts_with('-');
  return keeps_value && result.span == edit.span ? &parsed(result) : nullptr;
}

/// The switch needs a `goto`, which constant evaluation does not allow.
std::optional<Switch> case_switch(const Edit& edit, const MacroContext& within) {
  const ParsedNode& label = parsed(*edit.switched);
  if (label.context != Context::run_time || label.is_in_macro_argument() || !can_precede(label, within))
    return std::nullopt;
  return Switch{.region = edit.span, .form = SwitchForm::case_label, .target = edit.jumps_to->span->begin};
}

std::optional<std::string> mutated_region(const Edit& edit, const Mutant& mutant, const Node& region) {
  if (!edit.switched_text.empty()) return edit.switched_text;
  return region.span->contains(edit.span) ? mutated_text(region, mutant) : std::nullopt;
}

} // namespace

std::optional<Switch> make_switch(const Edit& edit, const Mutant& mutant, const MacroContext& within) {
  if (edit.jumps_to != nullptr) return case_switch(edit, within);
  const ParsedNode* region = region_for(edit.switched, within);
  if (region != nullptr && region->context == Context::compile_time)
    return static_switch(*region, mutant, within);
  if (region != nullptr && region->is_statement() && region->forbids_statements)
    region = result_instead(*region, edit);
  if (region == nullptr || region->context >= Context::compile_time) return std::nullopt;
  if (macros_forbid(*region, within) || needs_its_line(*region, edit.span, within)) return std::nullopt;
  const bool replaces_statement = !edit.switched_text.empty() && is_discarded(*region);
  const SwitchForm form = replaces_statement ? SwitchForm::statement : form_for(*region);
  if (form <= SwitchForm::statement && !can_precede(*region, within)) return std::nullopt;

  const std::optional<std::string> mutated = mutated_region(edit, mutant, *region);
  if (!mutated) return std::nullopt;
  Switch recipe{.region = region->span.value(),
                .form = form,
                .mutated = *mutated,
                .may_be_constant = region->may_be_constant,
                .change = change_for(edit, *region, within)};
  // Another use of a macro may have arguments of other types, and with effects.
  if (within.macro == nullptr) {
    recipe.differs = on_one_line(edit.differs).value_or("");
    if (edit.may_not_compile) recipe.swap = swap_for(edit, *region);
  }
  rate_length(recipe);
  add_tracing(recipe, edit, *region, within);
  return recipe;
}

bool can_precede(const ParsedNode& statement, const MacroContext& within) {
  const Tokens& tokens = statement.file->tokens();
  const TokenIndex first = statement.range.first;
  // A pragma must stay next to its statement.
  const TokenRange before = within.macro == nullptr ? tokens.directive_around(first - 1) : TokenRange{};
  if (tokens.directive_name(before) == "pragma") return false;
  return !within.macros.surroundings(tokens, {first, first}).hazards.is_quoted;
}

} // namespace cmutate
