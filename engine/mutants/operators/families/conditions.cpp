// Operators that change a condition, or one of its clauses.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/known_order.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate::operators {

// ---- logical

/// `&&` and `||` differ when exactly one operand is true. A right operand that may trap is evaluated only
/// where the program evaluates it too.
static std::string when_logical_differs(const Node& node) {
  if (!is_repeatable(node)) return {};
  const std::string left = parenthesised(node.left());
  const std::string right = parenthesised(node.right());
  if (is_speculatable(node.right())) return fmt::format("!{} != !{}", left, right);
  return node.symbol == "&&" ? fmt::format("!({} && {})", left, right) : fmt::format("{} || {}", left, right);
}

/// Adds parentheses where the other operator's precedence would group the operands anew.
static void propose_logical(const Node& node, Edits& edits) {
  static const std::map<std::string_view, std::string_view> counterparts = {
      {"&&", "||"}, {"||", "&&"}, {"and", "or"}, {"or", "and"}};
  if (const auto fold = counterparts.find(node.fold_symbol); fold != counterparts.end())
    swap_fold_operator(node, fold->second, edits);
  if (!node.is_binary({"&&", "||"})) return;
  const bool was_and = node.symbol == "&&";
  if (!accepts_operator(node, was_and ? "||" : "&&")) return;
  const std::string_view written = node.symbol_span.in(node.source);
  const char* in_words = was_and ? "or" : "and";
  const char* in_signs = was_and ? "||" : "&&";
  const std::string symbol = written == node.symbol ? in_signs : in_words;

  const bool needs_own_parentheses = was_and && node.parent != nullptr && node.parent->is_binary({"&&"});
  const bool left_needs_parentheses = !was_and && node.left().is_binary({"||"});
  Span span = node.symbol_span;
  std::string replacement = symbol;
  if (needs_own_parentheses || left_needs_parentheses) {
    span = node.span.value();
    const std::string_view left = node.left().text();
    const auto left_end = static_cast<std::uint32_t>(span.begin + left.size());
    const std::string rest = fmt::format("{}{}{}", Span{left_end, node.symbol_span.begin}.in(node.source),
                                         symbol, Span{node.symbol_span.end, span.end}.in(node.source));
    replacement =
        needs_own_parentheses ? fmt::format("({}{})", left, rest) : fmt::format("({}){}", left, rest);
  }
  Edit& edit = edits.replace(span, replacement, &node);
  edit.new_operator = in_signs;
  edit.differs = when_logical_differs(node);
  edit.hint = fmt::format("Test a case in which just one of {} and {} is true.", quoted(node.left()),
                          quoted(node.right()));
}

const Operator logical{.name = "logical",
                       .set = OperatorSet::light,
                       .summary = "Swaps && with ||",
                       .before = "a && b",
                       .after = "a || b",
                       .hint = "Test a case in which one operand is true and the other false.",
                       .propose = propose_logical};

// ---- negation-removal

/// Where the `!` also converts its operand to `bool`, a second `!` is added instead.
static void propose_negation_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::prefix || node.symbol != "!") return;
  if (node.entity != nullptr && node.type->kind != TypeKind::boolean) return;
  const Node& operand = node.left();
  // A class with its own `!` may not convert to `bool`, and a variable would be passed by reference.
  const bool is_bool = operand.type->kind == TypeKind::boolean;
  const bool is_passed = node.role == Role::argument || node.role == Role::initializer;
  const bool stands_alone = node.entity == nullptr && (is_used_as_bool(node) || (is_bool && !is_passed));
  edits.replace(node.symbol_span, stands_alone ? "" : "!!", &node);
}

const Operator negation_removal{.name = "negation-removal",
                                .set = OperatorSet::light,
                                .summary = "Removes a logical not",
                                .before = "!done",
                                .after = "done",
                                .hint =
                                    "Test both values of the operand, and check that the outcomes differ.",
                                .propose = propose_negation_removal};

// ---- condition-constant

/// Declines a condition that declares a variable, and a value that the condition always has.
static void propose_condition_constant(const Node& node, Edits& edits) {
  const Node* condition = node.child(Role::condition);
  if (condition == nullptr || !condition->span || node.child(Role::initializer) != nullptr) return;
  for (const bool value : {true, false}) {
    if ((value && node.is_loop()) || (condition->value && (*condition->value != 0) == value)) continue;
    if (condition->kind == NodeKind::boolean_literal && !edits.dialect().is_cxx) continue;
    Edit& edit = edits.replace(*condition, truth_literal(value, edits.dialect()));
    edit.hint = fmt::format("Test a case in which {} is {}, and check what that changes.", quoted(*condition),
                            !value);
    if (is_excluded_value(*condition, !value))
      rule_out(edit, fmt::format("{} {}", quoted(*condition), !value));
    if (is_repeatable(*condition)) edit.differs = (value ? "!" : "!!") + parenthesised(*condition);
  }
}

