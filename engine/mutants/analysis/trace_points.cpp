#include "engine/mutants/analysis/collector.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

using ChangeKind = ValueChange::Kind;

constexpr std::size_t longest_copied_operands = 200;
constexpr std::size_t most_named_enumerators = 64;

bool is_literal(const Node& node) {
  return node.kind >= NodeKind::integer_literal && node.kind <= NodeKind::boolean_literal;
}

bool are_opposite(std::string_view one, std::string_view other) {
  const std::string pair = std::string(std::min(one, other)).append(" ").append(std::max(one, other));
  return is_among(pair, {"!= ==", "< >=", "<= >"});
}

ChangeKind kind_of_swap(const Node& node, const std::string& symbol) {
  if (node.is_binary({"&&", "||"})) return ChangeKind::logical;
  // NaN is neither less than a number, nor at least that.
  const bool may_be_unordered =
      node.left().converted_type->kind == TypeKind::floating && !node.is_binary({"==", "!="});
  if (is_comparison(node))
    return are_opposite(node.symbol, symbol) && !may_be_unordered ? ChangeKind::negation
                                                                  : ChangeKind::comparison;
  if (!node.is_binary({"+", "-", "*", "/", "%"})) return ChangeKind::other;
  const bool moves_pointer = node.type->kind == TypeKind::pointer && node.right().value.value_or(0) != 0;
  return moves_pointer ? ChangeKind::always : ChangeKind::arithmetic;
}

ChangeKind kind_of_change(const Edit& edit, const Node& node) {
  const Node& edited = innermost_around(node, edit.span);
  if (!edit.new_operator.empty() && node.kind == NodeKind::binary)
    return kind_of_swap(node, edit.new_operator);
  if (node.kind == NodeKind::return_statement && !node.children.empty() && node.left().span == edit.span)
    return ChangeKind::constant_result;
  if (is_used_as_bool(node) && node.span == edit.span &&
      is_among(edit.replacement, {"true", "false", "1", "0"}))
    return ChangeKind::constant_condition;
  if (node.kind == NodeKind::call && node.span == edit.span && edit.replacement.empty())
    return ChangeKind::removed_call;
  const bool negates =
      (node.symbol == "!" && edit.span == node.symbol_span) || edit.replacement == "!" + parenthesised(node);
  if (negates) return ChangeKind::negation;
  const bool steps_back = is_increment(node) && is_among(edit.replacement, {"++", "--"});
  return steps_back || (is_literal(edited) && &edited == &node) ? ChangeKind::always : ChangeKind::other;
}

/// Whether a later operand of `&&` or `||` can make up for another value of the node.
bool has_later_clause(const Node& node) {
  for (const Node* part = &node; part->parent != nullptr && part->role != Role::condition;
       part = part->parent) {
    if (part->parent->is_binary({"&&", "||"}) && part == &part->parent->left()) return true;
    if (!is_used_as_bool(*part->parent)) break;
  }
  return false;
}

ValueChange value_change_of(const Edit& edit, const Node& node) {
  if (!node.span) return {};
  ValueChange change{.kind = kind_of_change(edit, node), .expression = *node.span};
  change.has_exact_probe = change.kind != ChangeKind::other;
  if (change.kind == ChangeKind::constant_condition) {
    change.number = is_among(edit.replacement, {"true", "1"});
    change.has_exact_probe = !has_later_clause(node);
  }
  if (change.kind == ChangeKind::always && is_literal(node)) change.to = edit.replacement;
  if (change.kind == ChangeKind::constant_result) {
    change.expression = edit.span;
    change.to = edit.replacement;
    change.number = edit.traced_result;
    // The probe sees the value before it is converted to the function's result.
    change.has_exact_probe = node.type->kind == TypeKind::boolean || node.left().type->is_same(*node.type);
    if (node.left().is_constant || is_literal(node.left())) change.from = node.left().text();
  }
  if (change.kind < ChangeKind::comparison || change.kind > ChangeKind::logical) return change;
  if (!node.left().span || !node.right().span) return {};
  change.left = *node.left().span;
  change.right = *node.right().span;
  change.from = node.symbol;
  change.to = edit.new_operator;
  if (change.kind == ChangeKind::logical)
    change.has_exact_probe = is_speculatable(node.right()) && !has_later_clause(node);
  return change;
}

