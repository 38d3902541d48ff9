#include "engine/mutants/analysis/facts.hpp"
#include "engine/mutants/analysis/parsed_tree.hpp"

#include <algorithm>

namespace cmutate {
namespace {

void set_all_roles(const ParsedNode& node, Role role) {
  for (Node* child : node.children) child->role = role;
}

/// The token before a node's first, where that is spelled.
std::string_view token_before(const ParsedNode& node) {
  return node.spelled.file == nullptr ? "" : node.spelled.file->tokens()[node.spelled.token() - 1];
}

/// libclang lists template arguments among an expression's operands without marking them, so the tokens
/// decide.
bool seems_template_argument(const ParsedNode& node) {
  if (!node.is_constant || node.spelled.file == nullptr) return false;
  const Tokens& tokens = node.spelled.file->tokens();
  const TokenIndex first = node.spelled.token();
  if (!tokens.is(first - 1, {"<", ","})) return false;
  constexpr TokenIndex farthest = 200;
  for (TokenIndex index = first - 1;
       index != no_token && index != tokens.enclosing(first) && first - index < farthest; --index) {
    if (tokens[index] == "<") return true;
    if (tokens.is(index, {">", ">>"})) {
      // The nearest `<` belongs to this one, unless a `>` follows the node as well.
      TokenIndex next = first;
      while (next < tokens.size() && !tokens.is(next, {">", ">>", ")", "}", "{", ";"}))
        next = tokens.after(next);
      return tokens.is(next, {">", ">>"});
    }
    if (tokens.is(index, {";", ":"})) return false;
    index = std::min(index, tokens.partner(index));
  }
  return false;
}

bool only_gives_type(const ParsedNode& node) {
  if (node.spelled.file == nullptr) return false;
  const Tokens& tokens = node.spelled.file->tokens();
  const TokenIndex first = node.spelled.token();
  // The operand of `typeof` has the parentheses as its own.
  return tokens.is(first - 1, {"typeof", "__typeof__", "__typeof"}) ||
         (tokens[first - 1] == "(" && tokens.is(first - 2, {"decltype", "noexcept", "explicit"}));
}

/// Gives the role to each child, except those that belong to a type: template arguments, designators and
/// `decltype` operands.
void set_roles_outside_types(const ParsedNode& node, Role role) {
  for (Node* child : node.children) {
    if (!child->is_expression()) continue;
    const ParsedNode& part = parsed(child);
    const bool leads = part.spelled == node.spelled;
    const bool is_designator = part.is_constant && token_before(part) == "[" && child != node.children.back();
    if (!leads && only_gives_type(part))
      child->role = Role::unevaluated;
    else
      child->role = !leads && (is_designator || seems_template_argument(part)) ? Role::fixed : role;
  }
}

/// The parts of a statement's head, and whether the compiler evaluates its condition.
struct Head {
  std::vector<TokenRange> parts;
  bool is_constexpr = false;
};

Head head_of(const ParsedNode& node) {
  if (node.spelled.file == nullptr) return {};
  const Tokens& tokens = node.spelled.file->tokens();
  TokenIndex opening = node.spelled.token() + 1;
  // A macro in the place of `constexpr` stands for it in some dialect.
  const bool is_constexpr = tokens.is_word(opening);
  if (is_constexpr) ++opening;
  return {tokens[opening] == "(" ? tokens.pieces(opening, ";") : std::vector<TokenRange>(), is_constexpr};
}

/// Gives the roles in order to the children, skipping a variable that the condition declares.
void set_roles_in_order(const ParsedNode& node, const std::vector<Role>& roles) {
  std::size_t next = 0;
  for (Node* child : node.children) {
    if (child->kind == NodeKind::variable)
      child->role = Role::initializer;
    else if (next < roles.size())
      child->role = roles[next++];
  }
}

void assign_if_roles(const ParsedNode& node) {
  const Head head = head_of(node);
  std::vector<Role> roles = {Role::body, Role::otherwise};
  // `if consteval` has no condition.
  if (!head.parts.empty() || !head.is_constexpr) roles.insert(roles.begin(), Role::condition);
  if (head.parts.size() == 2) roles.insert(roles.begin(), Role::step);
  set_roles_in_order(node, roles);
  for (Node* child : node.children)
    if (head.is_constexpr && child->role == Role::condition) child->context = Context::compile_time;
}

void assign_for_roles(const ParsedNode& node) {
  const Head head = head_of(node);
  std::vector<Role> roles;
  for (std::size_t part = 0; part < head.parts.size(); ++part)
    if (head.parts[part].is_valid()) roles.push_back(part == 1 ? Role::condition : Role::step);
  const auto variables =
      static_cast<std::size_t>(std::ranges::count(node.children, NodeKind::variable, &Node::kind));
  if (head.parts.size() == 3 && roles.size() + variables + 1 == node.children.size())
    set_roles_in_order(node, roles);
  node.children.back()->role = Role::body;
}

bool is_field_initializer(const ParsedNode& field, const ParsedNode& last) {
  if (last.spelled.file == nullptr) return false;
  const Tokens& tokens = last.spelled.file->tokens();
  const TokenIndex first = last.spelled.token();
  return tokens[first - 1] == "=" || tokens[first] == "{" || tokens[first] == field.entity->name;
}

void assign_variable_roles(const ParsedNode& node) {
  const bool has_open_bound =
      clang_getCanonicalType(clang_getCursorType(node.cursor)).kind == CXType_VariableArray;
  for (Node* child : node.children) {
    if (!child->is_expression()) continue;
    child->role = has_open_bound && !child->is_constant ? Role::operand : Role::fixed;
    if (only_gives_type(parsed(child))) child->role = Role::unevaluated;
  }
  ParsedNode& last = parsed(node.children.back());
  if (!last.is_expression() || node.entity == nullptr) return;
  const bool initializes = node.entity->kind == EntityKind::enumerator ||
                           (node.entity->kind == EntityKind::field
                                ? is_field_initializer(node, last)
                                : clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(node.cursor)) == 0);
  if (initializes) last.role = Role::initializer;
}

void assign_function_roles(const ParsedNode& node) {
  if (is_constructor(node.cursor))
    set_roles_outside_types(node, Role::initializer);
  else
    for (Node* child : node.children)
      if (child->is_expression()) child->role = Role::unevaluated;
  if (node.children.back()->is_statement()) node.children.back()->role = Role::body;
}

void assign_generic_selection_roles(const ParsedNode& node) {
  for (Node* child : node.children)
    child->role = child->type->name == node.type->name ? Role::operand : Role::unevaluated;
  node.children.front()->role = Role::unevaluated;
}

void assign_expression_roles(const ParsedNode& node) {
  switch (node.kind) {
  case NodeKind::name:
    set_all_roles(node, Role::fixed);
    return;
  case NodeKind::type_query:
    set_all_roles(node, Role::unevaluated);
    return;
  case NodeKind::cast:
    set_all_roles(node, Role::fixed);
    node.children.back()->role = Role::operand;
    return;
  case NodeKind::conditional:
    set_roles_in_order(node, {Role::condition, Role::operand, Role::operand});
    return;
  case NodeKind::call:
    set_all_roles(node, Role::argument);
    node.children.front()->role = Role::callee;
    return;
  case NodeKind::construction:
    set_roles_outside_types(node, Role::argument);
    return;
  case NodeKind::lambda:
    assign_function_roles(node);
    return;
  case NodeKind::member:
    set_roles_outside_types(node, Role::operand);
    return;
  case NodeKind::other_expression:
    if (kind_of(node.cursor) == CXCursor_GenericSelectionExpr) {
      assign_generic_selection_roles(node);
      return;
    }
    // The last statement of `({ … })` gives its value.
    if (kind_of(node.cursor) == CXCursor_StmtExpr && !node.left().children.empty())
      node.left().children.back()->role = Role::operand;
    set_roles_outside_types(node, Role::operand);
    return;
  default:
    set_all_roles(node, Role::operand);
    return;
  }
}

} // namespace

