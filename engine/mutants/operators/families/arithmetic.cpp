// Operators that change arithmetic and operations on bits.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate::operators {

// ---- arithmetic

static bool is_address(const Node& operand) {
  return operand.converted_type->kind == TypeKind::pointer || operand.type->kind == TypeKind::array;
}

/// In a template, only names distinguish an iterator or a string from a number.
static bool seems_no_number(const Node& operand) {
  if (operand.is_binary({"+"}) && (seems_no_number(operand.left()) || seems_no_number(operand.right())))
    return true;
  const std::string& type = operand.type->spelling;
  const std::string_view text = operand.text();
  return contains(type, "terator") || contains(type, "string") || type.ends_with("It") ||
         type.ends_with("Iter") || text.ends_with("begin()") || text.ends_with("data()") ||
         operand.kind == NodeKind::string_literal;
}

static bool is_offset(const Node& operand) {
  return operand.type->spelling.ends_with("difference_type") || operand.type->spelling.ends_with("size_type");
}

/// Declines what has no counterpart: `ptr - ptr`, `n + ptr`, joining strings, and dividing by a constant
/// zero.
static void propose_arithmetic(const Node& node, Edits& edits) {
  static const std::map<std::string_view, std::string> counterparts = {
      {"+", "-"}, {"-", "+"}, {"*", "/"}, {"/", "*"}, {"%", "/"}};
  if (const auto fold = counterparts.find(node.fold_symbol); fold != counterparts.end())
    swap_fold_operator(node, fold->second, edits);
  if (!node.is_binary({"+", "-", "*", "/", "%"})) return;
  const std::string& symbol = counterparts.at(node.symbol);
  const Node& right = node.right();
  if (!accepts_operator(node, symbol) || (node.entity == nullptr && is_address(right))) return;
  if (symbol == "/" && is_zero(right)) return;
  if (has_dependent_operand(node) &&
      (seems_no_number(right) || ((seems_no_number(node.left()) || is_address(node.left())) &&
                                  !right.type->is_integer() && !is_offset(right))))
    return;

  Edit& edit = edits.swap_operator(node, symbol);
  if (!right.is_constant)
    edit.hint = fmt::format("Test with {} other than {}, and check the exact result.", quoted(right),
                            node.is_binary({"+", "-"}) ? "0" : "1 or -1");
  const bool adds_exactly = node.is_binary({"+", "-"}) && node.type->kind != TypeKind::floating;
  if (adds_exactly && !right.is_constant && is_repeatable(node))
    edit.differs = parenthesised(right) + " != 0";
}

const Operator arithmetic{.name = "arithmetic",
                          .set = OperatorSet::light,
                          .summary = "Swaps + with - and * with /, and turns % into /",
                          .before = "a + b",
                          .after = "a - b",
                          .hint = "Use operands other than 0 and 1, and check the exact result.",
                          .propose = propose_arithmetic};

// ---- arithmetic-extended

/// Takes only numbers. Declines a constant zero divisor, and `%` for all but integers.
static void propose_arithmetic_extended(const Node& node, Edits& edits) {
  if (!node.is_binary({"+", "-", "/"}) || !is_number(node.left()) || !is_number(node.right())) return;
  if (node.symbol == "+") edits.swap_keeping_groups(node, "*");
  if (node.symbol == "-" && !is_zero(node.right())) edits.swap_keeping_groups(node, "/");
  if (node.symbol == "/" && node.type->is_integer()) edits.swap_keeping_groups(node, "%");
}

