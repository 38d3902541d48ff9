// Operators that change a use of the standard library's containers, strings and memory functions.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/expressions.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/library_call.hpp"
#include "engine/mutants/operators/type_values.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- std-empty

static void propose_std_empty(const Node& node, Edits& edits) {
  if (const std::optional<LibraryCall> call = library_call(node); call && call->is_named({"empty"}))
    force_true_and_false(node, edits);
}

const Operator std_empty{.name = "std-empty",
                         .summary = "Makes a container seem always empty, or never",
                         .before = "items.empty()",
                         .after = "true",
                         .hint = "Test with an empty container, and with one that is not.",
                         .propose = propose_std_empty,
                         .limits = {.avoids_real_edits = true}};

// ---- std-size

static void propose_std_size(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_named({"size", "length", "ssize", "strlen", "wcslen"}) || is_unused(node)) return;
  for (const char* change : {" + 1", " - 1"})
    edits.replace(node, Code{std::string(node.text()) + change, Precedence::sum});
}

const Operator std_size{.name = "std-size",
                        .summary = "Makes a size one too large, or one too small",
                        .before = "items.size()",
                        .after = "items.size() + 1",
                        .hint = "Check the last element, and a size at the limit.",
                        .propose = propose_std_size,
                        .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- std-ends

static void swap_member_of_pair(const Node& member, Edits& edits) {
  const Node* object = member.child(Role::operand);
  if (object == nullptr || member.entity == nullptr ||
      !member.entity->qualified_name.starts_with("std::pair::"))
    return;
  const std::string other = counterpart(member.entity->name, {{"first", "second"}});
  const Type& pair = object->type->kind == TypeKind::pointer ? *object->type->element : *object->type;
  const std::vector<const Type*>& types = pair.arguments;
  if (other.empty() || types.size() != 2 || !types[0]->is_same(*types[1]) ||
      types[0]->is_const != types[1]->is_const)
    return;
  const auto length = static_cast<std::uint32_t>(member.entity->name.size());
  if (member.text().ends_with(member.entity->name))
    edits.replace({member.span->end - length, member.span->end}, other, &member);
}

/// Declines a container that lacks the other function, and a pair of two types.
static void propose_std_ends(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::member) swap_member_of_pair(node, edits);
  const std::optional<LibraryCall> call = library_call(node);
  if (!call) return;
  if (call->is_member_of(
          {"vector", "deque", "list", "array", "span", "queue", "basic_string", "basic_string_view"}))
    rename_call(*call, counterpart(call->name, {{"front", "back"}}), edits);
  if (call->is_member_of({"deque", "list"}))
    rename_call(*call,
                counterpart(call->name, {{"push_back", "push_front"},
                                         {"emplace_back", "emplace_front"},
                                         {"pop_back", "pop_front"}}),
                edits);
}

const Operator std_ends{.name = "std-ends",
                        .summary = "Uses the other end of a container or pair",
                        .before = "items.front()",
                        .after = "items.back()",
                        .hint = "Test with two or more different elements, and check their order.",
                        .propose = propose_std_ends,
                        .limits = {.avoids_macro_bodies = true}};

// ---- std-membership

static void propose_std_membership(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver == nullptr || call->arguments.empty()) return;
  if (call->is_named({"contains"})) force_true_and_false(node, edits);
  if (const std::optional<Code> zero = number_for(node, 0); zero && call->is_named({"count"}))
    edits.replace(node, *zero);
  // Only `try_emplace` takes the arguments of a constructor.
  const bool passes_value = call->arguments.size() == 2 && call->owner->arguments.size() > 1 &&
                            (call->name == "insert_or_assign" || call->owner->arguments[1]->is_scalar() ||
                             call->owner->arguments[1]->is_string() ||
                             call->owner->arguments[1]->is_same(*call->arguments[1]->type));
  if (passes_value) rename_call(*call, counterpart(call->name, {{"insert_or_assign", "try_emplace"}}), edits);
}

const Operator std_membership{
    .name = "std-membership",
    .summary = "Fixes the answer to whether a key is there, or changes whether it is overwritten",
    .before = "seen.contains(key)",
    .after = "true",
    .hint = "Test with a key that is there already, and with one that is not.",
    .propose = propose_std_membership,
    .limits = {.avoids_macro_bodies = true}};

// ---- std-checked-access

static bool is_map(const Type& type) {
  return type.name == "std::map" || type.name == "std::unordered_map";
}

static bool has_both_kinds_of_access(const Type& type) {
  return is_map(type) || type.is_string() || type.name == "std::vector" || type.name == "std::deque" ||
         type.name == "std::array";
}

/// A map's `[]` may add an element.
static bool can_subscript(const Type& type) {
  return !is_map(type) || (!type.is_const && type.arguments.size() > 1 && type.arguments[1]->has_empty_value);
}

