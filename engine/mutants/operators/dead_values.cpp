#include "engine/mutants/operators/dead_values.hpp"

#include <span>

namespace cmutate {
namespace {

/// What a piece of code does first with the variable's value.
enum class FirstUse {
  /// On some path nothing, and on none does it read it.
  none,
  /// On every path it is overwritten, or the function ends.
  lost,
  read,
};

class UseFinder {
public:
  explicit UseFinder(const Entity& variable) : variable_(variable) {}

  FirstUse in_sequence(std::span<Node* const> statements) const {
    for (const Node* statement : statements)
      if (const FirstUse use = in(*statement); use != FirstUse::none) return use;
    return FirstUse::none;
  }

private:
  /// A `goto` may lead to any use. The tree lacks the first statement in the head of a `switch` or a
  /// range-based loop, so there the text has to tell.
  bool may_read(const Node& node) const {
    const auto may_hide_use = [&](const Node& part) {
      return (part.kind == NodeKind::switch_statement || part.kind == NodeKind::range_loop) &&
             (!part.is_written || part.text().find(variable_.name) != std::string_view::npos);
    };
    return holds(node, may_hide_use) || holds(node, [&](const Node& part) {
             return part.entity == &variable_ || part.kind == NodeKind::goto_statement;
           });
  }

  FirstUse in_branches(const Node& statement) const {
    const Node* second = statement.child(Role::otherwise);
    for (const Node* part : statement.children)
      if (part->role != Role::body && part != second && may_read(*part)) return FirstUse::read;
    const FirstUse one = in(*statement.child(Role::body));
    const FirstUse other = second == nullptr ? FirstUse::none : in(*second);
    return one == FirstUse::read || other == FirstUse::read ? FirstUse::read : std::min(one, other);
  }

  FirstUse in(const Node& statement) const {
    if (statement.kind == NodeKind::block) return in_sequence(statement.children);
    if (statement.kind == NodeKind::if_statement && statement.child(Role::body) != nullptr)
      return in_branches(statement);
    const bool overwrites = statement.is_binary({"="}) && statement.left().kind == NodeKind::name &&
                            statement.left().entity == &variable_;
    if (may_read(overwrites ? statement.right() : statement)) return FirstUse::read;
    return overwrites || statement.kind == NodeKind::return_statement ? FirstUse::lost : FirstUse::none;
  }

  const Entity& variable_;
};

} // namespace

bool is_first_value_unread(const Node& variable) {
  const Entity* entity = variable.entity;
  const Node* declaration = variable.parent;
  if (entity == nullptr || !entity->is_local || entity->is_static || !variable.type->is_scalar() ||
      variable.type->is_volatile || variable.type->is_const || variable.type->is_reference)
    return false;
  if (declaration == nullptr || declaration->children.size() != 1 || declaration->parent == nullptr ||
      declaration->parent->kind != NodeKind::block)
    return false;
  // An attribute, which a macro may hide, can have the value read at the end of the scope.
  if (!declaration->leading_macro.empty() || declaration->text().find("cleanup") != std::string_view::npos)
    return false;
  // Nor does the tree show what a pragma reads.
  const std::string_view scope = declaration->parent->text();
  if (scope.empty() || scope.find("ragma") != std::string_view::npos) return false;
  const std::vector<Node*>& block = declaration->parent->children;
  return UseFinder(*entity).in_sequence({std::ranges::find(block, declaration) + 1, block.end()}) ==
         FirstUse::lost;
}

} // namespace cmutate
