#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/mutants/operators/usage.hpp"

namespace cmutate::operators {
namespace {

/// Declines types that the operator would widen.
void propose_unary_insertion(const Node& node, Edits& edits) {
  if ((node.kind != NodeKind::name && node.kind != NodeKind::member) || node.is_constant || !is_copied(node))
    return;
  const Type& type = *node.type;
  if (type.kind == TypeKind::boolean) edits.replace(node, prefixed("!", node));
  const std::optional<Code> literal = number_of_type(0, type);
  if (!literal || literal->precedence != Precedence::postfix) return;
  if (type.kind != TypeKind::unsigned_integer && !is_tested(node)) edits.replace(node, prefixed("-", node));
  if (type.is_integer()) edits.replace(node, prefixed("~", node));
}

} // namespace

const Operator unary_insertion{.name = "unary-insertion",
                               .set = OperatorSet::named,
                               .summary = "Puts -, ~ or ! before a variable that is read",
                               .before = "x",
                               .after = "-x",
                               .hint = "Test with a value other than 0 here, and check the exact result.",
                               .propose = propose_unary_insertion,
                               .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
