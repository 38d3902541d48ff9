// Operators that change a literal or an enumerator.

#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

namespace cmutate::operators {

// ---- boolean-literal

/// Declines the end of `do … while (false)`, which is no loop.
static void propose_boolean_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::boolean_literal) return;
  const bool was_true = node.text() == "true";
  if (!was_true && node.role == Role::condition && node.parent->kind == NodeKind::do_loop) return;
  edits.replace(node, was_true ? "false" : "true");
}

const Operator boolean_literal{.name = "boolean-literal",
                               .set = OperatorSet::light,
                               .summary = "Swaps true with false",
                               .before = "true",
                               .after = "false",
                               .hint = "Check something that depends on this value.",
                               .propose = propose_boolean_literal};

// ---- integer-literal

/// In a template, in C's braces and after a conversion, a 0 may well be a null pointer.
static bool may_be_null_pointer(const Node& literal) {
  if (literal.value != 0) return false;
  if (literal.converts_by_call || !literal.converted_type->is_arithmetic()) return true;
  const Node* around = literal.parent;
  while (around != nullptr && around->kind == NodeKind::parentheses) around = around->parent;
  if (around == nullptr) return true;
  if (around->is_binary({"=", "==", "!="}) &&
      (around->left().type->kind == TypeKind::pointer || around->right().type->kind == TypeKind::pointer))
    return true;
  if (around->kind == NodeKind::binary)
    return has_dependent_operand(*around) && !(is_number(around->left()) && is_number(around->right()));
  if (literal.field_type != nullptr) return !literal.field_type->is_arithmetic();
  if (around->kind == NodeKind::initializer_list) return true;
  if (literal.initialises != nullptr) return !literal.initialises->type->is_arithmetic();
  const bool is_unresolved_call = literal.role == Role::argument && around->entity == nullptr;
  const bool takes_its_type = around->kind != NodeKind::call && around->kind != NodeKind::construction &&
                              around->kind != NodeKind::subscript;
  return is_unresolved_call || around->kind == NodeKind::other_expression ||
         (takes_its_type &&
          (around->type->kind == TypeKind::pointer || around->type->kind == TypeKind::dependent));
}

/// The number, spelled in the literal's base and type.
static std::optional<Code> spelled_like(const Node& literal, std::int64_t number) {
  const std::string_view text = literal.text();
  const std::string_view suffix = text.substr(text.find_last_not_of("uUlLzZ") + 1);
  constexpr std::int64_t largest_int = std::numeric_limits<int>::max();
  const bool is_large = *literal.value < 0 || *literal.value > largest_int;
  if (is_large && (number == 0 || number == 1))
    return number_of_type(static_cast<int>(number), *literal.type);
  // Beyond the range of `int`, a literal's value decides its type.
  if (is_large || number > largest_int) return std::nullopt;
  if (number < 0)
    return literal.converted_type->kind == TypeKind::signed_integer
               ? std::optional(Code{fmt::format("{}{}", number, suffix), Precedence::prefix})
               : std::nullopt;
  const bool is_hex = number > 1 && (text.starts_with("0x") || text.starts_with("0X"));
  return Code{is_hex ? fmt::format("0x{:X}{}", number, suffix) : fmt::format("{}{}", number, suffix)};
}

/// Declines null pointers, a zero divisor, and the end of `do … while (0)`. A truth value is only flipped.
static void propose_integer_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::integer_literal || !node.value || node.role == Role::condition ||
      may_be_null_pointer(node))
    return;
  const std::int64_t own = *node.value;
  std::set<std::int64_t> numbers = {0, 1};
  if (own >= 0 && own < std::numeric_limits<std::int64_t>::max()) numbers.insert({own - 1, own + 1});
  if (is_used_as_bool(node) || node.converted_type->kind == TypeKind::boolean) numbers = {own == 0 ? 1 : 0};
  numbers.erase(own);
  if (forbids_zero(node)) numbers.erase(0);
  for (const std::int64_t number : numbers)
    if (const std::optional<Code> code = spelled_like(node, number)) edits.replace(node, *code);
}

const Operator integer_literal{.name = "integer-literal",
                               .summary = "Turns a number into 0, 1, and its two neighbours",
                               .before = "10",
                               .after = "11",
                               .hint = "Check a result that depends on this exact number.",
                               .propose = propose_integer_literal,
                               .limits = {.avoids_real_edits = true}};

// ---- float-literal

