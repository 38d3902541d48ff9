// Operators that change a call to one of the standard library's algorithms or mathematical functions.

#include "engine/mutants/operators/common_edits.hpp"
#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/library_call.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- std-min-max

static void propose_std_min_max(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr) return;
  rename_call(*call, counterpart(call->name, {{"min", "max"}, {"min_element", "max_element"}}), edits);
  rename_call(*call, math_counterpart(call->name, {{"fmin", "fmax"}}), edits);
}

const Operator std_min_max{.name = "std-min-max",
                           .summary = "Swaps the smallest with the largest",
                           .before = "std::min(a, b)",
                           .after = "std::max(a, b)",
                           .hint = "Test with values for which the two functions give different results.",
                           .propose = propose_std_min_max};

// ---- std-clamp

static void propose_std_clamp(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_function({"clamp"}) || call->arguments.size() != 3) return;
  const Node& value = *call->arguments[0];
  promote(value, node, edits);
  // Template arguments may be what lets the three differ in type.
  const std::string_view arguments = Span{call->name_span.end, node.left().span->end}.in(node.source);
  const auto keep_limit = [&](std::string_view name, const Node& kept, std::string_view beyond,
                              const Node& dropped) {
    edits
        .replace(node, fmt::format("{}::{}{}({}, {})", call->scope, name,
                                   arguments.starts_with('<') ? arguments : "", value.text(), kept.text()))
        .hint = fmt::format("Test with {} {} {}.", quoted(value), beyond, quoted(dropped));
  };
  keep_limit("max", *call->arguments[1], "above", *call->arguments[2]);
  keep_limit("min", *call->arguments[2], "below", *call->arguments[1]);
}

const Operator std_clamp{.name = "std-clamp",
                         .summary = "Drops one limit of a clamp, or both",
                         .before = "std::clamp(v, low, high)",
                         .after = "std::max(v, low)",
                         .hint = "Test with a value below the lower limit, and with one above the upper.",
                         .propose = propose_std_clamp,
                         .limits = {.avoids_macro_bodies = true}};

// ---- std-quantifier

static void propose_std_quantifier(const Node& node, Edits& edits) {
  if (const std::optional<LibraryCall> call = library_call(node); call && call->receiver == nullptr)
    rename_call(*call, counterpart(call->name, {{"all_of", "any_of"}, {"none_of", "any_of", true}}), edits);
}

const Operator std_quantifier{.name = "std-quantifier",
                              .summary = "Swaps all_of with any_of, and turns none_of into any_of",
                              .before = "std::all_of(a, b, p)",
                              .after = "std::any_of(a, b, p)",
                              .hint = "Test with values for which the two functions give different results.",
                              .propose = propose_std_quantifier};

// ---- std-search

/// `upper_bound` passes its comparator the two values in the opposite order, so their types must be the same.
static bool compares_two_types(const Node* argument) {
  const std::vector<Node*>& parts = argument->children;
  return argument->kind == NodeKind::lambda && parts.size() >= 3 &&
         !parts[parts.size() - 3]->type->is_same(*parts[parts.size() - 2]->type);
}

/// Only strings can be searched from their end.
static void propose_std_search(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call) return;
  if (call->owner != nullptr && call->owner->is_string())
    rename_call(*call,
                counterpart(call->name, {{"find", "rfind"},
                                         {"find_first_of", "find_last_of"},
                                         {"find_first_not_of", "find_last_not_of"}}),
                edits);
  rename_call(*call, counterpart(call->name, {{"find_if", "find_if_not"}}), edits);
  if (std::ranges::none_of(call->arguments, compares_two_types))
    rename_call(*call, counterpart(call->name, {{"lower_bound", "upper_bound"}}), edits);
}

const Operator std_search{.name = "std-search",
                          .summary = "Searches for the opposite, or from the other end",
                          .before = "text.find(c)",
                          .after = "text.rfind(c)",
                          .hint = "Test with values for which the two functions give different results.",
                          .propose = propose_std_search};

// ---- std-filter

static bool is_growing_output(const Node* argument) {
  const std::string& type = argument->type->name;
  return type.ends_with("insert_iterator") || type == "std::ostream_iterator";
}

/// Declines to write more elements than before, unless the output grows to hold them.
static void propose_std_filter(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr) return;
  const bool grows = std::ranges::any_of(call->arguments, is_growing_output);
  rename_call(*call, counterpart(call->name, {{"set_union", "set_intersection", !grows}}), edits);
  if (grows) rename_call(*call, counterpart(call->name, {{"copy_if", "remove_copy_if"}}), edits);
  // Each view has a type of its own, so these take a real edit.
  const std::string view = counterpart(call->name, {{"take", "drop"}, {"take_while", "drop_while"}});
  if (!view.empty() && call->scope.ends_with("views")) edits.replace(call->name_span, view, nullptr);
}

