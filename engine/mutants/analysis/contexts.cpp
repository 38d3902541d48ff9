#include "engine/mutants/analysis/contexts.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// What a node hands down to its children.
struct Setting {
  Context context = Context::run_time;
  bool may_be_constant = false;
  bool bans_statements = false;
  bool runs_elsewhere = false;
  /// The innermost function or lambda.
  const ParsedNode* function = nullptr;

  void restrict_to(Context limit) { context = std::max(context, limit); }
};

void enter_variable(Setting& setting, const ParsedNode& variable, const Node& initializer,
                    const Dialect& dialect) {
  const Entity& entity = *variable.entity;
  const Type& type = *entity.type;
  // A trait chooses among overloads, and the other one seldom compiles.
  if (entity.name == "value" && initializer.kind == NodeKind::boolean_literal &&
      (entity.kind == EntityKind::enumerator || (entity.is_static && !entity.is_local && type.is_const)))
    setting.restrict_to(Context::fixed);
  switch (entity.kind) {
  case EntityKind::enumerator:
    setting.restrict_to(Context::compile_time);
    return;
  case EntityKind::parameter:
    setting.runs_elsewhere = true;
    return;
  case EntityKind::field:
    setting.runs_elsewhere = setting.may_be_constant = true;
    if (entity.is_constexpr) setting.restrict_to(Context::run_or_compile_time);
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
    setting.restrict_to(Context::compile_time);
  // Here the compiler would try its own evaluation first, succeed, and so never switch.
  if (entity.is_static) setting.may_be_constant = false;
}

void enter_function(Setting& setting, const ParsedNode& function, const Dialect& dialect) {
  if (setting.context >= Context::fixed) return;
  setting.function = &function;
  if (function.kind == NodeKind::lambda) {
    setting.context = std::min(setting.context, Context::run_or_compile_time);
    setting.may_be_constant = dialect.is_cxx_since(2017);
    if (!setting.may_be_constant) setting.context = Context::run_time;
    setting.bans_statements = false;
    return;
  }
  const Entity& entity = *function.entity;
  setting.context = entity.is_constexpr ? Context::run_or_compile_time : Context::run_time;
  if (entity.is_consteval) setting.context = Context::compile_time;
  setting.may_be_constant = entity.is_constexpr;
  setting.bans_statements = entity.is_constexpr && dialect.year < 2014;
}

/// Only a constant may be narrowed in braces, and only if it fits.
bool is_narrowed_constant(const ParsedNode& parent, const Node& element) {
  if (!element.is_constant || !element.type->is_arithmetic() || element.type->kind == TypeKind::boolean)
    return false;
  if (element.initialises != nullptr && parent.is_expression())
    return element.type->name != element.initialises->type->name;
  if (parent.kind == NodeKind::construction)
    return parent.text().ends_with('}') && element.type->name != element.converted_type->name;
  if (parent.kind != NodeKind::initializer_list) return false;
  // libclang shows no conversions in a list, so only that of an array or a scalar tells its elements' type.
  const Type& target = parent.type->kind == TypeKind::array ? *parent.type->element : *parent.type;
  return element.type->name != target.name;
}

bool needs_constant_argument(const Node& call, const Node& argument) {
  if (call.entity == nullptr || argument.role != Role::argument) return false;
  const std::string& name = call.entity->name;
  return call.entity->is_consteval || (argument.is_constant && argument.type->is_arithmetic() &&
                                       (name.starts_with("__builtin") || name.starts_with("_mm")));
}

Setting setting_of(const ParsedNode& child, const ParsedNode& parent, Setting setting,
                   const Dialect& dialect) {
  if (child.role == Role::fixed) setting.restrict_to(Context::fixed);
  if (child.role == Role::unevaluated) setting.restrict_to(Context::unevaluated);
  if (parent.kind == NodeKind::lambda && child.role == Role::body) enter_function(setting, parent, dialect);
  if (parent.kind == NodeKind::variable && child.role == Role::initializer)
    enter_variable(setting, parent, child, dialect);
  if (needs_constant_argument(parent, child) || (dialect.is_cxx && is_narrowed_constant(parent, child)))
    setting.restrict_to(Context::compile_time);
  return setting;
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

void assign_below(ParsedNode& node, Setting setting, const Dialect& dialect) {
  if (node.kind == NodeKind::function) enter_function(setting, node, dialect);
  // The builder has marked what a `consteval` constructor converts.
  setting.restrict_to(node.context);
  node.context = setting.context;
  node.may_be_constant = setting.may_be_constant;
  node.bans_statements = setting.bans_statements;
  node.runs_elsewhere = setting.runs_elsewhere;
  if (node.kind == NodeKind::return_statement && setting.function != nullptr)
    node.type = setting.function->kind == NodeKind::lambda ? declared_lambda_result(*setting.function, node)
                                                           : setting.function->type;
  for (Node* child : node.children)
    assign_below(parsed(child), setting_of(parsed(child), node, setting, dialect), dialect);
}

} // namespace

void assign_contexts(ParsedNode& root, const Dialect& dialect) {
  assign_below(root, {}, dialect);
}

} // namespace cmutate
