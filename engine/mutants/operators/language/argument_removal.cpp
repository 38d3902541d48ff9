#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

/// Declines an argument that is the default, and overloads of the project's own, of which another may be
/// called.
void propose_argument_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::call || node.entity == nullptr) return;
  const Entity& callee = *node.entity;
  const std::vector<const Node*> arguments = arguments_of(node);
  const std::size_t required = callee.parameters.size() - callee.defaults.size();
  if (arguments.size() <= required || arguments.size() > callee.parameters.size()) return;
  if (callee.has_rivals && !callee.is_system) return;
  const Node& last = *arguments.back();
  const std::optional<std::int64_t> usual = callee.defaults[arguments.size() - required - 1];
  if (!last.span || (usual ? last.value == usual : is_zero(last) && !last.type->is_arithmetic())) return;
  const std::optional<Span> before =
      arguments.size() > 1 ? arguments[arguments.size() - 2]->span : Span{0, last.span->begin};
  if (before) edits.replace({before->end, last.span->end}, "", &node);
}

} // namespace

const Operator argument_removal{.name = "argument-removal",
                                .set = OperatorSet::full,
                                .summary = "Drops a last argument that has a default",
                                .before = "text.substr(at, n)",
                                .after = "text.substr(at)",
                                .hint = "Test a case in which this argument acts otherwise than its default.",
                                .propose = propose_argument_removal,
                                .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

} // namespace cmutate::operators
