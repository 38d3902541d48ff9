#include "engine/mutants/operators/type_values.hpp"

#include "engine/mutants/operators/expressions.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cmutate {
namespace {

std::vector<TypeValue> string_values() {
  return {{.text = "\"\"", .is_empty = true}, {.text = "\"mutated\""}};
}

std::vector<TypeValue> enumerator_values(const Type& type) {
  constexpr std::size_t most = 3;
  std::vector<TypeValue> values;
  for (const Enumerator& enumerator : type.enumerators) {
    const bool is_new = std::ranges::count(values, std::optional(enumerator.value), &TypeValue::number) == 0;
    if (is_new && values.size() < most) values.push_back({enumerator.name, enumerator.value});
  }
  return values;
}

/// The values for an element in braces, which must not be a list itself nor be mistaken for a pointer or a
/// size.
std::vector<TypeValue> member_values(const Type& type, const Dialect& dialect) {
  const bool is_simple = type.is_arithmetic() || type.kind == TypeKind::enumeration || type.is_string();
  return is_simple ? values_of(type, dialect) : std::vector<TypeValue>();
}

/// The simplest value that is not empty.
std::optional<std::string> filled_value(const Type& type, const Dialect& dialect) {
  const std::vector<TypeValue> values = member_values(type, dialect);
  const auto found = std::ranges::find(values, false, &TypeValue::is_empty);
  return found == values.end() ? std::nullopt : std::optional(found->text);
}

std::vector<TypeValue> wrapper_values(const Type& type, const Dialect& dialect) {
  std::vector<TypeValue> values;
  if (type.name == "std::optional") values.push_back({.text = "std::nullopt", .is_empty = true});
  for (const TypeValue& inner : member_values(*type.element, dialect)) values.push_back({inner.text});
  return values;
}

std::optional<std::string> one_element(const Type& type, const Dialect& dialect) {
  if (!type.allocates || type.arguments.empty()) return std::nullopt;
  std::optional<std::string> first = filled_value(*type.arguments[0], dialect);
  if (!first || !type.name.ends_with("map")) return first;
  const std::optional<std::string> mapped = filled_value(*type.arguments.at(1), dialect);
  return mapped ? std::optional(fmt::format("{{{}, {}}}", *first, *mapped)) : std::nullopt;
}

/// Adds one value for each member, with that member filled and the others empty.
void add_tuple_values(std::vector<TypeValue>& values, const Type& type, const Dialect& dialect) {
  std::vector<std::string> plain;
  for (const Type* member : type.arguments) {
    const std::vector<TypeValue> own = member_values(*member, dialect);
    if (own.empty()) return;
    const auto empty = std::ranges::find(own, true, &TypeValue::is_empty);
    plain.push_back((empty == own.end() ? own.back() : *empty).text);
  }
  for (std::size_t varied = 0; varied < plain.size(); ++varied) {
    std::vector<std::string> members = plain;
    members[varied] = filled_value(*type.arguments[varied], dialect).value();
    values.push_back({"{" + join(members, ", ") + "}"});
  }
}

std::vector<TypeValue> record_values(const Type& type, const Dialect& dialect) {
  if (!dialect.is_cxx) return {{.text = "(" + type.spelling + "){0}", .is_empty = true}};
  if (type.is_string() && type.element != nullptr && type.element->name == "char") return string_values();
  if (type.name == "std::unique_ptr" || type.name == "std::shared_ptr")
    return {{.text = "nullptr", .is_empty = true}};
  if (type.name == "std::optional" || type.name == "std::expected") return wrapper_values(type, dialect);
  if (!type.has_empty_value || !dialect.is_cxx_since(2011)) return {};
  std::vector<TypeValue> values = {{.text = "{}", .is_empty = true}};
  if (type.name == "std::pair" || type.name == "std::tuple") add_tuple_values(values, type, dialect);
  if (const auto element = type.is_string() ? std::nullopt : one_element(type, dialect))
    values.push_back({"{" + *element + "}"});
  return values;
}

bool is_plainly_empty(const Node& expression) {
  const Node& node = without_parentheses(expression);
  switch (node.kind) {
  case NodeKind::string_literal:
    return node.text() == "\"\"";
  case NodeKind::cast:
  case NodeKind::construction:
  case NodeKind::initializer_list:
    return std::ranges::all_of(node.children, [](const Node* part) { return is_plainly_empty(*part); });
  case NodeKind::name:
    return node.entity != nullptr && node.entity->qualified_name == "std::nullopt";
  default:
    return node.kind == NodeKind::null_literal;
  }
}

} // namespace

