#include "engine/mutants/analysis/facts.hpp"
#include "engine/tokens/tokens.hpp"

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

/// libclang reveals `constexpr` and similar specifiers, which macros may hide, only by printing the
/// declaration.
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

bool is_expression_cursor(CXCursor cursor) {
  return clang_isExpression(kind_of(cursor)) != 0;
}

/// A plain structure's own default constructor does nothing.
bool is_initialised(CXCursor variable) {
  const CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
  const bool does_nothing = kind_of(value) == CXCursor_CallExpr &&
                            clang_isPODType(clang_getCursorType(variable)) != 0 &&
                            clang_CXXConstructor_isDefaultConstructor(clang_getCursorReferenced(value)) != 0;
  return clang_Cursor_isNull(value) == 0 && !does_nothing;
}

std::vector<std::optional<std::int64_t>> default_arguments(CXCursor function) {
  // The member of a template's instance has its defaults only once a call has used them.
  if (kind_of(pattern_of(function)) == CXCursor_CXXMethod) function = pattern_of(function);
  std::vector<std::optional<std::int64_t>> values;
  for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index) {
    const CXCursor value = clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(function, index));
    if (clang_Cursor_isNull(value) == 0) values.push_back(whole_value(value));
  }
  return values;
}

/// All namespaces count as one, since a call may find a function in any of them.
void count_functions(CXCursor scope, std::unordered_map<std::string, int>& counts) {
  const bool is_member = is_class(kind_of(scope));
  for (const CXCursor member : children_of(scope)) {
    const CXCursorKind kind = kind_of(member);
    if (kind == CXCursor_Namespace || kind == CXCursor_LinkageSpec) count_functions(member, counts);
    const bool declares =
        is_function(kind) && clang_equalCursors(clang_getCanonicalCursor(member), member) != 0;
    if (declares || (is_member && kind == CXCursor_UsingDeclaration)) ++counts[spelling_of(member)];
  }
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
  facts.is_system = is_in_system_header(clang_getCanonicalCursor(declaration));
  if (is_function(kind_of(declaration))) {
    describe_function(facts, declaration);
    return &facts;
  }
  facts.type = &type(clang_getCursorType(declaration));
  facts.has_no_address = clang_Cursor_isBitField(declaration) != 0 ||
                         clang_Cursor_getStorageClass(declaration) == CX_SC_Register;
  if (facts.kind == EntityKind::enumerator) facts.next_enumerator = next_enumerator(declaration);
  if (facts.kind == EntityKind::field) {
    facts.is_constexpr = may_be_built_by_compiler(clang_getCursorSemanticParent(declaration));
    facts.has_initializer = !facts.has_no_address && facts.type->kind != TypeKind::array &&
                            std::ranges::any_of(children_of(declaration), is_expression_cursor);
  }
  if (facts.kind == EntityKind::variable) {
    facts.is_static = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1;
    facts.has_initializer = is_initialised(declaration);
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
    // In a template, whether a defaulted constructor is `constexpr` is decided for each instantiation.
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
  facts.defaults = default_arguments(function);
  facts.is_overloaded = is_overloaded(function);
  facts.is_virtual = clang_CXXMethod_isVirtual(function) != 0;
  facts.is_const_member = clang_CXXMethod_isConst(function) != 0;
  read_specifiers(facts, function);
  // A later declaration inherits attributes without printing them.
  const CXCursor first = clang_getCanonicalCursor(pattern_of(function));
  if (facts.type->kind == TypeKind::void_type && clang_equalCursors(first, function) == 0)
    read_specifiers(facts, first);
  if (to_string(clang_getTypeSpelling(signature)).ends_with("((noreturn))")) facts.is_noreturn = true;
  if (!operator_symbol(facts.name).empty()) facts.sibling_operators = sibling_operators(function);
}

bool Facts::is_overloaded(CXCursor function) {
  if (!dialect_.is_cxx) return false;
  const CXCursor pattern = pattern_of(function);
  if (kind_of(pattern) == CXCursor_FunctionTemplate || is_constructor(function)) return true;
  CXCursor scope = clang_getCursorSemanticParent(pattern);
  if (!is_class(kind_of(scope)))
    scope = clang_getTranslationUnitCursor(clang_Cursor_getTranslationUnit(function));
  const auto [entry, is_new] = functions_by_scope_.try_emplace(scope);
  if (is_new) count_functions(scope, entry->second);
  return entry->second[spelling_of(function)] > 1;
}

std::string Facts::next_enumerator(CXCursor enumerator) {
  if (const auto known = next_enumerators_.find(enumerator); known != next_enumerators_.end())
    return known->second;
  std::vector<CXCursor> all = children_of(clang_getCursorSemanticParent(enumerator));
  std::erase_if(all, [](CXCursor member) { return kind_of(member) != CXCursor_EnumConstantDecl; });
  std::string next;
  // Go backwards, twice round, so that the last enumerators get the first as their successor.
  for (std::size_t step = 2 * all.size(); step > 0; --step) {
    const CXCursor own = all[(step - 1) % all.size()];
    const CXCursor following = all[step % all.size()];
    if (clang_getEnumConstantDeclValue(own) != clang_getEnumConstantDeclValue(following))
      next = spelling_of(following);
    next_enumerators_[own] = next;
  }
  return next_enumerators_[enumerator];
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
