#include "engine/mutants/operators/library/library.hpp"
#include "engine/mutants/operators/purity.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

bool is_never_zero(const Node& length) {
  const Node& bare = without_parentheses(length);
  if (bare.value) return *bare.value > 0;
  return bare.is_binary({"+"}) && (is_never_zero(bare.left()) || is_never_zero(bare.right()));
}

/// A length that may be 0 must stay so, and not wrap round. That takes a second look at it.
void propose_c_memory_length(const Node& node, Edits& edits) {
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

} // namespace

const Operator c_memory_length{.name = "c-memory-length",
                               .set = OperatorSet::full,
                               .summary = "Copies, fills or compares one byte less",
                               .before = "memcpy(to, from, n)",
                               .after = "memcpy(to, from, n - 1)",
                               .hint = "Test a case in which the last byte matters.",
                               .propose = propose_c_memory_length,
                               .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
