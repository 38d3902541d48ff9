#include "engine/operators/type_values.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::vector<TypeValue> string_values() {
  return {{.text = "\"\"", .is_empty = true}, {.text = std::string(marker_string)}};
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

std::vector<TypeValue> record_values(const Type& type, const Dialect& dialect) {
  if (!dialect.is_cxx) return {{.text = "(" + type.spelling + "){0}", .is_empty = true}};
  const bool is_string = type.name == "std::basic_string" || type.name == "std::basic_string_view";
  if (is_string && type.element != nullptr && type.element->name == "char") return string_values();
  if (type.name == "std::unique_ptr" || type.name == "std::shared_ptr")
    return {{.text = "nullptr", .is_empty = true}};
  if (type.name == "std::optional") return {{.text = "std::nullopt", .is_empty = true}};
  if (type.has_empty_value && dialect.is_cxx_since(2011)) return {{.text = "{}", .is_empty = true}};
  return {};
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
    return {{dialect.is_cxx_since(2011) ? "nullptr" : "0", 0, true}};
  case TypeKind::record:
    return record_values(type, dialect);
  default:
    return {};
  }
}

bool is_value(const Node& expression, const TypeValue& value) {
  if (expression.text() == value.text) return true;
  if (value.number == 0 && is_zero(expression)) return true;
  if (expression.value &&
      (expression.value == value.number || std::to_string(*expression.value) == value.text))
    return true;
  if (value.text == "0.0") return is_zero(expression) || is_plainly_empty(expression);
  // A null `const char*` is no empty string.
  const bool is_null_text = expression.converted_type->kind == TypeKind::pointer && is_zero(expression);
  return value.is_empty && !is_null_text && is_plainly_empty(expression);
}

} // namespace cmutate