const Operator condition_constant{
    .name = "condition-constant",
    .set = OperatorSet::light,
    .summary = "Makes a condition always true or always false, and a loop's always false",
    .before = "if (n > 0)",
    .after = "if (true)",
    .hint = "Test both outcomes of the condition.",
    .propose = propose_condition_constant};

// ---- condition-negation

/// Declines a comparison or a negation, which a light operator negates already, and a constant.
static void propose_condition_negation(const Node& node, Edits& edits) {
  const Node* condition = node.is_statement() ? node.child(Role::condition) : nullptr;
  if (condition == nullptr || !condition->span || condition->value ||
      node.child(Role::initializer) != nullptr)
    return;
  const Node& bare = without_parentheses(*condition);
  if (!bare.is_written || (!is_comparison(bare) && bare.symbol != "!"))
    edits.replace(*condition, prefixed("!", *condition));
}

const Operator condition_negation{.name = "condition-negation",
                                  .summary = "Negates the condition of an if or a loop",
                                  .before = "if (ready)",
                                  .after = "if (!ready)",
                                  .hint = "Test both outcomes of the condition, and check that they differ.",
                                  .propose = propose_condition_negation};

// ---- null-guard

struct NullTest {
  const Node* pointer = nullptr;
  bool is_true_for_null = false;
};

static bool may_be_null(const Type& type) {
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

/// In `p && p->ok()`, `!p || p->ok()` or `p ? p->v : d`, the part that the test for null guards; else null.
static const Node* guarded_operand(const Node& node) {
  const bool is_choice = node.kind == NodeKind::conditional && node.children.size() == 3;
  if (!is_choice && !node.is_binary({"&&", "||"})) return nullptr;
  const NullTest test = null_test_in(node.left());
  if (test.pointer == nullptr || !test.pointer->span) return nullptr;
  if (!is_choice && test.is_true_for_null != (node.symbol == "||")) return nullptr;
  const Node* guarded = is_choice && !test.is_true_for_null ? node.children[1] : &node.right();
  return any_node(*guarded, [&](const Node& part) { return part.text() == test.pointer->text(); }) ? guarded
                                                                                                   : nullptr;
}

static void propose_null_guard(const Node& node, Edits& edits) {
  const Node* guarded = guarded_operand(node);
  if (guarded != nullptr && can_promote(*guarded, node)) edits.replace(node, code_of(*guarded));
}

const Operator null_guard{.name = "null-guard",
                          .summary = "Drops the test for null that guards a use of a pointer",
                          .before = "p && p->ok()",
                          .after = "p->ok()",
                          .hint = "Test with a null pointer.",
                          .propose = propose_null_guard,
                          .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- clause-constant

/// Replaces each clause of a chain once. Leaves a test for null to null-guard, if that is enabled.
static void propose_clause_constant(const Node& node, Edits& edits) {
  if (!node.is_binary({"&&", "||"}) || node.entity != nullptr) return;
  const bool value = node.symbol == "&&";
  const Node* guarded = edits.options().asks_for("null-guard") ? guarded_operand(node) : nullptr;
  const bool is_guard = guarded != nullptr && can_promote(*guarded, node);
  for (const Node* clause : node.children) {
    if (clause->is_binary({node.symbol}) || clause->is_constant || (is_guard && clause != guarded)) continue;
    Edit& edit = edits.replace(clause->span.value(), truth_literal(value, edits.dialect()),
                               is_used_as_bool(*clause) ? clause : &node);
    edit.hint =
        fmt::format("Test a case in which {} is {}, and alone decides the outcome.", quoted(*clause), !value);
    if (is_excluded_value(*clause, !value)) rule_out(edit, fmt::format("{} {}", quoted(*clause), !value));
    if (is_used_as_bool(*clause) && is_repeatable(*clause))
      edit.differs = (value ? "!" : "!!") + parenthesised(*clause);
  }
}

const Operator clause_constant{.name = "clause-constant",
                               .set = OperatorSet::light,
                               .summary = "Makes one clause of && true, or one of || false",
                               .before = "a && b",
                               .after = "true && b",
                               .hint = "Test a case in which this clause alone decides.",
                               .propose = propose_clause_constant,
                               .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
