#include "engine/mutants/analysis/switch_maker.hpp"

#include "engine/mutants/analysis/static_switch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Where parentheses could regroup a macro's arguments, more is switched.
const ParsedNode* region_for(const Node* switched, const Frame& frame) {
  while (frame.macro != nullptr && switched != nullptr && switched->is_expression() &&
         !parsed(*switched).is_delimited)
    switched = switched->parent;
  return switched != nullptr && switched->span ? &parsed(*switched) : nullptr;
}

SwitchForm form_for(const Node& region) {
  if (region.kind == NodeKind::block && region.parent != nullptr &&
      (!region.parent->is_statement() || region.parent->kind == NodeKind::catch_handler))
    return SwitchForm::block;
  if (region.is_statement()) return SwitchForm::statement;
  if (is_discarded(region)) return SwitchForm::discarded;
  return is_tested(region) ? SwitchForm::truth : SwitchForm::value;
}

bool macros_forbid(const ParsedNode& region, const Frame& frame) {
  const Tokens& tokens = region.file->tokens();
  const MacroHazards hazards = frame.macros.surroundings(tokens, region.range).hazards;
  const bool may_regroup = region.kind == NodeKind::binary || region.kind == NodeKind::conditional ||
                           region.kind == NodeKind::prefix || region.kind == NodeKind::cast;
  if (hazards.is_quoted || (hazards.is_bare && may_regroup)) return true;
  if (tokens.is(region.range.first - 1, {"#", "##"}) || tokens[region.range.last + 1] == "##") return true;
  // A copy would count once more, and would stand on the region's first line.
  if (frame.macros.mentions(tokens, region.range, "__COUNTER__")) return true;
  // Such a macro may be joined to another literal, or be used by `#if`.
  return frame.macro != nullptr && !frame.macro->is_function_like && region.is_constant;
}

bool needs_its_line(const ParsedNode& region, Span edited, const Frame& frame) {
  const std::size_t line_break = region.text().find('\n');
  if (frame.macro != nullptr || line_break == std::string_view::npos) return false;
  const Tokens& tokens = region.file->tokens();
  const auto moved = static_cast<std::uint32_t>(region.span->begin + line_break);
  const auto mentions_line = [&](Span part) {
    return part.begin < part.end && frame.macros.mentions(tokens, tokens.within(part), "__LINE__");
  };
  return mentions_line({moved, edited.begin}) ||
         mentions_line({std::max(moved, edited.end), region.span->end});
}

bool has_effects(const Node& node) {
  return node.kind == NodeKind::call || node.symbol == "++" || node.symbol == "--" ||
         std::ranges::any_of(node.children, [](const Node* child) { return has_effects(*child); });
}

/// The helper takes its operands by reference and in any order. Where that could show, the mutated text goes
/// in as it is, and the compiler decides.
std::optional<OperatorSwap> swap_for(const Edit& edit, const Node& node) {
  if (node.kind == NodeKind::binary && has_effects(node.left()) && has_effects(node.right()))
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

/// Where no statement may be added, a returned scalar is switched as a value.
const ParsedNode* result_instead(const ParsedNode& statement, const Edit& edit) {
  if (statement.kind != NodeKind::return_statement || !statement.type->is_scalar()) return nullptr;
  const Node& result = statement.left();
  // `?:` converts both to a common type, which must hold either.
  const bool keeps_value = (result.type->is_scalar() || result.type->kind == TypeKind::dependent) &&
                           !edit.replacement.starts_with('-');
  return keeps_value && result.span == edit.span ? &parsed(result) : nullptr;
}

/// It needs a `goto`, which the compiler cannot follow.
std::optional<Switch> case_switch(const Edit& edit, const Frame& frame) {
  const ParsedNode& label = parsed(*edit.switched);
  if (label.context != Context::run_time ||
      label.file->argument_around(label.range.first).start != no_token || !can_precede(label, frame))
    return std::nullopt;
  return Switch{.region = edit.span, .form = SwitchForm::case_label, .target = edit.jumps_to->span->begin};
}

std::optional<std::string> mutated_region(const Edit& edit, const Mutant& mutant, const Node& region) {
  if (!edit.stand_in.empty()) return edit.stand_in;
  if (!region.span->contains(edit.span)) return std::nullopt;
  return on_one_line(
      std::string(region.text())
          .replace(edit.span.begin - region.span->begin, edit.span.size(), mutant.replacement));
}

} // namespace

std::optional<Switch> make_switch(const Edit& edit, const Mutant& mutant, const Frame& frame) {
  if (edit.jumps_to != nullptr) return case_switch(edit, frame);
  const ParsedNode* region = region_for(edit.switched, frame);
  if (region != nullptr && region->context == Context::compile_time)
    return static_switch(*region, mutant, frame);
  if (region != nullptr && region->is_statement() && region->bans_statements)
    region = result_instead(*region, edit);
  if (region == nullptr || region->context >= Context::compile_time) return std::nullopt;
  if (macros_forbid(*region, frame) || needs_its_line(*region, edit.span, frame)) return std::nullopt;
  const bool stands_in_for_statement = !edit.stand_in.empty() && is_discarded(*region);
  const SwitchForm form = stands_in_for_statement ? SwitchForm::statement : form_for(*region);
  if (form <= SwitchForm::statement && !can_precede(*region, frame)) return std::nullopt;

  const std::optional<std::string> mutated = mutated_region(edit, mutant, *region);
  if (!mutated) return std::nullopt;
  Switch recipe{.region = region->span.value(),
                .form = form,
                .mutated = *mutated,
                .may_be_constant = region->may_be_constant};
  // Another use of a macro may have arguments of other types, and with effects.
  if (frame.macro == nullptr) {
    recipe.differs = on_one_line(edit.differs).value_or("");
    if (edit.may_not_fit) recipe.swap = swap_for(edit, *region);
  }
  return recipe;
}

bool can_precede(const ParsedNode& statement, const Frame& frame) {
  const Tokens& tokens = statement.file->tokens();
  const TokenIndex first = statement.range.first;
  // A pragma must stay next to its statement.
  const TokenRange before = frame.macro == nullptr ? tokens.directive_around(first - 1) : TokenRange{};
  if (before.is_valid() && tokens[before.first + 1] == "pragma") return false;
  return !frame.macros.surroundings(tokens, {first, first}).hazards.is_quoted;
}

} // namespace cmutate