void assign_roles(ParsedNode& node) {
  if (node.children.empty()) return;
  if (node.is_expression()) {
    assign_expression_roles(node);
    return;
  }
  switch (node.kind) {
  case NodeKind::block:
  case NodeKind::label:
  case NodeKind::default_label:
    set_all_roles(node, Role::statement);
    return;
  case NodeKind::case_label:
    set_all_roles(node, Role::fixed);
    node.children.back()->role = Role::statement;
    return;
  case NodeKind::if_statement:
    assign_if_roles(node);
    return;
  case NodeKind::while_loop:
    set_roles_in_order(node, {Role::condition, Role::body});
    return;
  case NodeKind::do_loop:
    set_roles_in_order(node, {Role::body, Role::condition});
    return;
  case NodeKind::for_loop:
    assign_for_roles(node);
    return;
  case NodeKind::range_loop:
  case NodeKind::switch_statement:
    set_all_roles(node, Role::operand);
    // A `switch` with an initialiser is parsed as a `for` loop.
    if (kind_of(node.cursor) == CXCursor_ForStmt) node.children.front()->role = Role::step;
    node.children.back()->role = Role::body;
    return;
  case NodeKind::return_statement:
    set_all_roles(node, Role::operand);
    return;
  case NodeKind::assembly:
    set_all_roles(node, Role::fixed);
    return;
  case NodeKind::variable:
    assign_variable_roles(node);
    return;
  case NodeKind::function:
    assign_function_roles(node);
    return;
  case NodeKind::other_declaration:
  case NodeKind::local_type:
    for (Node* child : node.children)
      if (child->is_expression())
        child->role = only_gives_type(parsed(child)) ? Role::unevaluated : Role::fixed;
    return;
  default:
    return;
  }
}

} // namespace cmutate
