#include "engine/mutants/analysis/static_switch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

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
  return std::ranges::none_of(std::array{"::", "inline", "const"}, head_has) &&
         clang_getCursorTLSKind(variable.cursor) == CXTLS_None &&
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

} // namespace

std::optional<Switch> static_switch(const ParsedNode& edited, const Mutant& mutant, const Frame& frame) {
  if (!is_static_text(edited, frame)) return element_switch(edited, mutant, frame);
  return Switch{.region = mutant.span,
                .form = SwitchForm::static_text,
                .mutated = on_one_line(mutant.replacement).value_or(mutant.replacement)};
}

} // namespace cmutate
