#include "engine/analysis/facts.hpp"
#include "engine/analysis/tokens.hpp"

#include <algorithm>

namespace cmutate {
namespace {

EntityKind entity_kind_of(CXCursor declaration) {
  if (is_constructor(declaration)) return EntityKind::constructor;
  if (is_function(kind_of(declaration))) return EntityKind::function;
  switch (kind_of(declaration)) {
  case CXCursor_VarDecl:
    return EntityKind::variable;
  case CXCursor_ParmDecl:
    return EntityKind::parameter;
  case CXCursor_FieldDecl:
    return EntityKind::field;
  case CXCursor_EnumConstantDecl:
    return EntityKind::enumerator;
  case CXCursor_NonTypeTemplateParameter:
    return EntityKind::template_parameter;
  default:
    // Variable templates and structured bindings are not exposed.
    return clang_Cursor_hasVarDeclGlobalStorage(declaration) >= 0 ? EntityKind::variable : EntityKind::other;
  }
}

/// libclang tells of `constexpr` and its like, which may hide in macros, only by printing the declaration.
void read_specifiers(Entity& facts, CXCursor declaration) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
  const std::string printed = to_string(clang_getCursorPrettyPrinted(declaration, policy));
  clang_PrintingPolicy_dispose(policy);
  const Tokens tokens(printed);
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    if (tokens.is(index, {"constexpr", "consteval", "constinit"})) facts.is_constexpr = true;
    if (tokens[index] == "consteval") facts.is_consteval = true;
    if (tokens.is(index, {"noreturn", "_Noreturn", "__noreturn__"})) facts.is_noreturn = true;
  }
}

/// What two overloads must share for one to stand in for the other.
std::string operator_signature(CXCursor function) {
  const CXType type = clang_getCursorType(function);
  std::string signature = to_string(clang_getTypeSpelling(clang_getCanonicalType(clang_getResultType(type))));
  for (int index = 0; index < clang_getNumArgTypes(type); ++index)
    signature +=
        "," + to_string(clang_getTypeSpelling(clang_getCanonicalType(clang_getArgType(type, index))));
  return signature + (clang_CXXMethod_isConst(function) != 0 ? " const" : "");
}

} // namespace

std::string_view operator_symbol(std::string_view function_name) {
  constexpr std::string_view keyword = "operator";
  if (!function_name.starts_with(keyword)) return {};
  const std::string_view symbol = function_name.substr(keyword.size());
  return symbol.find_first_not_of("+-*/%^&|~!=<>,()[]") == std::string_view::npos ? symbol
                                                                                  : std::string_view();
}

const Entity* Facts::entity(CXCursor declaration) {
  if (clang_isDeclaration(kind_of(declaration)) == 0) return nullptr;
  const auto [entry, is_new] = entities_.try_emplace(declaration);
  Entity& facts = entry->second;
  if (!is_new) return &facts;

  facts.kind = entity_kind_of(declaration);
  facts.name = spelling_of(declaration);
  facts.qualified_name = qualified_name_of(declaration);
  if (is_function(kind_of(declaration))) {
    describe_function(facts, declaration);
    return &facts;
  }
  facts.type = &type(clang_getCursorType(declaration));
  if (facts.kind == EntityKind::field)
    facts.is_constexpr = may_be_built_by_compiler(clang_getCursorSemanticParent(declaration));
  if (facts.kind == EntityKind::variable) {
    facts.is_static = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1;
    facts.is_local = is_function(kind_of(clang_getCursorSemanticParent(declaration)));
    if (facts.type->is_const || facts.is_static || facts.type->is_reference ||
        facts.type->kind == TypeKind::array)
      read_specifiers(facts, declaration);
  }
  return &facts;
}

bool Facts::may_be_built_by_compiler(CXCursor record) {
  const auto [entry, is_new] = built_by_compiler_.try_emplace(record, true);
  if (!is_new || !dialect_.is_cxx || is_in_system_header(record)) return entry->second;
  if (dialect_.year < 2020 && type(clang_getCursorType(record)).allocates) return entry->second = false;
  std::vector<CXCursor> constructors = children_of(record);
  std::erase_if(constructors, [](CXCursor member) { return !is_constructor(member); });
  const auto is_constexpr = [&](CXCursor constructor) {
    if (clang_CXXConstructor_isCopyConstructor(constructor) != 0 ||
        clang_CXXConstructor_isMoveConstructor(constructor) != 0)
      return false;
    // In a template, that of a defaulted constructor is decided for each instantiation.
    return entity(constructor)->is_constexpr ||
           (clang_CXXMethod_isDefaulted(constructor) != 0 && kind_of(record) == CXCursor_ClassTemplate);
  };
  return built_by_compiler_[record] = constructors.empty() || std::ranges::any_of(constructors, is_constexpr);
}

void Facts::describe_function(Entity& facts, CXCursor function) {
  const CXType signature = clang_getCursorType(function);
  facts.type = &type(clang_getResultType(signature));
  for (int index = 0; index < clang_getNumArgTypes(signature); ++index)
    facts.parameters.push_back(&type(clang_getArgType(signature, index)));
  facts.is_variadic =
      signature.kind != CXType_FunctionNoProto && clang_isFunctionTypeVariadic(signature) == 1;
  read_specifiers(facts, function);
  // A later declaration inherits attributes without printing them.
  const CXCursor first = clang_getCanonicalCursor(pattern_of(function));
  if (facts.type->kind == TypeKind::nothing && clang_equalCursors(first, function) == 0)
    read_specifiers(facts, first);
  if (to_string(clang_getTypeSpelling(signature)).ends_with("((noreturn))")) facts.is_noreturn = true;
  if (!operator_symbol(facts.name).empty()) facts.sibling_operators = sibling_operators(function);
}

std::vector<std::string> Facts::sibling_operators(CXCursor function) {
  const CXCursor declared = clang_getCanonicalCursor(pattern_of(function));
  const CXCursor scope = clang_getCursorLexicalParent(declared);
  const auto [entry, is_new] = operators_by_scope_.try_emplace(scope);
  const auto note = [&list = entry->second](CXCursor member) {
    if (!is_function(kind_of(member)) || clang_getCursorAvailability(member) == CXAvailability_NotAvailable)
      return;
    const std::string name = spelling_of(member);
    if (!operator_symbol(name).empty())
      list.push_back({std::string(operator_symbol(name)), operator_signature(member)});
  };
  if (is_new)
    for (const CXCursor member : children_of(scope)) {
      if (kind_of(member) == CXCursor_FriendDecl)
        for (const CXCursor befriended : children_of(member)) note(befriended);
      else if (clang_getCXXAccessSpecifier(member) != CX_CXXPrivate)
        note(member);
    }

  const std::string signature = operator_signature(declared);
  std::vector<std::string> symbols;
  for (const DeclaredOperator& each : entry->second)
    if (each.signature == signature) symbols.push_back(each.symbol);
  return symbols;
}

} // namespace cmutate