const Operator arithmetic_extended{.name = "arithmetic-extended",
                                   .summary = "Turns + into *, - into / and / into %",
                                   .before = "a + b",
                                   .after = "a * b",
                                   .hint = "Use operands other than 0, 1 and 2, and check the exact result.",
                                   .propose = propose_arithmetic_extended,
                                   .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- operand-promotion

/// Declines an operand of another type, and a constant. Leaves `&&` and `||` to clause-constant, if that is
/// enabled, since its mutants behave alike.
static void propose_operand_promotion(const Node& node, Edits& edits) {
  const bool is_logical = node.is_binary({"&&", "||"}) && !edits.options().asks_for("clause-constant");
  if (!is_logical && !node.is_binary({"+", "-", "*", "/", "%", "&", "|", "^"})) return;
  for (const Node* operand : node.children)
    if (!operand->is_constant) promote(*operand, node, edits);
}

const Operator operand_promotion{.name = "operand-promotion",
                                 .summary = "Keeps one operand and drops the other",
                                 .before = "a + b",
                                 .after = "a",
                                 .hint = "Test a case in which each operand makes a difference.",
                                 .propose = propose_operand_promotion,
                                 .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- compound-assignment

/// Declines appending to a string, dividing by a constant zero, and in a template all but numbers.
static void propose_compound_assignment(const Node& node, Edits& edits) {
  static const std::map<std::string_view, std::string> counterparts = {
      {"+=", "-="}, {"-=", "+="}, {"*=", "/="}, {"/=", "*="},   {"%=", "/="},
      {"&=", "|="}, {"|=", "&="}, {"^=", "|="}, {"<<=", ">>="}, {">>=", "<<="}};
  if (const auto fold = counterparts.find(node.fold_symbol); fold != counterparts.end())
    swap_fold_operator(node, fold->second, edits);
  const auto found = is_assignment(node) ? counterparts.find(node.symbol) : counterparts.end();
  if (found == counterparts.end() || !accepts_operator(node, found->second)) return;
  if (found->second == "/=" && is_zero(node.right())) return;
  const bool holds_number = is_number(node.left()) || node.left().type->kind == TypeKind::pointer;
  if (has_dependent_operand(node) && !holds_number) return;
  edits.replace(node.symbol_span, found->second, &node);
}

const Operator compound_assignment{.name = "compound-assignment",
                                   .summary = "Swaps the operator of a compound assignment",
                                   .before = "x += y",
                                   .after = "x -= y",
                                   .hint =
                                       "Use a right side other than 0 and 1, and check the value afterwards.",
                                   .propose = propose_compound_assignment};

// ---- compound-to-assign

/// Declines a right side that the left cannot hold, such as the offset of a pointer.
static void propose_compound_to_assign(const Node& node, Edits& edits) {
  if (!is_assignment(node) || node.symbol == "=") return;
  const Type& target = *node.left().type;
  const bool converts = (is_number(node.left()) && is_number(node.right())) ||
                        (target.name == "std::basic_string" && node.entity != nullptr) ||
                        (target.kind == TypeKind::enumeration && target.is_same(*node.right().type));
  if (converts) edits.replace(node.symbol_span, "=", &node);
}

const Operator compound_to_assign{
    .name = "compound-to-assign",
    .summary = "Turns a compound assignment into a plain one",
    .before = "x += y",
    .after = "x = y",
    .hint = "Start from a value that is not empty or zero, or go round more than once.",
    .propose = propose_compound_to_assign,
    .limits = {.avoids_macro_bodies = true}};

// ---- bitwise

/// Takes integers, and flags whose own operators are declared together.
static void propose_bitwise(const Node& node, Edits& edits) {
  if (is_among(node.fold_symbol, {"&", "^"})) swap_fold_operator(node, "|", edits);
  if (is_among(node.fold_symbol, {"|", "^"})) swap_fold_operator(node, "&", edits);
  if (!node.is_binary({"&", "|", "^"}) || (has_dependent_operand(node) && !is_number(node.right()))) return;
  for (const std::string symbol : {"|", "&"})
    if (symbol != node.symbol && accepts_operator(node, symbol)) edits.swap_keeping_groups(node, symbol);
}

const Operator bitwise{
    .name = "bitwise",
    .summary = "Swaps & with |, and turns ^ into each",
    .before = "a & b",
    .after = "a | b",
    .hint = "Use operands that share some bits and differ in others, and check the exact result.",
    .propose = propose_bitwise};

// ---- shift

/// Declines streams and, in a template, any operand that may be a stream.
static void propose_shift(const Node& node, Edits& edits) {
  if (!node.is_binary({"<<", ">>"}) || (!is_number(node.left()) && node.left().type->name != "std::bitset"))
    return;
  edits.replace(node.symbol_span, node.symbol == "<<" ? ">>" : "<<", &node);
}

const Operator shift{.name = "shift",
                     .summary = "Swaps << with >> on numbers",
                     .before = "bits << n",
                     .after = "bits >> n",
                     .hint = "Shift a value other than 0 by more than 0, and check the exact result.",
                     .propose = propose_shift};

// ---- increment

/// Declines forward-only iterators. In a template, they are recognised by the name of their type.
static void propose_increment(const Node& node, Edits& edits) {
  if (!is_increment(node)) return;
  const std::string symbol = node.symbol == "++" ? "--" : "++";
  const Type& type = *node.left().type;
  if (type.kind == TypeKind::boolean || !accepts_operator(node, symbol)) return;
  if (type.kind == TypeKind::dependent)
    for (const char* category : {"Input", "Output", "Forward"})
      if (contains(type.spelling, category)) return;
  edits.swap_operator(node, symbol);
}

const Operator increment{.name = "increment",
                         .set = OperatorSet::light,
                         .summary = "Swaps ++ with --",
                         .before = "++i",
                         .after = "--i",
                         .hint = "Check the count or position after this step.",
                         .propose = propose_increment};

// ---- increment-order

/// For a class, changes only the postfix form: every class that has it also has the prefix form.
static void propose_increment_order(const Node& node, Edits& edits) {
  if (!is_increment(node) || is_unused(node) || has_dependent_operand(node)) return;
  const Node& operand = node.left();
  if (node.kind == NodeKind::prefix) {
    if (is_built_in(node) && is_copied(node))
      edits.replace(node, Code{code_of(operand).binding(Precedence::postfix) + node.symbol});
    return;
  }
  const bool is_dereferenced = node.parent->kind == NodeKind::prefix && node.parent->symbol == "*";
  if (is_dereferenced ? node.type->is_same(*operand.type) && node.type->is_copyable : is_copied(node))
    edits.replace(node, prefixed(node.symbol, operand));
}

const Operator increment_order{
    .name = "increment-order",
    .summary = "Swaps i++ with ++i where the value is used",
    .before = "a[i++]",
    .after = "a[++i]",
    .hint = "Check the value that this expression gives, not only the variable afterwards.",
    .propose = propose_increment_order,
    .limits = {.avoids_macro_bodies = true}};

// ---- unary-removal

/// Where the operator also promotes its operand or makes it an rvalue, a `+` takes its place. Declines `-0`.
static void propose_unary_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::prefix || (node.symbol != "-" && node.symbol != "~")) return;
  const Node& operand = node.left();
  if (!is_built_in(node) || (node.symbol == "-" && is_zero(operand))) return;
  const bool stands_alone = operand.type->is_same(*node.type) && (operand.is_constant || is_read(node));
  edits.replace(node.symbol_span, stands_alone ? "" : "+", &node);
}

