#include "engine/mutants/operators/promotion.hpp"

#include "engine/mutants/operators/usage.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

struct NullTest {
  const Node* pointer = nullptr;
  bool is_true_for_null = false;
};

bool may_be_null(const Type& type) {
  return type.kind == TypeKind::pointer || type.name == "std::unique_ptr" || type.name == "std::shared_ptr" ||
         type.name == "std::optional";
}

NullTest null_test_in(const Node& condition) {
  const Node& bare = without_parentheses(condition);
  if (bare.kind == NodeKind::prefix && bare.symbol == "!") {
    const NullTest inner = null_test_in(bare.left());
    return {inner.pointer, !inner.is_true_for_null};
  }
  if (!bare.is_binary({"==", "!="})) return {may_be_null(*bare.type) ? &bare : nullptr, false};
  if (!is_zero(bare.left()) && !is_zero(bare.right())) return {};
  return {null_test_in(is_zero(bare.right()) ? bare.left() : bare.right()).pointer, bare.symbol == "=="};
}

} // namespace

bool can_promote(const Node& part, const Node& whole) {
  if (!part.span || !whole.span) return false;
  // Flags with operators of their own may not convert to `bool`.
  const bool has_truth =
      part.type->is_scalar() && (part.type->kind != TypeKind::enumeration || is_built_in(whole));
  if (is_tested(whole) && (has_truth || is_tested(part))) return true;
  if (!part.type->is_same(*whole.type)) return false;
  if (!is_addressable(whole) && whole.kind != NodeKind::conditional)
    return part.type->is_copyable && is_read(whole);
  // An object stays an object, and one that may be written stays so.
  const bool stays_object = is_addressable(part) && (whole.type->is_const || !part.type->is_const);
  return (stays_object && is_addressable(whole)) || (part.type->is_copyable && is_copied(whole));
}

void promote(const Node& part, const Node& whole, Edits& edits) {
  if (can_promote(part, whole))
    edits.replace(whole, code_of(part)).hint = fmt::format(
        "Test a case in which {} differs from {}, and check the outcome.", quoted(whole), quoted(part));
}

const Node* guarded_operand(const Node& node) {
  const bool is_choice = node.kind == NodeKind::conditional && node.children.size() == 3;
  if (!is_choice && !node.is_binary({"&&", "||"})) return nullptr;
  const NullTest test = null_test_in(node.left());
  if (test.pointer == nullptr || !test.pointer->span) return nullptr;
  if (!is_choice && test.is_true_for_null != (node.symbol == "||")) return nullptr;
  const Node* guarded = is_choice && !test.is_true_for_null ? node.children[1] : &node.right();
  return holds(*guarded, [&](const Node& part) { return part.text() == test.pointer->text(); }) ? guarded
                                                                                                : nullptr;
}

} // namespace cmutate
