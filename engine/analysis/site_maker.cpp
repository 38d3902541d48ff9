#include "engine/analysis/site_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// The replacement with the line breaks that it would lose, and apart from its neighbours.
std::optional<std::string> fitted_replacement(const Edit& edit, std::string_view source, bool is_in_macro) {
  const std::string_view original = edit.span.in(source);
  std::optional<std::string> fitting = edit.replacement;
  if (std::ranges::count(*fitting, '\n') > std::ranges::count(original, '\n'))
    fitting = on_one_line(*fitting);
  if (!fitting) return std::nullopt;
  std::string text = std::move(*fitting);
  for (auto lost = std::ranges::count(original, '\n') - std::ranges::count(text, '\n'); lost > 0; --lost)
    text += fmt::format("{}{}", is_in_macro ? " \\" : "",
                        original.find('\r') == std::string_view::npos ? "\n" : "\r\n");

  const char before = edit.span.begin > 0 ? source[edit.span.begin - 1] : ' ';
  const char behind = edit.span.end < source.size() ? source[edit.span.end] : ' ';
  if (would_fuse(text.empty() ? before : text.back(), behind)) text += ' ';
  if (!text.empty() && would_fuse(before, text.front())) text.insert(0, " ");
  return text;
}

/// The statement around it; of one that holds others, only up to the end of its head.
Span statement_around(const ParsedNode& node) {
  Span statement = node.span.value();
  for (const Node* inner = &node; inner != nullptr; inner = inner->parent) {
    if (!inner->span || parsed(*inner).file != node.file) continue;
    const bool is_simple = inner->is_expression() || inner->kind == NodeKind::return_statement ||
                           inner->kind == NodeKind::variable ||
                           inner->kind == NodeKind::declaration_statement;
    if (inner->kind == NodeKind::function) break;
    statement.begin = std::min(statement.begin, inner->span->begin);
    if (is_simple) statement.end = std::max(statement.end, inner->span->end);
    if (inner->is_statement() || (is_discarded(*inner) && inner->role != Role::step)) break;
  }
  return statement;
}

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

/// Whether it is a literal whose address, and nothing else of it, is stored in a static variable.
bool is_static_text(const ParsedNode& literal, const Frame& frame) {
  if (literal.kind != NodeKind::string_literal || !literal.text().starts_with('"') ||
      !literal.text().ends_with('"'))
    return false;
  if (frame.macro != nullptr || literal.file->argument_around(literal.range.first).start != no_token ||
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
  // Its plain name must mean this one object right after it, and each element must be where it stands.
  const std::string_view head = variable.text().substr(0, variable.text().find('{'));
  const auto head_has = [&](const char* word) { return head.find(word) != std::string_view::npos; };
  const auto is_plain = [&](const Node* element) {
    return element->span && !element->text().starts_with('[') && element->type->name == type.element->name;
  };
  return std::ranges::none_of(std::array{"::", "thread", "inline", "const"}, head_has) &&
         variable.file->tokens()[variable.range.last + 1] == ";" &&
         std::ranges::all_of(list.children, is_plain);
}

std::optional<Switch> element_switch(const ParsedNode& edited, const Mutant& mutant, const Frame& frame) {
  const Node* element = &edited;
  while (element->parent != nullptr && element->parent->kind != NodeKind::initializer_list)
    element = element->parent;
  const Node* list = element->parent;
  if (frame.macro != nullptr || list == nullptr || list->role != Role::initializer) return std::nullopt;
  const ParsedNode& variable = parsed(*list->parent);
  const Tokens& tokens = edited.file->tokens();
  if (variable.file != edited.file || !is_writable_table(variable, *list) ||
      !element->span->contains(mutant.span) ||
      edited.file->argument_around(variable.range.first).start != no_token ||
      tokens.holds_directive(variable.range))
    return std::nullopt;
  const std::optional<std::string> value = on_one_line(
      std::string(element->text())
          .replace(mutant.span.begin - element->span->begin, mutant.span.size(), mutant.replacement));
  if (!value) return std::nullopt;
  const auto position = std::ranges::find(list->children, element) - list->children.begin();
  return Switch{.region = tokens.span(TokenRange{variable.range.last + 1, variable.range.last + 1}),
                .form = SwitchForm::static_element,
                .mutated = fmt::format("{}[{}] = ({})", variable.entity->name, position, *value)};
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

std::optional<Switch> make_switch(const Edit& edit, const Mutant& mutant, const Frame& frame) {
  if (edit.jumps_to != nullptr) return case_switch(edit, frame);
  const ParsedNode* region = region_for(edit.switched, frame);
  if (region != nullptr && region->context == Context::compile_time && is_static_text(*region, frame))
    return Switch{.region = edit.span, .form = SwitchForm::static_text, .mutated = edit.replacement};
  if (region != nullptr && region->context == Context::compile_time)
    return element_switch(*region, mutant, frame);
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

} // namespace

bool can_precede(const ParsedNode& statement, const Frame& frame) {
  const Tokens& tokens = statement.file->tokens();
  const TokenIndex first = statement.range.first;
  // A pragma must stay next to its statement.
  const TokenRange before = frame.macro == nullptr ? tokens.directive_around(first - 1) : TokenRange{};
  if (before.is_valid() && tokens[before.first + 1] == "pragma") return false;
  return !frame.macros.surroundings(tokens, {first, first}).hazards.is_quoted;
}

std::optional<Site> make_site(const Edit& edit, const ParsedNode& node, const Frame& frame) {
  const Tokens& tokens = node.file->tokens();
  if (edit.span.end > tokens.text().size() || tokens.holds_directive(tokens.within(edit.span)))
    return std::nullopt;
  // Where a type is asked for, an edit that keeps the type changes nothing.
  const bool is_idle = node.context == Context::unevaluated;
  if (is_idle && node.type->kind != TypeKind::array) return std::nullopt;

  std::optional<std::string> replacement = fitted_replacement(edit, tokens.text(), frame.macro != nullptr);
  if (!replacement) return std::nullopt;

  Site site;
  site.only_objects = node.context >= Context::fixed;
  Mutant& mutant = site.mutant;
  mutant.span = edit.span;
  mutant.replacement = std::move(*replacement);
  const ParsedNode& edited = parsed(innermost_around(node, edit.span));
  mutant.statement = statement_around(edited);
  mutant.statement.end = std::max(mutant.statement.end, edit.span.end);
  site.recipe = make_switch(edit, mutant, frame);
  mutant.runs_elsewhere = edited.runs_elsewhere || frame.macro != nullptr ||
                          (site.recipe && site.recipe->form >= SwitchForm::static_text);
  if (!site.recipe)
    mutant.evaluation = Evaluation::compile_time;
  else if (edit.switched->context == Context::run_or_compile_time)
    mutant.evaluation = Evaluation::run_or_compile_time;
  return site;
}

} // namespace cmutate
