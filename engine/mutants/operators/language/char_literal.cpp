#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

/// Keeps the literal's prefix. Declines one of several characters, which is an `int`.
void propose_char_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::char_literal || !node.value || !node.text().ends_with('\'')) return;
  if (edits.dialect().is_cxx && node.type->name == "int") return;
  const std::string_view prefix = node.text().substr(0, node.text().find('\''));
  edits.replace(node, std::string(prefix) + (node.value == 0 ? "'x'" : "'\\0'"));
}

} // namespace

const Operator char_literal{.name = "char-literal",
                            .set = OperatorSet::full,
                            .summary = "Turns a character into the null character, and that into a letter",
                            .before = "'a'",
                            .after = R"('\0')",
                            .hint = "Test with this character in the input, or check for it in the output.",
                            .propose = propose_char_literal,
                            .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
