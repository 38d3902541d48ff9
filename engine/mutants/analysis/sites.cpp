#include "engine/mutants/analysis/collector.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// The replacement, with as many line breaks as the original, and with spaces where it would fuse with a
/// neighbouring token.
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

/// The statement around the node. For a compound statement, only up to the end of its head.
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

} // namespace

std::optional<Site> make_site(const Edit& edit, const ParsedNode& node, const MacroContext& within) {
  const Tokens& tokens = node.file->tokens();
  if (edit.span.end > tokens.text().size() || tokens.holds_directive(tokens.within(edit.span)))
    return std::nullopt;
  // In an unevaluated operand, only an edit that changes the type can matter.
  const bool is_unevaluated = node.context == Context::unevaluated;
  if (is_unevaluated && node.type->kind != TypeKind::array) return std::nullopt;

  std::optional<std::string> replacement = fitted_replacement(edit, tokens.text(), within.macro != nullptr);
  if (!replacement) return std::nullopt;

  Site site;
  site.only_objects = node.context >= Context::fixed;
  Mutant& mutant = site.mutant;
  mutant.span = edit.span;
  mutant.replacement = std::move(*replacement);
  const ParsedNode& edited = parsed(innermost_around(node, edit.span));
  mutant.statement = statement_around(edited);
  mutant.statement.end = std::max(mutant.statement.end, edit.span.end);
  site.recipe = make_switch(edit, mutant, within);
  mutant.runs_elsewhere = edited.runs_elsewhere || within.macro != nullptr ||
                          (site.recipe && site.recipe->form >= SwitchForm::static_text);
  mutant.may_not_compile = edit.may_not_compile || edited.context >= Context::compile_time;
  if (!site.recipe)
    mutant.evaluation = Evaluation::compile_time;
  else if (edit.switched->context == Context::run_or_compile_time)
    mutant.evaluation = Evaluation::run_or_compile_time;
  return site;
}

} // namespace cmutate
