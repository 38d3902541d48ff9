#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

bool is_all_zero(const Node& node) {
  const bool is_made_of_parts =
      node.kind == NodeKind::initializer_list || node.kind == NodeKind::other_expression;
  return is_zero(node) || (is_made_of_parts && std::ranges::all_of(node.children, [](const Node* part) {
                             return is_all_zero(*part);
                           }));
}

/// Whether the elements decide the variable's type, as in `int a[] = {1}` or `std::vector v{1}`.
bool is_typed_by_elements(const Node& variable, const Node& list) {
  const std::string_view head = Span{variable.span->begin, list.span->begin}.in(list.source);
  const Type& type = *variable.type;
  const bool lacks_arguments = !type.arguments.empty() && head.find('<') == std::string_view::npos &&
                               type.spelling.find('<') != std::string::npos;
  return type.is_deduced || lacks_arguments || head.find("[]") != std::string_view::npos;
}

/// What the braces make, and the node that stands for it: the list, or a constructor that takes it.
const Node& made_by(const Node& list) {
  const Node& parent = *list.parent;
  const bool is_taken =
      parent.kind == NodeKind::construction && parent.children.size() == 1 && parent.text().ends_with('}');
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in their tree
  return is_taken ? parent : list;
}

bool is_passed_safely(const Node& argument) {
  return argument.role == Role::argument && argument.parent->kind == NodeKind::call &&
         argument.parent->entity != nullptr && !argument.parent->entity->has_rivals;
}

/// Takes the outermost list of a container, array or structure. Before C23, an empty list is `{0}`.
void propose_initializer_list(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::initializer_list || !node.text().starts_with('{') || is_all_zero(node)) return;
  const Node& made = made_by(node);
  const Node& user = *made.parent;
  const bool declares = user.kind == NodeKind::variable;
  const Type& type = declares ? *user.type : *made.converted_type;
  if (!type.has_empty_value || type.is_scalar()) return;
  const std::string empty = edits.dialect().is_cxx || edits.dialect().year >= 2023 ? "{}" : "{0}";
  if (declares && user.span && !is_typed_by_elements(user, node)) edits.replace(*node.span, empty, nullptr);
  const bool is_assigned = user.is_binary({"="}) && (type.is_standard() || type.is_plain);
  if (user.kind == NodeKind::return_statement || is_assigned || is_passed_safely(made))
    edits.replace(*node.span, empty, &user);
}

} // namespace

const Operator initializer_list{.name = "initializer-list",
                                .set = OperatorSet::full,
                                .summary = "Empties a list in braces",
                                .before = "{1, 2, 3}",
                                .after = "{}",
                                .hint = "Check something that depends on the elements of this list.",
                                .propose = propose_initializer_list,
                                .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