static void propose_std_checked_access(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::subscript && node.children.size() == 2 &&
      has_both_kinds_of_access(*node.left().type) && node.left().span && node.right().span)
    edits.replace(node, fmt::format("{}.at({})", node.left().text(), node.right().text()));
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver == nullptr) return;
  const Code object = call->object();
  if (call->name == "at" && has_both_kinds_of_access(*call->owner) && can_subscript(*call->owner))
    edits.replace(node,
                  fmt::format("{}[{}]", object.binding(Precedence::postfix), call->arguments.at(0)->text()));
  if (call->name == "value" && call->is_member_of({"optional", "expected"}) &&
      node.type->kind != TypeKind::void_type)
    edits.replace(node, Code{"*" + object.binding(Precedence::prefix), Precedence::prefix});
}

const Operator std_checked_access{.name = "std-checked-access",
                                  .summary = "Swaps checked access with unchecked",
                                  .before = "items.at(i)",
                                  .after = "items[i]",
                                  .hint = "Test with an index or key that is not there.",
                                  .propose = propose_std_checked_access,
                                  .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- std-optional

static void keep_fallback(const Node& call, const Node& fallback, Edits& edits) {
  if (fallback.type->is_same(*call.type))
    promote(fallback, call, edits);
  else if (fallback.kind == NodeKind::string_literal && call.type->name == "std::basic_string" &&
           call.type->element->name == "char")
    edits.replace(call, "std::string" + parenthesised(fallback));
  else if (fallback.type->is_arithmetic() && call.type->is_arithmetic())
    edits.replace(call, fmt::format("static_cast<{}>({})", call.type->name, fallback.text()));
}

static void propose_std_optional(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_member_of({"optional", "expected"})) return;
  if (call->name == "has_value") force_true_and_false(node, edits);
  if (call->name != "value_or" || call->arguments.size() != 1) return;
  keep_fallback(node, *call->arguments[0], edits);
  if (node.type->is_copyable && is_read(node))
    edits.replace({call->name_span.begin, node.span->end}, "value()", &node).hint = "Test without a value.";
}

const Operator std_optional{
    .name = "std-optional",
    .summary = "Fixes whether there is a value, or drops the value or the fallback of value_or",
    .before = "limit.value_or(10)",
    .after = "10",
    .hint = "Test with a value, and without one.",
    .propose = propose_std_optional,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- std-string

static std::string character_counterpart(std::string_view name) {
  return counterpart(name, {{"toupper", "tolower"},
                            {"isupper", "islower"},
                            {"strchr", "strrchr"},
                            {"towupper", "towlower"},
                            {"iswupper", "iswlower"}});
}

/// In C, the functions of <ctype.h> may be macros.
static void propose_std_string(const Node& node, Edits& edits) {
  if (!node.is_written) {
    const std::string other = character_counterpart(node.leading_macro);
    const auto length = static_cast<std::uint32_t>(node.leading_macro.size());
    if (!other.empty() && node.is_expression() && node.parent->span != node.span)
      edits.replace({node.span->begin, node.span->begin + length}, other, &node);
    return;
  }
  const std::optional<LibraryCall> call = library_call(node);
  if (call && call->receiver == nullptr) rename_call(*call, character_counterpart(call->name), edits);
  if (call && call->owner != nullptr && call->owner->is_string())
    rename_call(*call, counterpart(call->name, {{"starts_with", "ends_with"}}), edits);
}

const Operator std_string{.name = "std-string",
                          .summary = "Swaps the start of a string with its end, or upper case with lower",
                          .before = "name.starts_with(prefix)",
                          .after = "name.ends_with(prefix)",
                          .hint = "Test with values for which the two functions give different results.",
                          .propose = propose_std_string,
                          .limits = {.avoids_macro_bodies = true, .sees_system_macros = true}};

// ---- c-memory-length

static bool is_never_zero(const Node& length) {
  const Node& bare = without_parentheses(length);
  if (bare.value) return *bare.value > 0;
  return bare.is_binary({"+"}) && (is_never_zero(bare.left()) || is_never_zero(bare.right()));
}

/// A length of 0 must not wrap round, so a length that may be 0 is evaluated a second time to check.
static void propose_c_memory_length(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_function({"memcpy", "memmove", "memset", "memcmp", "strncmp", "strncpy"}) ||
      call->arguments.size() != 3)
    return;
  const Node& length = *call->arguments[2];
  const std::string text = code_of(length).binding(Precedence::sum);
  if (is_never_zero(length))
    edits.replace(*length.span, text + " - 1", &node);
  else if (is_repeatable(length) && !is_zero(length))
    edits.replace(*length.span, fmt::format("{0} - ({0} > 0)", text), &node);
}

const Operator c_memory_length{.name = "c-memory-length",
                               .summary = "Copies, fills or compares one byte less",
                               .before = "memcpy(to, from, n)",
                               .after = "memcpy(to, from, n - 1)",
                               .hint = "Test a case in which the last byte matters.",
                               .propose = propose_c_memory_length,
                               .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
