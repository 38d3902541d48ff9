#include "engine/mutants/analysis/collector.hpp"
#include "engine/mutants/analysis/facts.hpp"

#include <algorithm>

namespace cmutate {
namespace {

void add_bases(CXCursor record, std::vector<std::string>& names) {
  if (!is_class(kind_of(record))) return;
  for (const CXCursor member : children_of(record)) {
    if (kind_of(member) != CXCursor_CXXBaseSpecifier) continue;
    const CXCursor base =
        pattern_of(clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(member))));
    if (!is_class(kind_of(base))) continue;
    std::string name = qualified_name_of(base);
    if (std::ranges::count(names, name) > 0) continue;
    names.push_back(std::move(name));
    add_bases(clang_getCursorDefinition(base), names);
  }
}

/// Naming a template's static member defines it, and its initializer then runs before `main`.
bool instantiates_static(const ParsedNode& node) {
  if (node.entity == nullptr || !node.entity->is_static || node.entity->is_local || node.value ||
      !node.is_expression())
    return false;
  const CXCursor scope = clang_getCursorSemanticParent(clang_getCursorReferenced(node.cursor));
  return is_class(kind_of(scope)) && !is_in_system_header(scope) &&
         clang_getTemplateCursorKind(pattern_of(scope)) != CXCursor_NoDeclFound;
}

bool is_in_template(CXCursor declaration) {
  if (clang_isDeclaration(kind_of(declaration)) == 0) return false;
  return clang_getTemplateCursorKind(declaration) != CXCursor_NoDeclFound ||
         is_in_template(clang_getCursorSemanticParent(declaration));
}

/// Whether a second copy of the node would be a different entity, or a redefinition.
bool is_unique(const ParsedNode& node) {
  const bool is_static = node.kind == NodeKind::variable && node.entity != nullptr && node.entity->is_static;
  return is_static || node.kind == NodeKind::label || node.kind == NodeKind::lambda ||
         node.kind == NodeKind::local_type || node.kind == NodeKind::assembly;
}

/// With two variables to return, the compiler would build neither in place.
bool returns_local_object(const ParsedNode& node) {
  if (node.kind != NodeKind::return_statement || node.children.empty() || node.type->is_scalar() ||
      node.type->is_reference)
    return false;
  const Node& result = without_parentheses(node.left());
  return result.kind == NodeKind::name && result.entity != nullptr && result.entity->is_local;
}

/// Whether the file uses `#line`. The `#line` after a copied body would override the file's own.
bool numbers_its_lines(const Tokens& tokens) {
  return std::ranges::any_of(tokens.directives(), [&](TokenRange directive) {
    return directive.last > directive.first &&
           (tokens[directive.first + 1] == "line" || !tokens.is_word(directive.first + 1));
  });
}

unsigned expansion_offset(CXCursor cursor) {
  unsigned offset = 0;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), nullptr, nullptr, nullptr, &offset);
  return offset;
}

ParsedNode* block_of(ParsedNode& function) {
  if (function.child(Role::body) == nullptr) return nullptr;
  // A function-try-block or a coroutine wraps the block.
  ParsedNode* body = &parsed(function.children.back());
  if (body->kind != NodeKind::block && !body->children.empty()) body = &parsed(body->children.front());
  const bool is_whole = body->kind == NodeKind::block && body->is_written && body->file == function.file &&
                        body->file->tokens()[body->range.last] == "}";
  return is_whole ? body : nullptr;
}

} // namespace

std::string signature_of(const ParsedNode& function) {
  const CXType type = clang_getCursorType(function.cursor);
  std::string signature = function.entity->qualified_name + "(";
  for (const Type* parameter : function.entity->parameters)
    signature += (signature.ends_with('(') ? "" : ", ") + parameter->spelling;
  if (function.entity->is_variadic) signature += signature.ends_with('(') ? "..." : ", ...";
  signature += clang_CXXMethod_isConst(function.cursor) != 0 ? ") const" : ")";
  if (clang_Type_getCXXRefQualifier(type) != CXRefQualifier_None)
    signature += clang_Type_getCXXRefQualifier(type) == CXRefQualifier_LValue ? " &" : " &&";
  return signature;
}

std::optional<FoundFunction> describe_definition(ParsedNode& function, const MacroContext& within) {
  ParsedNode* block = block_of(function);
  if (block == nullptr) return std::nullopt;
  const Tokens& tokens = function.file->tokens();
  FoundFunction found;
  Function& facts = found.function;
  facts.name = function.entity->qualified_name;
  facts.signature = signature_of(function);
  add_bases(clang_getCursorSemanticParent(function.cursor), facts.base_classes);
  facts.whole = tokens.span(function.range);
  facts.body = tokens.span(block->range);
  const CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(function.cursor);
  const bool is_in_header = function.file->source().path.extension().native().starts_with(".h");
  facts.is_internal = access == CX_CXXPrivate || access == CX_CXXProtected ||
                      (clang_getCursorLinkage(function.cursor) != CXLinkage_External && !is_in_header);
  facts.acts_without_call =
      function.entity->is_constexpr || is_deduced(clang_getCursorResultType(function.cursor));

  bool has_unique_part = false;
  for_each_node(*block, [&](const ParsedNode& node) {
    has_unique_part = has_unique_part || is_unique(node) || returns_local_object(node);
    facts.acts_without_call = facts.acts_without_call || instantiates_static(node);
  });
  // A naked function may hold nothing else.
  const bool is_assembly =
      !block->children.empty() && std::ranges::all_of(block->children, [](const Node* statement) {
        return statement->kind == NodeKind::assembly;
      });
  Body& body = found.body;
  body.may_be_constant = function.entity->is_constexpr;
  body.is_inline = clang_Cursor_isFunctionInlined(function.cursor) != 0 || is_in_template(function.cursor);
  body.can_count = !block->forbids_statements && !function.entity->is_consteval && !is_assembly &&
                   can_precede(*block, within) && tokens.partner(block->range.last) == block->range.first;
  body.can_copy = body.can_count && block->parent == &function && !body.may_be_constant && !has_unique_part &&
                  !block->is_in_macro_argument() && !tokens.holds_directive(block->range) &&
                  !within.macros.mentions(tokens, block->range, "__COUNTER__") && !numbers_its_lines(tokens);
  body.results = traced_results(function, within);
  found.sections = sections_within(*block, within);
  return found;
}

const ParsedNode* start_of_iteration(const ParsedNode& node) {
  if (node.context >= Context::compile_time) return nullptr;
  if (node.kind == NodeKind::goto_statement) {
    const std::vector<CXCursor> target = children_of(node.cursor);
    const bool goes_back =
        target.empty() || kind_of(target[0]) != CXCursor_LabelRef ||
        expansion_offset(clang_getCursorReferenced(target[0])) <= expansion_offset(node.cursor);
    return goes_back && node.is_written ? &node : nullptr;
  }
  const Node* body = node.child(Role::body);
  const Node* condition = node.child(Role::condition);
  if (!node.is_loop() || body == nullptr || !body->span || (condition != nullptr && is_zero(*condition)))
    return nullptr;
  // The whole of a macro that expands to the loop is not its body.
  return parsed(*body).range.first != node.range.first ? &parsed(*body) : nullptr;
}

} // namespace cmutate
