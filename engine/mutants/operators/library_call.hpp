#pragma once

#include "engine/mutants/operators/edits.hpp"

namespace cmutate {

/// A call to the standard library of C or C++, known by its declaration.
struct LibraryCall {
  const Node* node = nullptr;
  /// Without any scope: "find".
  std::string name;
  /// For a member function, the object and its class: "std::vector".
  const Node* receiver = nullptr;
  const Type* owner = nullptr;
  /// Where the function is declared: "", "std", "std::ranges", "std::numeric_limits".
  std::string scope;
  std::vector<const Node*> arguments;
  /// Where the function's name is written.
  Span name_span;

  bool is_named(std::initializer_list<std::string_view> names) const;
  /// Whether the call is to a free function with one of these names.
  bool is_function(std::initializer_list<std::string_view> names) const;
  bool is_member_of(std::initializer_list<std::string_view> classes) const;
  /// The receiver as an object, also if it is written as a pointer.
  Code object() const;
};

/// Empty for any other node, and for a call whose name a macro hides.
std::optional<LibraryCall> library_call(const Node& node);

/// Two names that replace each other. With `one_way`, only `second` replaces `first`.
struct NamePair {
  std::string_view first;
  std::string_view second;
  bool one_way = false;
};

/// Empty if the name has no counterpart among the pairs.
std::string counterpart(std::string_view name, std::initializer_list<NamePair> pairs);

/// Like `counterpart`, for the names of <math.h>, which may end in `f` or `l`.
std::string math_counterpart(std::string_view name, std::initializer_list<NamePair> pairs);

/// Calls another function of the same scope, with a result of the same type. Does nothing for an empty name.
void rename_call(const LibraryCall& call, const std::string& name, Edits& edits);

/// Where a node is an object such as `std::less<>()` that is passed to an algorithm, swaps its class.
void swap_function_object(const Node& node, std::initializer_list<NamePair> pairs, Edits& edits);

} // namespace cmutate