std::vector<TypeValue> values_of(const Type& type, const Dialect& dialect) {
  if (type.is_reference) return {};
  switch (type.kind) {
  case TypeKind::boolean:
    return {{truth_literal(true, dialect), 1}, {truth_literal(false, dialect), 0, true}};
  case TypeKind::signed_integer:
    return {{"0", 0, true}, {"1", 1}, {"-1"}};
  case TypeKind::unsigned_integer:
    return {{"0", 0, true}, {"1", 1}};
  case TypeKind::floating:
    return {{.text = "0.0", .is_empty = true}, {"1.0"}, {"-1.0"}};
  case TypeKind::enumeration:
    return enumerator_values(type);
  case TypeKind::pointer:
    if (type.element != nullptr && type.element->name == "char" && type.element->is_const)
      return string_values();
    return {{null_literal(dialect), 0, true}};
  case TypeKind::record:
    return record_values(type, dialect);
  default:
    return {};
  }
}

std::vector<TypeValue> other_values(const Node& expression, const Type& type, const Dialect& dialect) {
  constexpr std::size_t most_enumerators = 2;
  std::vector<TypeValue> values = values_of(type, dialect);
  std::erase_if(values, [&](const TypeValue& value) { return is_value(expression, value); });
  if (type.kind == TypeKind::enumeration && values.size() > most_enumerators) values.resize(most_enumerators);
  return values;
}

std::optional<Code> number_of_type(int number, const Type& type) {
  static const std::map<std::string_view, std::string_view> suffixes = {
      {"int", ""},           {"unsigned int", "U"},         {"long", "L"},    {"unsigned long", "UL"},
      {"long long", "LL"},   {"unsigned long long", "ULL"}, {"float", ".0F"}, {"double", ".0"},
      {"long double", ".0L"}};
  if (const auto suffix = suffixes.find(type.name); suffix != suffixes.end())
    return Code{fmt::format("{}{}", number, suffix->second)};
  if (!type.is_integer()) return std::nullopt;
  return Code{fmt::format("({}){}", type.name, number), Precedence::prefix};
}

std::optional<Code> number_for(const Node& expression, int number) {
  if (expression.type->is_integer() && (is_converted_anyway(expression) || is_used_as_bool(expression)))
    return Code{std::to_string(number)};
  return number_of_type(number, *expression.type);
}

std::string empty_value_text(const Node& value, const Type& type, std::string_view object) {
  const Type& given = *value.type;
  if (type.is_reference) return {};
  if (type.is_arithmetic()) return given.is_arithmetic() ? "0" : "";
  const bool is_address = given.kind == TypeKind::pointer || value.decayed_type != nullptr;
  if (type.kind == TypeKind::pointer) return is_address ? "0" : "";
  // The switch moves the object once more, which must not be observable.
  const bool moves_unseen = type.is_plain || (type.is_standard() && !type.is_const);
  if (!given.is_same(type) || !type.has_empty_value || !moves_unseen) return {};
  return fmt::format("__decltype({})()", object);
}

bool is_value(const Node& expression, const TypeValue& value) {
  if (expression.text() == value.text) return true;
  if (value.number == 0 && is_zero(expression)) return true;
  if (expression.value &&
      (expression.value == value.number || std::to_string(*expression.value) == value.text))
    return true;
  if (value.text == "0.0") return is_zero(expression) || is_plainly_empty(expression);
  if (expression.kind == NodeKind::float_literal && expression.value)
    return value.text == fmt::format("{}.0", *expression.value);
  // A null `const char*` is no empty string.
  const bool is_null_text = expression.converted_type->kind == TypeKind::pointer && is_zero(expression);
  return value.is_empty && !is_null_text && is_plainly_empty(expression);
}

} // namespace cmutate