bool can_wrap(const Node& node) {
  const ParsedNode& own = parsed(node);
  return own.span && own.context == Context::run_time && !own.may_be_constant &&
         !own.is_in_macro_argument() && !own.file->tokens().holds_directive(own.range);
}

/// Empty for anything but a number of at most 64 bits.
std::optional<ValueKind> number_kind(const Type& type) {
  if (contains(type.name, "128") || contains(type.name, "BitInt") || type.name == "long double")
    return std::nullopt;
  if (type.kind == TypeKind::floating) return ValueKind::floating;
  if (type.kind == TypeKind::unsigned_integer) return ValueKind::unsigned_integer;
  return type.is_integer() ? std::optional(ValueKind::signed_integer) : std::nullopt;
}

/// Only there can a statement stand within an expression.
bool is_in_body(const Node& node) {
  const Node* around = &node;
  while (around != nullptr && !around->is_statement()) around = around->parent;
  return around != nullptr;
}

std::optional<TracePoint> operands_point(const Node& node) {
  const Type& type = *node.left().converted_type;
  const std::optional<ValueKind> kind = number_kind(type);
  if (!kind || !is_built_in(node) || node.is_constant || type.name != node.right().converted_type->name ||
      node.text().size() > longest_copied_operands || !on_one_line(node.text()) || !can_wrap(node))
    return std::nullopt;
  if (is_repeatable(node)) return TracePoint{TracePoint::Form::operands, node.span.value(), *kind, type.name};
  const bool passes_left = is_speculatable(node.right());
  const Node& passed = passes_left ? node.left() : node.right();
  if (*kind == ValueKind::floating || !passed.type->is_integer() || !can_wrap(passed) ||
      makes_temporary(passed) || parsed(node).runs_elsewhere || !is_in_body(node) ||
      !(passes_left || is_speculatable(node.left())))
    return std::nullopt;
  // The other operand is read once more, and must still have its value then.
  const Node& other = passes_left ? node.right() : node.left();
  if (!other.is_constant && any_node(passed, [](const Node& part) {
        return is_assignment(part) || is_increment(part) || part.symbol == "&";
      }))
    return std::nullopt;
  return TracePoint{passes_left ? TracePoint::Form::left_operand : TracePoint::Form::right_operand,
                    passed.span.value(), *kind, type.name};
}

/// The whole condition that the node is a part of.
std::optional<TracePoint> truth_point(const Node& node) {
  if (!is_used_as_bool(node)) return std::nullopt;
  const Node* condition = &node;
  while (condition->role != Role::condition && condition->parent != nullptr &&
         is_used_as_bool(*condition->parent))
    condition = condition->parent;
  const bool gives_its_value = condition->parent != nullptr &&
                               condition->parent->kind == NodeKind::conditional &&
                               condition->parent->children.size() < 3;
  if (condition->role != Role::condition || gives_its_value || condition->is_constant ||
      condition->type->kind == TypeKind::other || parsed(*condition).file != parsed(node).file ||
      !can_wrap(*condition))
    return std::nullopt;
  return TracePoint{.region = condition->span.value()};
}

bool is_char_string(const Type& type) {
  return type.name == "std::basic_string" && type.element != nullptr && type.element->name == "char" &&
         !contains(type.spelling, "pmr") && !contains(type.spelling, "basic_string");
}

std::optional<ValueKind> result_kind(const Type& type) {
  if (type.is_reference || type.is_deduced) return std::nullopt;
  if (type.kind == TypeKind::boolean) return ValueKind::truth;
  if (type.kind == TypeKind::enumeration) return ValueKind::signed_integer;
  if (is_char_string(type)) return ValueKind::text;
  if (type.kind != TypeKind::pointer) return number_kind(type);
  // The address of an overloaded function has no type of its own.
  if (type.element == nullptr || type.element->kind == TypeKind::other ||
      type.element->kind == TypeKind::dependent)
    return std::nullopt;
  return type.element->name == "char" && !type.element->is_volatile ? ValueKind::text : ValueKind::pointer;
}