static void propose_float_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::float_literal) return;
  const std::string& type = node.type->name;
  if (type != "float" && type != "double" && type != "long double") return;
  const std::string_view suffix = type == "double" ? "" : node.text().substr(node.text().size() - 1);
  for (const int number : {0, 1})
    if (node.value != number) edits.replace(node, fmt::format("{}.0{}", number, suffix));
}

const Operator float_literal{
    .name = "float-literal",
    .summary = "Turns a floating-point number into 0.0 and 1.0",
    .before = "2.5",
    .after = "1.0",
    .hint = "Check a result that depends on this number, with a tolerance that is tight enough.",
    .propose = propose_float_literal,
    .limits = {.avoids_real_edits = true}};

// ---- char-literal

/// Keeps the literal's prefix. Declines a literal of several characters, which is an `int`.
static void propose_char_literal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::char_literal || !node.value || !node.text().ends_with('\'')) return;
  if (edits.dialect().is_cxx && node.type->name == "int") return;
  const std::string_view prefix = node.text().substr(0, node.text().find('\''));
  edits.replace(node, std::string(prefix) + (node.value == 0 ? "'x'" : "'\\0'"));
}

const Operator char_literal{.name = "char-literal",
                            .summary = "Turns a character into the null character, and that into a letter",
                            .before = "'a'",
                            .after = R"('\0')",
                            .hint = "Test with this character in the input, or check for it in the output.",
                            .propose = propose_char_literal,
                            .limits = {.avoids_real_edits = true}};

// ---- enum-constant

/// Declines an enumeration whose members all have one value.
static void propose_enum_constant(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::name || node.entity == nullptr || node.entity->next_enumerator.empty()) return;
  const std::string& name = node.entity->name;
  if (!node.text().ends_with(name)) return;
  const std::string_view scope = node.text().substr(0, node.text().size() - name.size());
  edits.replace(node, std::string(scope) + node.entity->next_enumerator);
}

const Operator enum_constant{.name = "enum-constant",
                             .summary = "Turns an enumerator into the next one",
                             .before = "Color::Red",
                             .after = "Color::Green",
                             .hint = "Check something that depends on which enumerator this is.",
                             .propose = propose_enum_constant,
                             .limits = {.avoids_real_edits = true}};

// ---- string-literal

/// Whether a pointer can replace this string literal. A switch cannot keep the array type, which includes the
/// length.
static bool can_be_pointer(const Node& node, const Dialect& dialect) {
  if (node.decayed_type != nullptr) {
    // Only a literal itself may lose its `const`.
    const Type* target = node.converted_type->element;
    return !dialect.is_cxx || node.converted_type->kind != TypeKind::pointer || target == nullptr ||
           target->is_const;
  }
  if (node.converts_by_call) return node.converted_type->name.starts_with("std::");
  const Node* parent = node.parent;
  if (parent == nullptr) return false;
  switch (parent->kind) {
  case NodeKind::parentheses:
    return can_be_pointer(*parent, dialect);
  case NodeKind::conditional:
    // Arrays of two lengths have only a pointer in common.
    return parent->children[1]->type->spelling != parent->right().type->spelling ||
           can_be_pointer(*parent, dialect);
  case NodeKind::other_expression:
    // `.name = "text"`
    return parent->parent != nullptr && parent->parent->kind == NodeKind::initializer_list &&
           parent->type->kind == TypeKind::void_type && can_be_pointer(*parent, dialect);
  case NodeKind::initializer_list:
    // Braces that call a constructor have no type.
    while (parent->type->kind == TypeKind::void_type && parent->parent != nullptr) parent = parent->parent;
    return !parent->type->contains_char_array;
  case NodeKind::construction:
    return parent->type->name.starts_with("std::") || parent->type->kind == TypeKind::dependent;
  case NodeKind::variable:
  case NodeKind::return_statement:
    return parent->type->kind != TypeKind::array && !parent->type->is_reference && parent->type != &no_type();
  default:
    return false;
  }
}