const Operator std_filter{.name = "std-filter",
                          .summary = "Keeps the other elements",
                          .before = "std::copy_if(a, b, out, p)",
                          .after = "std::remove_copy_if(a, b, out, p)",
                          .hint = "Test with values for which the two functions give different results.",
                          .propose = propose_std_filter};

// ---- std-range-bound

static bool only_goes_forward(const LibraryCall& end) {
  const Type& range = end.owner != nullptr ? *end.owner : *end.arguments.at(0)->type;
  return range.kind != TypeKind::array && (!range.is_standard() || range.name == "std::forward_list" ||
                                           range.name.starts_with("std::unordered_"));
}

/// Takes an algorithm whose first two arguments are a `begin()` and an `end()`.
static void propose_std_range_bound(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr || call->arguments.size() < 2 || !edits.dialect().is_cxx_since(2011))
    return;
  const std::optional<LibraryCall> begin = library_call(*call->arguments[0]);
  const std::optional<LibraryCall> end = library_call(*call->arguments[1]);
  if (!begin || !end || !begin->is_named({"begin", "cbegin", "rbegin"}) ||
      !end->is_named({"end", "cend", "rend"}))
    return;
  edits.replace(*begin->node, "std::next" + parenthesised(*begin->node)).hint =
      "Test a case in which the first element matters.";
  if (!only_goes_forward(*end))
    edits.replace(*end->node, "std::prev" + parenthesised(*end->node)).hint =
        "Test a case in which the last element matters.";
}

const Operator std_range_bound{
    .name = "std-range-bound",
    .summary = "Leaves the first or the last element out of an algorithm",
    .before = "std::sort(v.begin(), v.end())",
    .after = "std::sort(std::next(v.begin()), v.end())",
    .hint = "Test a case in which the first element matters, and one in which the last does.",
    .propose = propose_std_range_bound,
    .limits = {.avoids_macro_bodies = true}};

// ---- std-ordering

static void propose_std_ordering(const Node& node, Edits& edits) {
  swap_function_object(node, {{"less", "greater"}}, edits);
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || !call->is_named({"sort", "stable_sort", "reverse"})) return;
  if (is_discarded(node)) edits.replace(node, "");
  rename_call(*call, counterpart(call->name, {{"stable_sort", "sort", true}}), edits);
}

const Operator std_ordering{.name = "std-ordering",
                            .summary = "Reverses an order, drops a sort or reverse, or makes a sort unstable",
                            .before = "std::sort(a, b);",
                            .after = ";",
                            .hint =
                                "Test with elements that are out of order, and check their order afterwards.",
                            .propose = propose_std_ordering};

// ---- std-math

static void propose_std_math(const Node& node, Edits& edits) {
  const std::optional<LibraryCall> call = library_call(node);
  if (!call || call->receiver != nullptr || call->arguments.size() != 1) return;
  rename_call(*call,
              math_counterpart(call->name, {{"floor", "ceil"}, {"round", "trunc", true}, {"sin", "cos"}}),
              edits);
  const Node& value = *call->arguments[0];
  if (call->is_named({"abs", "labs", "llabs", "fabs", "fabsf", "fabsl"}) && can_promote(value, node) &&
      !is_used_as_bool(node))
    edits.replace(node, code_of(value)).hint = fmt::format("Test with {} below zero.", quoted(value));
}

const Operator std_math{.name = "std-math",
                        .summary = "Rounds the other way, drops an absolute value, or swaps sine with cosine",
                        .before = "std::floor(x)",
                        .after = "std::ceil(x)",
                        .hint = "Test with values for which the two functions give different results.",
                        .propose = propose_std_math,
                        .limits = {.avoids_macro_bodies = true}};

// ---- std-functor

/// `std::plus` also joins strings.
static bool works_on_numbers(const Node& object) {
  const Type* operand = object.type->element;
  if (operand == nullptr || object.role != Role::argument) return false;
  const auto is_text = [](const Node& part) { return part.type->is_string(); };
  return operand->is_arithmetic() ||
         (operand->kind == TypeKind::void_type && !any_node(*object.parent, is_text));
}

static void propose_std_functor(const Node& node, Edits& edits) {
  if (works_on_numbers(node))
    swap_function_object(node, {{"plus", "minus"}, {"multiplies", "divides"}}, edits);
  if (const std::optional<LibraryCall> call = library_call(node))
    rename_call(
        *call,
        counterpart(call->name, {{"fetch_add", "fetch_sub"}, {"atomic_fetch_add", "atomic_fetch_sub"}}),
        edits);
}

const Operator std_functor{.name = "std-functor",
                           .summary = "Swaps the arithmetic of a function object or an atomic update",
                           .before = "std::plus<>()",
                           .after = "std::minus<>()",
                           .hint = "Use values other than 0 and 1, and check the exact result.",
                           .propose = propose_std_functor};

} // namespace cmutate::operators
