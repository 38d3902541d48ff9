#include "engine/mutants/operators/library/library.hpp"

namespace cmutate::operators {
namespace {

std::string character_counterpart(std::string_view name) {
  return counterpart(name, {{"toupper", "tolower"},
                            {"isupper", "islower"},
                            {"strchr", "strrchr"},
                            {"towupper", "towlower"},
                            {"iswupper", "iswlower"}});
}

/// In C, the functions of <ctype.h> may be macros.
void propose_std_string(const Node& node, Edits& edits) {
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

} // namespace

const Operator std_string{.name = "std-string",
                          .set = OperatorSet::full,
                          .summary = "Swaps the start of a string with its end, or upper case with lower",
                          .before = "name.starts_with(prefix)",
                          .after = "name.ends_with(prefix)",
                          .hint = "Test with values for which the two functions give different results.",
                          .propose = propose_std_string,
                          .limits = {.avoids_macro_bodies = true, .sees_system_macros = true}};

} // namespace cmutate::operators
