#include "engine/mutants/operators/library_call.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <fmt/core.h>

#include <cstring>

namespace cmutate {
namespace {

/// The last place in the node's text where the name stands as a whole word.
std::optional<Span> span_of_name(const Node& node, std::string_view name) {
  const std::string_view text = node.text();
  for (std::size_t at = text.rfind(name); at != std::string_view::npos && !name.empty();
       at = at == 0 ? std::string_view::npos : text.rfind(name, at - 1)) {
    const std::size_t end = at + name.size();
    if ((at > 0 && is_word_letter(text[at - 1])) || (end < text.size() && is_word_letter(text[end])))
      continue;
    const auto begin = static_cast<std::uint32_t>(node.span->begin + at);
    return Span{begin, begin + static_cast<std::uint32_t>(name.size())};
  }
  return std::nullopt;
}

std::string last_word_of(std::string_view text) {
  std::size_t begin = text.size();
  while (begin > 0 && is_word_letter(text[begin - 1])) --begin;
  return std::string(text.substr(begin));
}

bool describe_member(LibraryCall& call, const Node& callee) {
  const Type* type = call.receiver->type;
  call.owner = type->kind == TypeKind::pointer ? type->element : type;
  const Entity* member = call.node->entity;
  // In a template, `std::vector<T>` is known though its members are not.
  if (member == nullptr ? !call.owner->is_standard() : !member->qualified_name.starts_with("std::"))
    return false;
  call.name = member == nullptr ? last_word_of(callee.text()) : member->name;
  return call.receiver->span.has_value();
}

bool describe_free_function(LibraryCall& call, const Node& callee) {
  // The algorithms of `std::ranges` are objects, so the callee's name is used instead of the function called.
  const Entity* named = callee.first_overload != nullptr ? callee.first_overload : callee.entity;
  if (callee.kind != NodeKind::name || named == nullptr || !named->is_system) return false;
  call.name = named->name;
  const std::size_t scope_end = named->qualified_name.rfind("::");
  call.scope = scope_end == std::string::npos ? "" : named->qualified_name.substr(0, scope_end);
  return call.scope.empty() || call.scope == "std" || call.scope.starts_with("std::");
}

bool is_scoped_at(const Node& node, Span name) {
  return trim(node.source.substr(0, name.begin)).ends_with("::");
}

} // namespace

bool LibraryCall::is_named(std::initializer_list<std::string_view> names) const {
  return is_among(name, names);
}

bool LibraryCall::is_function(std::initializer_list<std::string_view> names) const {
  return receiver == nullptr && is_named(names);
}

bool LibraryCall::is_member_of(std::initializer_list<std::string_view> classes) const {
  return owner != nullptr && owner->is_standard() &&
         is_among(owner->name.substr(std::strlen("std::")), classes);
}

Code LibraryCall::object() const {
  if (receiver->type->kind != TypeKind::pointer) return code_of(*receiver);
  // An overloaded `->` has the text of the smart pointer, with the arrow.
  const bool is_arrow = receiver->symbol == "->";
  return prefixed("*", is_arrow ? receiver->left() : *receiver);
}

std::optional<LibraryCall> library_call(const Node& node) {
  if (node.kind != NodeKind::call) return std::nullopt;
  const Node& callee = without_parentheses(node.left());
  LibraryCall call{.node = &node, .receiver = receiver_of(node)};
  if (!callee.span ||
      !(call.receiver != nullptr ? describe_member(call, callee) : describe_free_function(call, callee)))
    return std::nullopt;
  const std::optional<Span> name = span_of_name(callee, call.name);
  call.arguments = arguments_of(node);
  if (!name || !std::ranges::all_of(call.arguments, [](const Node* each) { return each->span.has_value(); }))
    return std::nullopt;
  call.name_span = *name;
  return call;
}

std::string counterpart(std::string_view name, std::initializer_list<NamePair> pairs) {
  for (const NamePair& pair : pairs) {
    if (name == pair.first) return std::string(pair.second);
    if (name == pair.second && !pair.one_way) return std::string(pair.first);
  }
  return {};
}

std::string math_counterpart(std::string_view name, std::initializer_list<NamePair> pairs) {
  std::string other = counterpart(name, pairs);
  if (!other.empty() || (!name.ends_with('f') && !name.ends_with('l'))) return other;
  other = counterpart(name.substr(0, name.size() - 1), pairs);
  return other.empty() ? other : other + name.back();
}

void rename_call(const LibraryCall& call, const std::string& name, Edits& edits) {
  if (name.empty()) return;
  // `using std::min` does not bring in `max`.
  const bool needs_scope = !call.scope.empty() && !is_scoped_at(*call.node, call.name_span);
  edits.replace(call.name_span, needs_scope ? call.scope + "::" + name : name, call.node).hint =
      fmt::format("Test with values for which `{}` and `{}` give different results, and check the outcome.",
                  call.name, name);
}

void swap_function_object(const Node& node, std::initializer_list<NamePair> pairs, Edits& edits) {
  const bool is_made_here = node.kind == NodeKind::construction || node.kind == NodeKind::cast;
  if (!is_made_here || node.role != Role::argument || !node.type->is_standard()) return;
  const std::string name = last_word_of(node.type->name);
  const std::string other = counterpart(name, pairs);
  if (other.empty()) return;
  const std::optional<Span> span = span_of_name(node, name);
  if (!span || !library_call(*node.parent)) return;
  edits.replace(*span, is_scoped_at(node, *span) ? other : "std::" + other, node.parent).hint =
      fmt::format("Test with elements for which `{}` and `{}` give different results, and check the outcome.",
                  name, other);
}

} // namespace cmutate
