#include "engine/mutants/operators/light/light.hpp"
#include "engine/mutants/operators/string_switch.hpp"

namespace cmutate::operators {
namespace {

bool is_format_string(const Node& literal) {
  if (literal.converted_type->name.ends_with("format_string")) return true;
  const Node* call = literal.parent;
  if (literal.role != Role::argument || call->entity == nullptr) return false;
  const Entity& callee = *call->entity;
  if (callee.qualified_name.starts_with("fmt::")) return literal.text().find('{') != std::string_view::npos;
  // The callee is the first child, so this is the last argument before the `...`.
  const std::size_t last_named = callee.parameters.size();
  return callee.is_variadic && last_named < call->children.size() && call->children[last_named] == &literal &&
         literal.text().find('%') != std::string_view::npos;
}

/// Keeps the literal's prefix and suffix. Declines format strings, whose arguments would be left over.
void propose_string_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::string_literal || is_format_string(node)) return;
  const std::string_view text = node.text();
  std::string_view prefix = text.substr(0, text.find('"'));
  const std::string_view suffix = text.substr(text.rfind('"') + 1);
  const std::string_view quoted = text.substr(prefix.size(), text.size() - prefix.size() - suffix.size());
  const bool is_raw = prefix.ends_with('R');
  if (is_raw && edits.options().skip_raw_strings) return;
  if (is_raw) prefix.remove_suffix(1);

  const bool is_empty = quoted == (is_raw ? "\"()\"" : "\"\"");
  edits.replace(node.span.value(), std::string(prefix) + (is_empty ? "\"x\"" : "\"\"") + std::string(suffix),
                switched_for_literal(node, edits.dialect()));
}

} // namespace

const Operator string_literal{.name = "string-literal",
                              .set = OperatorSet::light,
                              .summary = "Empties a string, or fills an empty one",
                              .before = R"("abc")",
                              .after = R"("")",
                              .hint =
                                  "Check the exact text that this string ends up in, or is compared with.",
                              .propose = propose_string_literal};

} // namespace cmutate::operators