const Operator unary_removal{.name = "unary-removal",
                             .summary = "Removes a minus sign or a complement",
                             .before = "-x",
                             .after = "x",
                             .hint =
                                 "Use an operand other than 0, and check the sign or the bits of the result.",
                             .propose = propose_unary_removal,
                             .limits = {.avoids_real_edits = true}};

// ---- unary-insertion

/// Declines types that the operator would widen.
static void propose_unary_insertion(const Node& node, Edits& edits) {
  if ((node.kind != NodeKind::name && node.kind != NodeKind::member) || node.is_constant || !is_copied(node))
    return;
  const Type& type = *node.type;
  if (type.kind == TypeKind::boolean) edits.replace(node, prefixed("!", node));
  const std::optional<Code> literal = number_of_type(0, type);
  if (!literal || literal->precedence != Precedence::postfix) return;
  if (type.kind != TypeKind::unsigned_integer && !is_used_as_bool(node))
    edits.replace(node, prefixed("-", node));
  if (type.is_integer()) edits.replace(node, prefixed("~", node));
}

const Operator unary_insertion{.name = "unary-insertion",
                               .set = OperatorSet::named,
                               .summary = "Puts -, ~ or ! before a variable that is read",
                               .before = "x",
                               .after = "-x",
                               .hint = "Test with a value other than 0 here, and check the exact result.",
                               .propose = propose_unary_insertion,
                               .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
