#include "engine/mutants/analysis/parsed_tree.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// What a node passes down to its children.
struct Inherited {
  Context context = Context::run_time;
  bool may_be_constant = false;
  bool forbids_statements = false;
  bool runs_elsewhere = false;
  /// The innermost function or lambda.
  const ParsedNode* function = nullptr;

  void restrict_to(Context limit) { context = std::max(context, limit); }
};

void enter_variable(Inherited& inherited, const ParsedNode& variable, const Node& initializer,
                    const Dialect& dialect) {
  const Entity& entity = *variable.entity;
  const Type& type = *entity.type;
  // A trait's `value` chooses among overloads, and the other overload seldom compiles.
  if (entity.name == "value" && initializer.kind == NodeKind::boolean_literal &&
      (entity.kind == EntityKind::enumerator || (entity.is_static && !entity.is_local && type.is_const)))
    inherited.restrict_to(Context::fixed);
  switch (entity.kind) {
  case EntityKind::enumerator:
    inherited.restrict_to(Context::compile_time);
    return;
  case EntityKind::parameter:
    inherited.runs_elsewhere = true;
    return;
  case EntityKind::field:
    inherited.runs_elsewhere = inherited.may_be_constant = true;
    if (entity.is_constexpr) inherited.restrict_to(Context::run_or_compile_time);
    return;
  default:
    break;
  }
  // A constant integer may be an array's bound later, and other files may count on a global's early value.
  const bool may_serve_as_constant = dialect.is_cxx && type.is_const && initializer.is_constant &&
                                     type.kind != TypeKind::floating && type.kind != TypeKind::pointer &&
                                     type.kind != TypeKind::record && type.kind != TypeKind::array;
  const bool is_set_before_start =
      entity.is_static && (!dialect.is_cxx || (!entity.is_local && initializer.is_constant));
  if (entity.is_constexpr || may_serve_as_constant || is_set_before_start)
    inherited.restrict_to(Context::compile_time);
  // With a check for constant evaluation, the compiler would initialise the variable itself and never run the
  // switch.
  if (entity.is_static) inherited.may_be_constant = false;
}

void enter_function(Inherited& inherited, const ParsedNode& function, const Dialect& dialect) {
  if (inherited.context >= Context::fixed) return;
  inherited.function = &function;
  if (function.kind == NodeKind::lambda) {
    inherited.context = std::min(inherited.context, Context::run_or_compile_time);
    inherited.may_be_constant = dialect.is_cxx_since(2017);
    if (!inherited.may_be_constant) inherited.context = Context::run_time;
    inherited.forbids_statements = false;
    return;
  }
  const Entity& entity = *function.entity;
  inherited.context = entity.is_constexpr ? Context::run_or_compile_time : Context::run_time;
  if (entity.is_consteval) inherited.context = Context::compile_time;
  inherited.may_be_constant = entity.is_constexpr;
  inherited.forbids_statements = entity.is_constexpr && dialect.year < 2014;
}

/// Only a constant may be narrowed in braces, and only if it fits.
bool is_narrowed_constant(const ParsedNode& parent, const Node& element) {
  if (!element.is_constant || !element.type->is_arithmetic() || element.type->kind == TypeKind::boolean)
    return false;
  if (element.initialises != nullptr && parent.is_expression())
    return element.type->name != element.initialises->type->name;
  if (element.field_type != nullptr) return element.type->name != element.field_type->name;
  if (parent.kind == NodeKind::construction)
    return parent.text().ends_with('}') && element.type->name != element.converted_type->name;
  if (parent.kind != NodeKind::initializer_list) return false;
  // libclang shows no conversions in a list, so the list's own type must tell its elements'.
  const Type& target = parent.type->kind == TypeKind::array ? *parent.type->element : *parent.type;
  return element.type->name != target.name;
}

bool needs_constant_argument(const Node& call, const Node& argument) {
  if (call.entity == nullptr || argument.role != Role::argument) return false;
  const std::string& name = call.entity->name;
  return call.entity->is_consteval || (argument.is_constant && argument.type->is_arithmetic() &&
                                       (name.starts_with("__builtin") || name.starts_with("_mm")));
}

Inherited inherited_by(const ParsedNode& child, const ParsedNode& parent, Inherited inherited,
                       const Dialect& dialect) {
  if (child.role == Role::fixed) inherited.restrict_to(Context::fixed);
  if (child.role == Role::unevaluated) inherited.restrict_to(Context::unevaluated);
  if (parent.kind == NodeKind::lambda && child.role == Role::body) enter_function(inherited, parent, dialect);
  if (parent.kind == NodeKind::variable && child.role == Role::initializer)
    enter_variable(inherited, parent, child, dialect);
  if (needs_constant_argument(parent, child) || (dialect.is_cxx && is_narrowed_constant(parent, child)))
    inherited.restrict_to(Context::compile_time);
  return inherited;
}

/// libclang does not give a lambda's result, but its `return` converts to it.
const Type* declared_lambda_result(const ParsedNode& lambda, const Node& statement) {
  if (lambda.spelled.file == nullptr || statement.children.empty()) return &no_type();
  const Tokens& tokens = lambda.spelled.file->tokens();
  bool is_declared = false;
  for (TokenIndex index = lambda.spelled.token(); index < tokens.size() && tokens[index] != "{";
       index = tokens.after(index)) {
    if (tokens[index] == "->") is_declared = true;
    if (tokens.is(index, {"auto", "decltype", "typename", "&", "&&"})) return &no_type();
  }
  return is_declared ? statement.left().converted_type : &no_type();
}

void assign_below(ParsedNode& node, Inherited inherited, const Dialect& dialect) {
  if (node.kind == NodeKind::function) enter_function(inherited, node, dialect);
  // `TreeBuilder` has already marked the arguments of `consteval` constructors, and the condition of `if
  // constexpr`.
  inherited.restrict_to(node.context);
  node.context = inherited.context;
  node.may_be_constant = inherited.may_be_constant;
  node.forbids_statements = inherited.forbids_statements;
  node.runs_elsewhere = inherited.runs_elsewhere;
  if (node.kind == NodeKind::return_statement && inherited.function != nullptr)
    node.type = inherited.function->kind == NodeKind::lambda
                    ? declared_lambda_result(*inherited.function, node)
                    : inherited.function->type;
  for (Node* child : node.children)
    assign_below(parsed(child), inherited_by(parsed(child), node, inherited, dialect), dialect);
}

} // namespace

void assign_contexts(ParsedNode& root, const Dialect& dialect) {
  assign_below(root, {}, dialect);
}

} // namespace cmutate