/// Whether the statement has no attribute, which a block in its place could not take.
bool stands_alone(const ParsedNode& statement) {
  const Tokens& tokens = statement.file->tokens();
  TokenIndex before = statement.range.first - 1;
  while (tokens.directive_around(before).is_valid()) before = tokens.directive_around(before).first - 1;
  return tokens.is(before, {";", "{", "}", ":", "else"}) ||
         (tokens[before] == ")" && tokens.is(tokens.partner(before) - 1, {"if", "while", "for"}));
}

std::optional<TracedResult> traced_result(const ParsedNode& statement, const Type& result,
                                          const MacroContext& within) {
  if (!statement.is_written || statement.children.size() != 1 || !can_wrap(statement) ||
      !statement.left().span || !can_precede(statement, within) || !stands_alone(statement))
    return std::nullopt;
  const Tokens& tokens = statement.file->tokens();
  const ParsedNode& value = parsed(statement.left());
  if (tokens[statement.range.first] != "return" || value.file != statement.file ||
      value.range.first != statement.range.first + 1 || tokens[value.range.last + 1] != ";" ||
      tokens[value.range.first] == "{")
    return std::nullopt;
  using Form = TracedResult::Form;
  const Node& bare = without_parentheses(value);
  TracedResult traced{.keyword = tokens.span(statement.range.first).begin, .value = value.span.value()};
  if (any_node(value, [](const Node& part) { return part.kind == NodeKind::call; })) traced.form = Form::call;
  if (result.kind == TypeKind::record) {
    // A pointer may lead into a temporary object, which would end before the string is made.
    traced.is_string = value.type->is_same(result);
    traced.form = traced.is_string && bare.kind == NodeKind::name ? Form::named_string : Form::kept;
    return traced.is_string || bare.kind == NodeKind::string_literal ? std::optional(traced) : std::nullopt;
  }
  if (result.kind == TypeKind::pointer && is_zero(value)) {
    traced.form = Form::null_pointer;
    return traced;
  }
  const bool is_address = value.type->kind == TypeKind::pointer || value.type->kind == TypeKind::array;
  const bool fits = result.kind == TypeKind::pointer ? is_address : value.type->is_scalar() && !is_address;
  return fits && !value.converts_by_call ? std::optional(traced) : std::nullopt;
}

void gather_results(const Node& node, const Type& type, const MacroContext& within, TracedResults& results) {
  if (node.kind == NodeKind::return_statement)
    if (const auto traced = traced_result(parsed(node), type, within)) results.returns.push_back(*traced);
  for (const Node* child : node.children)
    if (child->is_statement() && parsed(*child).file == parsed(node).file)
      gather_results(*child, type, within, results);
}

} // namespace

void add_tracing(Switch& recipe, const Edit& edit, const ParsedNode& region, const MacroContext& within) {
  if (&region != edit.switched) return;
  const ChangeKind kind = (recipe.value_change = value_change_of(edit, region)).kind;
  const bool is_probed = !recipe.differs.empty() && recipe.value_change.has_exact_probe;
  if (within.macro != nullptr) return;
  if (kind == ChangeKind::comparison || kind == ChangeKind::arithmetic)
    recipe.trace_point = operands_point(region);
  if ((kind == ChangeKind::constant_condition || kind == ChangeKind::logical) && !is_probed)
    recipe.trace_point = truth_point(region);
}

TracedResults traced_results(ParsedNode& function, const MacroContext& within) {
  const Type& type = *function.type;
  const std::optional<ValueKind> kind = result_kind(type);
  if (!kind) return {};
  TracedResults results{.kind = *kind, .type = type.is_integer() ? type.name : ""};
  if (type.enumerators.size() <= most_named_enumerators)
    for (const auto& [name, value] : type.enumerators) results.enumerators.emplace_back(value, name);
  gather_results(function, type, within, results);
  return results;
}

} // namespace cmutate