/// The node to switch for an edit of a string literal: the literal itself or, where it is passed as an array,
/// the call that takes it. Null if the edit needs a rebuild.
static const Node* switched_for_literal(const Node& literal, const Dialect& dialect) {
  if (literal.type->kind != TypeKind::array || can_be_pointer(literal, dialect)) return &literal;
  const Node* parent = literal.parent;
  if (parent != nullptr && parent->kind == NodeKind::construction && parent->parent != nullptr) {
    // Only a temporary object is an expression of its own.
    const Node* around = parent->parent;
    if (around->kind == NodeKind::cast) return around;
    const bool is_temporary = parent->role == Role::argument || around->kind == NodeKind::return_statement;
    return is_temporary && parent->text().ends_with(')') ? parent : nullptr;
  }
  const bool is_passed =
      parent != nullptr && (parent->kind == NodeKind::call || parent->kind == NodeKind::binary ||
                            parent->kind == NodeKind::subscript || parent->kind == NodeKind::cast);
  return is_passed ? parent : nullptr;
}

static bool is_format_string(const Node& literal) {
  if (literal.converted_type->name.ends_with("format_string")) return true;
  const Node* call = literal.parent;
  if (literal.role != Role::argument || call->entity == nullptr) return false;
  const Entity& callee = *call->entity;
  if (callee.qualified_name.starts_with("fmt::")) return contains(literal.text(), "{");
  // The callee is the first child, so this is the last argument before the `...`.
  const std::size_t last_named = callee.parameters.size();
  return callee.is_variadic && last_named < call->children.size() && call->children[last_named] == &literal &&
         contains(literal.text(), "%");
}

/// Keeps the literal's prefix and suffix. Declines format strings, whose arguments would be left over.
static void propose_string_literal(const Node& node, Edits& edits) {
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

const Operator string_literal{.name = "string-literal",
                              .set = OperatorSet::light,
                              .summary = "Empties a string, or fills an empty one",
                              .before = R"("abc")",
                              .after = R"("")",
                              .hint =
                                  "Check the exact text that this string ends up in, or is compared with.",
                              .propose = propose_string_literal};

// ---- regex

static bool is_pattern(const Node& literal) {
  if (literal.converted_type->name == "std::basic_regex") return true;
  const Node& taker = *literal.parent;
  if (taker.kind == NodeKind::construction) return taker.type->name == "std::basic_regex";
  return literal.role == Role::argument && taker.entity != nullptr && taker.entity->is_system &&
         taker.entity->name == "regcomp";
}

/// Every pattern that differs from `pattern` in one place. `backslash` is how the literal spells a backslash.
static std::vector<std::string> variants_of(std::string_view pattern, std::string_view backslash) {
  std::vector<std::string> variants;
  const auto change = [&](std::size_t at, std::string_view text) {
    variants.push_back(std::string(pattern).replace(at, 1, text));
  };
  bool is_in_set = false;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char sign = pattern[at];
    if (pattern.substr(at).starts_with(backslash) && at + backslash.size() < pattern.size()) {
      at += backslash.size();
      if (const std::size_t kind = std::string_view("dswDSW").find(pattern[at]);
          kind != std::string_view::npos)
        change(at, std::string_view("DSWdsw").substr(kind, 1));
      if (pattern[at] == '\\') at += backslash.size() - 1;
    } else if (sign == '[' || sign == ']') {
      is_in_set = sign == '[';
    } else if (!is_in_set && (sign == '^' || sign == '$' || sign == '+')) {
      change(at, sign == '+' ? "*" : "");
    }
  }
  // This pattern matches nothing, since no character can come before the start.
  variants.emplace_back("x^");
  return variants;
}

/// Takes a literal of one piece that is given to `std::regex` or `regcomp`.
static void propose_regex(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::string_literal || !is_pattern(node)) return;
  const std::string_view text = node.text();
  const std::size_t quote = text.find('"');
  const bool is_raw = text.substr(0, quote).ends_with('R');
  if (is_raw && edits.options().skip_raw_strings) return;
  const std::size_t begin = (is_raw ? text.find('(') : quote) + 1;
  const std::size_t end = text.rfind(is_raw ? ')' : '"');
  const std::string_view pattern = text.substr(begin, end - begin);
  if (contains(pattern, "\"") && contains(pattern, "\n")) return;
  for (const std::string& variant : variants_of(pattern, is_raw ? "\\" : "\\\\"))
    edits.replace(*node.span, std::string(text).replace(begin, pattern.size(), variant),
                  switched_for_literal(node, edits.dialect()));
}

const Operator regex{
    .name = "regex",
    .summary =
        "Drops an anchor of a regular expression, loosens it, negates a class, or makes it match nothing",
    .before = R"("^a+$")",
    .after = R"("a+$")",
    .hint = "Test with text that nearly matches, and with text that only just does.",
    .propose = propose_regex,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
