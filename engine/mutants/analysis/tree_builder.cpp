#include "engine/mutants/analysis/parsed_tree.hpp"

#include <algorithm>

namespace cmutate {
namespace {

NodeKind node_kind_of(CXCursorKind kind) {
  static const std::unordered_map<CXCursorKind, NodeKind> kinds = {
      {CXCursor_IntegerLiteral, NodeKind::integer_literal},
      {CXCursor_FloatingLiteral, NodeKind::float_literal},
      {CXCursor_CharacterLiteral, NodeKind::char_literal},
      {CXCursor_StringLiteral, NodeKind::string_literal},
      {CXCursor_CXXBoolLiteralExpr, NodeKind::boolean_literal},
      {CXCursor_CXXNullPtrLiteralExpr, NodeKind::null_literal},
      {CXCursor_GNUNullExpr, NodeKind::null_literal},
      {CXCursor_DeclRefExpr, NodeKind::name},
      {CXCursor_MemberRefExpr, NodeKind::member},
      {CXCursor_CXXThisExpr, NodeKind::this_pointer},
      {CXCursor_ParenExpr, NodeKind::parentheses},
      {CXCursor_UnaryOperator, NodeKind::prefix},
      {CXCursor_BinaryOperator, NodeKind::binary},
      {CXCursor_CompoundAssignOperator, NodeKind::binary},
      {CXCursor_ConditionalOperator, NodeKind::conditional},
      {CXCursor_ArraySubscriptExpr, NodeKind::subscript},
      {CXCursor_CallExpr, NodeKind::call},
      {CXCursor_CStyleCastExpr, NodeKind::cast},
      {CXCursor_CXXStaticCastExpr, NodeKind::cast},
      {CXCursor_CXXDynamicCastExpr, NodeKind::cast},
      {CXCursor_CXXReinterpretCastExpr, NodeKind::cast},
      {CXCursor_CXXConstCastExpr, NodeKind::cast},
      {CXCursor_CXXFunctionalCastExpr, NodeKind::cast},
      {CXCursor_CompoundLiteralExpr, NodeKind::cast},
      {CXCursor_InitListExpr, NodeKind::initializer_list},
      {CXCursor_LambdaExpr, NodeKind::lambda},
      {CXCursor_CXXThrowExpr, NodeKind::throw_expression},
      {CXCursor_UnaryExpr, NodeKind::type_query},
      {CXCursor_SizeOfPackExpr, NodeKind::type_query},
      {CXCursor_CXXTypeidExpr, NodeKind::type_query},
      {CXCursor_RequiresExpr, NodeKind::type_query},
      {CXCursor_ConceptSpecializationExpr, NodeKind::type_query},
      {CXCursor_CompoundStmt, NodeKind::block},
      {CXCursor_DeclStmt, NodeKind::declaration_statement},
      {CXCursor_IfStmt, NodeKind::if_statement},
      {CXCursor_SwitchStmt, NodeKind::switch_statement},
      {CXCursor_CaseStmt, NodeKind::case_label},
      {CXCursor_DefaultStmt, NodeKind::default_label},
      {CXCursor_WhileStmt, NodeKind::while_loop},
      {CXCursor_DoStmt, NodeKind::do_loop},
      {CXCursor_ForStmt, NodeKind::for_loop},
      {CXCursor_CXXForRangeStmt, NodeKind::range_loop},
      {CXCursor_ReturnStmt, NodeKind::return_statement},
      {CXCursor_BreakStmt, NodeKind::break_statement},
      {CXCursor_ContinueStmt, NodeKind::continue_statement},
      {CXCursor_GotoStmt, NodeKind::goto_statement},
      {CXCursor_IndirectGotoStmt, NodeKind::goto_statement},
      {CXCursor_LabelStmt, NodeKind::label},
      {CXCursor_CXXTryStmt, NodeKind::try_block},
      {CXCursor_CXXCatchStmt, NodeKind::catch_handler},
      {CXCursor_GCCAsmStmt, NodeKind::assembly},
      {CXCursor_VarDecl, NodeKind::variable},
      {CXCursor_ParmDecl, NodeKind::variable},
      {CXCursor_FieldDecl, NodeKind::variable},
      {CXCursor_EnumConstantDecl, NodeKind::variable},
  };
  if (const auto found = kinds.find(kind); found != kinds.end()) return found->second;
  if (is_function(kind)) return NodeKind::function;
  if (is_class(kind) || kind == CXCursor_EnumDecl) return NodeKind::local_type;
  if (clang_isExpression(kind) != 0) return NodeKind::other_expression;
  return clang_isStatement(kind) != 0 ? NodeKind::other_statement : NodeKind::other_declaration;
}

/// libclang shows only the operands of a capture's initializer, but the whole of it under the capture's
/// variable.
void restore_captures(std::vector<CXCursor>& parts) {
  std::erase_if(parts, [](CXCursor part) { return clang_isExpression(kind_of(part)) != 0; });
  for (CXCursor& part : parts) {
    if (kind_of(part) != CXCursor_VariableRef) continue;
    const CXCursor variable = clang_getCursorReferenced(part);
    if (clang_equalLocations(clang_getCursorLocation(variable), clang_getCursorLocation(part)) != 0)
      part = variable;
  }
}

/// Leaves out references to types, attributes, and default arguments, which are written elsewhere.
std::vector<CXCursor> code_children(CXCursor cursor) {
  std::vector<CXCursor> children = children_of(cursor);
  if (kind_of(cursor) == CXCursor_LambdaExpr) restore_captures(children);
  std::erase_if(children, [](CXCursor child) {
    const CXCursorKind kind = kind_of(child);
    if (clang_isExpression(kind) != 0) return clang_Range_isNull(clang_getCursorExtent(child)) != 0;
    return clang_isStatement(kind) == 0 && clang_isDeclaration(kind) == 0;
  });
  return children;
}

/// A dependent name has only the set of its overloads.
std::string name_in(CXCursor reference) {
  for (const CXCursor child : children_of(reference))
    if (kind_of(child) == CXCursor_OverloadedDeclRef) return spelling_of(child);
  return spelling_of(reference);
}

bool names_constant(const ParsedNode& node) {
  // A dependent name such as `T::size` is nearly always a constant.
  if (node.entity == nullptr) return true;
  switch (node.entity->kind) {
  case EntityKind::variable:
    if (node.entity->is_constexpr || (node.entity->is_static && node.type->kind == TypeKind::array))
      return true;
    return node.entity->type->is_const && (node.entity->is_static || whole_value(node.cursor).has_value());
  case EntityKind::parameter:
  case EntityKind::field:
  case EntityKind::other:
    return false;
  default:
    return true;
  }
}

/// Errs towards constant: a mutant in a constant gets a real edit, which is always right.
bool seems_constant(const ParsedNode& node) {
  if (node.type->allocates) return false;
  const bool parts_are = std::ranges::all_of(node.children, [](const Node* part) {
    return part->is_constant || part->role == Role::fixed || part->role == Role::unevaluated;
  });
  switch (node.kind) {
  case NodeKind::type_query:
    return true;
  case NodeKind::name:
    return names_constant(node);
  case NodeKind::member:
    return parts_are && node.child(Role::operand) != nullptr;
  case NodeKind::this_pointer:
  case NodeKind::throw_expression:
    return false;
  case NodeKind::lambda:
    return true;

  case NodeKind::call:
  case NodeKind::construction:
  case NodeKind::prefix:
  case NodeKind::binary:
    return parts_are && (node.entity == nullptr || node.entity->is_constexpr ||
                         node.entity->name.starts_with("__builtin"));
  default:
    return node.is_expression() && kind_of(node.cursor) != CXCursor_CXXNewExpr && parts_are;
  }
}

/// C++20 shows `a != b` as `!(a == b)`, and `a < b` as `(a <=> b) < 0` or `0 < (b <=> a)`.
void undo_rewriting(ParsedNode& node) {
  if (kind_of(node.cursor) != CXCursor_UnexposedExpr || node.children.size() != 1) return;
  const auto is_source = [&](const Node* inner) {
    return inner->is_binary({"==", "<=>"}) && parsed(*inner).overloaded_symbol.file != nullptr &&
           (parsed(inner->left()).spelled == node.spelled || parsed(inner->right()).spelled == node.spelled);
  };
  std::vector<Node*> candidates = node.left().children;
  candidates.push_back(node.children.front());
  const auto found = std::ranges::find_if(candidates, is_source);
  if (found == candidates.end()) return;
  const ParsedNode& comparison = parsed(*found);
  const std::string_view symbol =
      comparison.overloaded_symbol.file->tokens()[comparison.overloaded_symbol.token()];

  node.kind = NodeKind::binary;
  node.symbol = symbol == "not_eq" ? "!=" : symbol;
  node.is_rewritten = true;
  node.entity = comparison.entity;
  node.children = comparison.children;
  if (parsed(node.left()).spelled != node.spelled) std::ranges::reverse(node.children);
  for (Node* operand : node.children) operand->parent = &node;
}

/// Whether the node is the loop that `expose_switch_initializers` made of a `switch`.
bool is_exposed_switch(const ParsedNode& node) {
  return node.kind == NodeKind::for_loop && node.spelled.file != nullptr &&
         node.spelled.file->tokens()[node.spelled.token()] == "switch";
}

/// Empty for a class with bases, which come first in its braces.
std::vector<CXCursor> aggregate_fields(CXType record) {
  std::vector<CXCursor> fields;
  if (std::ranges::any_of(
          children_of(clang_getCursorDefinition(pattern_of(clang_getTypeDeclaration(record)))),
          [](CXCursor member) { return kind_of(member) == CXCursor_CXXBaseSpecifier; }))
    return fields;
  clang_Type_visitFields(
      record,
      [](CXCursor field, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  return fields;
}

/// False for a designator, and where the braces of an inner structure or array may have been left out.
bool fills_whole_field(const Node& element, const Type& field) {
  if (element.kind == NodeKind::initializer_list) return true;
  if (element.type->kind == TypeKind::void_type) return false;
  return field.is_scalar() || field.is_reference || field.is_string() || field.is_same(*element.type);
}

/// Before C++17, the move of a converted result begins at `return`, though that is no part of it.
bool adds_no_text(CXCursor wrapper, CXCursor child, UnitFiles& files) {
  const CXSourceRange extent = clang_getCursorExtent(wrapper);
  if (clang_equalRanges(extent, clang_getCursorExtent(child)) != 0) return true;
  if (kind_of(wrapper) != CXCursor_CallExpr) return false;
  const Place start = files.spelled(clang_getRangeStart(extent));
  return start.file != nullptr && start.file->tokens()[start.token()] == "return";
}

} // namespace

ParsedNode& TreeBuilder::build(CXCursor cursor) {
  const std::vector<CXCursor> children = code_children(cursor);
  if (ParsedNode* converted = build_conversion(cursor, children)) return *converted;
  ParsedNode& node = add_node(cursor);
  if (is_exposed_switch(node) && children.size() == 2) {
    node.kind = NodeKind::switch_statement;
    add_children(node, {children.front()});
    add_children(node, code_children(children.back()));
  } else {
    add_children(node, children);
  }
  describe(node);
  assign_roles(node);
  node.is_constant = seems_constant(node);
  if (node.is_constant && (node.type->is_arithmetic() || node.type->kind == TypeKind::enumeration))
    node.value = whole_value(cursor);
  return node;
}

ParsedNode& TreeBuilder::add_node(CXCursor cursor) {
  ParsedNode& node = nodes_.emplace_back();
  node.cursor = cursor;
  node.kind = node_kind_of(kind_of(cursor));
  node.extent = clang_getCursorExtent(cursor);
  node.spelled = files_.spelled(clang_getRangeStart(node.extent));
  if (!node.is_statement()) node.type = node.converted_type = &facts_.type(clang_getCursorType(cursor));
  return node;
}

void TreeBuilder::add_children(ParsedNode& node, const std::vector<CXCursor>& children) {
  for (const CXCursor child : children) {
    // The compiler generates the initializer of a range-based loop's variable.
    const bool is_hidden = node.kind == NodeKind::range_loop && clang_isDeclaration(kind_of(child)) != 0;
    node.children.push_back(is_hidden ? &add_node(child) : &build(child));
    node.children.back()->parent = &node;
    // The compiler generates the rest of a coroutine's body.
    if (kind_of(node.cursor) == CXCursor_UnexposedStmt && kind_of(child) == CXCursor_CompoundStmt) break;
  }
}

/// If the cursor is only an implicit conversion or wrapper around one expression, builds that expression.
/// Otherwise null.
ParsedNode* TreeBuilder::build_conversion(CXCursor cursor, const std::vector<CXCursor>& children) {
  const CXCursorKind kind = kind_of(cursor);
  const bool may_call = kind == CXCursor_CallExpr || kind == CXCursor_MemberRefExpr;
  if (children.size() != 1 || (kind != CXCursor_UnexposedExpr && !may_call)) return nullptr;
  if (clang_isExpression(kind_of(children[0])) == 0 || !adds_no_text(cursor, children[0], files_))
    return nullptr;

  if (may_call) {
    // In a macro's body all extents end alike, so a written call or member looks the same up to here.
    const CXCursor called = clang_getCursorReferenced(cursor);
    const bool elides_copy = kind == CXCursor_CallExpr && clang_Cursor_getNumArguments(cursor) == 1;
    if (!elides_copy && kind_of(called) != CXCursor_Constructor &&
        kind_of(called) != CXCursor_ConversionFunction)
      return nullptr;
  }

  ParsedNode& inner = build(children[0]);
  if (kind == CXCursor_MemberRefExpr) return &inner;
  const Type& type = facts_.type(clang_getCursorType(cursor));
  if (inner.converted_type->kind == TypeKind::array && type.kind == TypeKind::pointer)
    inner.decayed_type = &type;
  inner.converted_type = &type;
  if (may_call) {
    inner.converts_by_call = true;
    const Entity* converter = facts_.entity(clang_getCursorReferenced(cursor));
    if (type.allocates || (converter != nullptr && !converter->is_constexpr)) inner.is_constant = false;
    if (converter != nullptr && converter->is_consteval) inner.context = Context::compile_time;
  }
  return &inner;
}

void TreeBuilder::describe(ParsedNode& node) {
  switch (node.kind) {
  case NodeKind::name:
  case NodeKind::member: {
    const CXCursor referenced = clang_getCursorReferenced(node.cursor);
    node.entity = facts_.entity(referenced);
    if (clang_getNumOverloadedDecls(referenced) > 0)
      node.first_overload = facts_.entity(clang_getOverloadedDecl(referenced, 0));
    break;
  }
  case NodeKind::prefix: {
    const CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node.cursor);
    node.symbol = to_string(clang_getUnaryOperatorKindSpelling(kind));
    if (kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PostDec) node.kind = NodeKind::postfix;
    break;
  }
  case NodeKind::binary:
    node.symbol =
        to_string(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(node.cursor)));
    break;
  case NodeKind::other_expression:
    undo_rewriting(node);
    note_initialised_fields(node);
    break;
  case NodeKind::initializer_list:
    note_field_types(node);
    break;
  case NodeKind::call:
    describe_call(node);
    break;
  case NodeKind::function:
    note_initialised_fields(node);
    node.entity = facts_.entity(node.cursor);
    node.type = is_deduced(clang_getCursorResultType(node.cursor)) ? &no_type() : node.entity->type;
    break;
  case NodeKind::variable:
  case NodeKind::other_declaration:
    node.entity = facts_.entity(node.cursor);
    if (node.entity != nullptr && node.entity->kind == EntityKind::variable) node.kind = NodeKind::variable;
    break;
  default:
    break;
  }
  const bool takes_one = node.kind == NodeKind::prefix || node.kind == NodeKind::postfix;
  if ((takes_one && node.children.size() != 1) ||
      (node.kind == NodeKind::binary && node.children.size() != 2)) {
    node.kind = NodeKind::other_expression;
    node.symbol.clear();
  }
}

/// libclang shows a reference to the field, and then its value.
void TreeBuilder::note_initialised_fields(ParsedNode& node) {
  const std::vector<CXCursor> parts = children_of(node.cursor);
  const std::vector<CXCursor> code = code_children(node.cursor);
  if (code.size() != node.children.size()) return;
  std::size_t child = 0;
  for (std::size_t part = 0; part < parts.size() && child < code.size(); ++part) {
    if (clang_equalCursors(parts[part], code[child]) == 0) continue;
    if (part > 0 && kind_of(parts[part - 1]) == CXCursor_MemberRef)
      node.children[child]->initialises = facts_.entity(clang_getCursorReferenced(parts[part - 1]));
    ++child;
  }
}

void TreeBuilder::note_field_types(ParsedNode& list) {
  if (list.type->kind != TypeKind::record) return;
  const std::vector<CXCursor> fields =
      aggregate_fields(clang_getCanonicalType(clang_getCursorType(list.cursor)));
  for (std::size_t index = 0; index < std::min(fields.size(), list.children.size()); ++index) {
    const Type& field = facts_.type(clang_getCursorType(fields[index]));
    // A bit-field without a name takes no element.
    if (spelling_of(fields[index]).empty() || !fills_whole_field(*list.children[index], field)) return;
    list.children[index]->field_type = &field;
  }
}

/// libclang also reports constructions, overloaded operators and user-defined literals as calls.
void TreeBuilder::describe_call(ParsedNode& node) {
  const Entity* callee = facts_.entity(clang_getCursorReferenced(node.cursor));
  const int arguments = clang_Cursor_getNumArguments(node.cursor);
  const bool is_resolved =
      callee != nullptr && (callee->kind == EntityKind::function || callee->kind == EntityKind::constructor);
  node.entity = is_resolved ? callee : nullptr;
  if (arguments < 0 || node.children.empty() || (is_resolved && callee->kind == EntityKind::constructor)) {
    node.kind = NodeKind::construction;
    return;
  }
  if (is_resolved && callee->name.starts_with("operator\"\"")) {
    const bool is_string = std::ranges::count(node.children, NodeKind::string_literal, &Node::kind) > 0;
    node.kind = is_string ? NodeKind::string_literal : NodeKind::other_expression;
    node.children.clear();
    return;
  }
  // An overloaded operator's name comes after its first operand.
  if (node.children.size() < 2 || node.children[1]->kind != NodeKind::name) return;
  const std::string name = name_in(parsed(node.children[1]).cursor);
  const std::string_view symbol = operator_symbol(name);
  if (symbol.empty()) return;
  node.overloaded_symbol = parsed(node.children[1]).spelled;
  node.children.erase(node.children.begin() + 1);
  if (symbol == "()") return;
  node.symbol = symbol;
  if (symbol == "[]" || symbol == "->") {
    node.kind = symbol == "[]" ? NodeKind::subscript : NodeKind::other_expression;
  } else if ((symbol == "++" || symbol == "--") && arguments == 2) {
    node.kind = NodeKind::postfix;
    node.children.resize(1);
  } else {
    node.kind = arguments == 1 ? NodeKind::prefix : NodeKind::binary;
  }
}

} // namespace cmutate
