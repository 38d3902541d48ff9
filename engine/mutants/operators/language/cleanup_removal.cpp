#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/results.hpp"
#include "engine/support/text.hpp"

namespace cmutate::operators {
namespace {

bool mentions_any(std::string_view name, std::initializer_list<std::string_view> words) {
  const std::string lower = to_lower(name);
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// Whether a lambda is kept in a variable whose type says that it runs at the end of the scope.
bool is_scope_guard(const Node& lambda) {
  const Node* holder = lambda.parent;
  while (holder != nullptr && holder->is_expression()) holder = holder->parent;
  return holder != nullptr && holder->kind == NodeKind::variable &&
         mentions_any(holder->type->name, {"guard", "scope", "final", "defer", "cleanup"});
}

void propose_cleanup_removal(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::goto_statement && is_removable(node) && has_exact_end(node) &&
      mentions_any(node.text(), {"clean", "fail", "err", "out", "done", "end", "exit", "free", "bail"}))
    edits.replace(node, "");
  if (node.kind != NodeKind::block || !has_exact_end(node) || node.children.empty()) return;
  const Node& owner = *node.parent;
  if ((is_function_body(node) && owner.entity->name.starts_with('~')) ||
      (owner.kind == NodeKind::lambda && is_scope_guard(owner)))
    empty_body(node, edits);
}

} // namespace

const Operator cleanup_removal{
    .name = "cleanup-removal",
    .set = OperatorSet::full,
    .summary = "Empties a destructor or scope guard, or drops a goto to the clean-up code",
    .before = "~File() { close(fd_); }",
    .after = "~File() {}",
    .hint =
        "Check that the resource is released, or the failure handled; a leak shows only under a sanitizer.",
    .propose = propose_cleanup_removal,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
