#include "engine/mutants/analysis/facts.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace cmutate {
namespace {

TypeKind type_kind_of(CXTypeKind kind) {
  if (kind >= CXType_Char_U && kind <= CXType_UInt128) return TypeKind::unsigned_integer;
  if (kind >= CXType_Char_S && kind <= CXType_Int128) return TypeKind::signed_integer;
  switch (kind) {
  case CXType_Void:
    return TypeKind::void_type;
  case CXType_Bool:
    return TypeKind::boolean;
  case CXType_Float:
  case CXType_Double:
  case CXType_LongDouble:
    return TypeKind::floating;
  case CXType_Enum:
    return TypeKind::enumeration;
  case CXType_Pointer:
  case CXType_NullPtr:
    return TypeKind::pointer;
  case CXType_ConstantArray:
  case CXType_IncompleteArray:
  case CXType_VariableArray:
  case CXType_DependentSizedArray:
    return TypeKind::array;
  case CXType_Record:
    return TypeKind::record;
  case CXType_Dependent:
  case CXType_Unexposed:
  case CXType_Auto:
    return TypeKind::dependent;
  default:
    return TypeKind::other;
  }
}

/// Empty if the enumerators' qualified names would need template arguments.
std::vector<Enumerator> enumerators_of(CXCursor enumeration) {
  for (CXCursor scope = clang_getCursorSemanticParent(enumeration); is_class(kind_of(scope));
       scope = clang_getCursorSemanticParent(scope))
    if (clang_getTemplateCursorKind(pattern_of(scope)) != CXCursor_NoDeclFound) return {};
  std::vector<Enumerator> enumerators;
  for (const CXCursor child : children_of(clang_getCursorDefinition(enumeration)))
    if (kind_of(child) == CXCursor_EnumConstantDecl)
      enumerators.push_back({qualified_name_of(child), clang_getEnumConstantDeclValue(child)});
  return enumerators;
}

std::vector<CXType> field_types(CXType record) {
  std::vector<CXType> types;
  const auto collect = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXType>*>(list)->push_back(clang_getCursorType(field));
    return CXVisit_Continue;
  };
  clang_Type_visitFields(record, collect, &types);
  return types;
}

/// libclang shows no members of an instantiated class, but those of its template.
std::vector<CXCursor> members_of(CXType record) {
  const CXCursor declaration = clang_getTypeDeclaration(record);
  return children_of(clang_getCursorDefinition(pattern_of(declaration)));
}

bool is_complete(CXType record) {
  return clang_Cursor_isNull(clang_getCursorDefinition(pattern_of(clang_getTypeDeclaration(record)))) == 0;
}

bool is_own_copy(CXCursor member) {
  if (kind_of(member) != CXCursor_Destructor && clang_CXXConstructor_isCopyConstructor(member) == 0 &&
      clang_CXXConstructor_isMoveConstructor(member) == 0)
    return false;
  return clang_CXXMethod_isDeleted(member) == 0 && clang_CXXMethod_isDefaulted(member) == 0 &&
         clang_CXXMethod_isDefaulted(clang_getCursorDefinition(member)) == 0;
}

bool is_character(const Type& type) {
  return type.is_integer() && contains(type.name, "char");
}

} // namespace

const Type& Facts::type(CXType type) {
  if (type.kind == CXType_Invalid) return no_type();
  // A type is interned with its qualifiers, and this is its address.
  const auto [entry, is_new] = types_.try_emplace(type.data[0]);
  Type& facts = entry->second;
  if (!is_new) return facts;

  CXType canonical = clang_getCanonicalType(type);
  facts.is_reference = canonical.kind == CXType_LValueReference || canonical.kind == CXType_RValueReference;
  if (facts.is_reference) canonical = clang_getCanonicalType(clang_getPointeeType(canonical));
  facts.kind = type_kind_of(canonical.kind);
  facts.spelling = to_string(clang_getTypeSpelling(type));
  facts.identity = clang_getUnqualifiedType(canonical).data[0];
  facts.is_deduced = is_deduced(type);
  facts.is_const = clang_isConstQualifiedType(canonical) != 0;
  facts.is_volatile = clang_isVolatileQualifiedType(canonical) != 0;
  const CXCursor declaration = clang_getTypeDeclaration(canonical);
  facts.name = clang_isDeclaration(kind_of(declaration)) != 0
                   ? qualified_name_of(declaration)
                   : to_string(clang_getTypeSpelling(clang_getUnqualifiedType(canonical)));

  if (facts.kind == TypeKind::pointer) facts.element = &this->type(clang_getPointeeType(canonical));
  if (facts.kind == TypeKind::enumeration) facts.enumerators = enumerators_of(declaration);
  if (facts.kind == TypeKind::record) describe_record(facts, canonical);
  if (facts.kind == TypeKind::array) {
    facts.element = &this->type(clang_getArrayElementType(canonical));
    facts.contains_char_array = is_character(*facts.element) || facts.element->contains_char_array;
    facts.has_empty_value = facts.element->has_empty_value;
    facts.allocates = facts.element->allocates;
    facts.is_copyable = facts.element->is_copyable;
  }
  if (facts.kind != TypeKind::dependent) facts.is_plain = clang_isPODType(canonical) != 0;
  if (facts.is_scalar()) facts.has_empty_value = facts.is_copyable = true;
  if (facts.kind == TypeKind::record) facts.is_copyable = is_copyable(facts, canonical);
  return facts;
}

void Facts::describe_record(Type& facts, CXType canonical) {
  for (int index = 0; index < clang_Type_getNumTemplateArguments(canonical); ++index) {
    const Type& argument = type(clang_Type_getTemplateArgumentAsType(canonical, index));
    if (index == 0) facts.element = &argument;
    if (&argument != &no_type()) facts.arguments.push_back(&argument);
  }
  // These standard types are known by name: their constructors are too intricate to read, and their fields
  // vary by library.
  static const std::set<std::string_view> containers = {
      "std::basic_string",  "std::vector",   "std::deque",           "std::list", "std::forward_list",
      "std::map",           "std::multimap", "std::unordered_map",   "std::set",  "std::multiset",
      "std::unordered_set", "std::function", "std::filesystem::path"};
  static const std::set<std::string_view> others_with_empty_value = {
      "std::basic_string_view", "std::optional", "std::unique_ptr", "std::shared_ptr",
      "std::weak_ptr",          "std::any",      "std::bitset",     "std::chrono::duration",
      "std::chrono::time_point"};
  facts.allocates = containers.contains(facts.name);
  facts.has_empty_value = facts.allocates || others_with_empty_value.contains(facts.name);
  if (facts.has_empty_value) return;

  facts.has_empty_value = has_empty_value(canonical);
  facts.has_own_copy = !is_in_system_header(clang_getTypeDeclaration(canonical)) &&
                       std::ranges::any_of(members_of(canonical), is_own_copy);
  for (const CXType field : field_types(canonical)) {
    facts.contains_char_array = facts.contains_char_array || type(field).contains_char_array;
    facts.allocates = facts.allocates || (type(field).allocates && !type(field).is_reference);
  }
}

bool Facts::has_empty_value(CXType record) {
  if (!is_complete(record) || clang_CXXRecord_isAbstract(clang_getTypeDeclaration(record)) != 0) return false;
  if (!dialect_.is_cxx) return true;
  const auto is_fine = [&](CXType part) {
    // Pointers are not looked into, as they may lead back here.
    if (clang_getCanonicalType(part).kind == CXType_Pointer) return true;
    return type(part).has_empty_value && !type(part).is_reference;
  };
  const std::string name = qualified_name_of(clang_getTypeDeclaration(record));
  if (name == "std::pair") return std::ranges::all_of(field_types(record), is_fine);
  if (name == "std::tuple")
    return std::ranges::all_of(type(record).arguments, [](const Type* member) {
      return member->has_empty_value && !member->is_reference;
    });

  bool has_constructor = false;
  bool has_implicit_default = false;
  bool bases_are_fine = true;
  for (const CXCursor member : members_of(record)) {
    if (kind_of(member) == CXCursor_CXXBaseSpecifier && !is_fine(clang_getCursorType(member)))
      bases_are_fine = false;
    if (!is_constructor(member)) continue;
    has_constructor = true;
    if (clang_CXXConstructor_isDefaultConstructor(member) == 0 || clang_CXXMethod_isDeleted(member) != 0 ||
        clang_CXXMethod_isExplicit(member) != 0 || clang_getCXXAccessSpecifier(member) != CX_CXXPublic)
      continue;
    if (clang_CXXMethod_isDefaulted(member) == 0) return true;
    has_implicit_default = true;
  }
  return (!has_constructor || has_implicit_default) && bases_are_fine &&
         std::ranges::all_of(field_types(record), is_fine);
}

bool Facts::is_copyable(const Type& facts, CXType record) {
  if (!is_complete(record)) return false;
  if (!dialect_.is_cxx || facts.name == "std::shared_ptr" || facts.name.ends_with("iterator")) return true;
  if (facts.is_standard()) {
    // Further arguments are allocators and the like.
    const std::size_t held = facts.name.ends_with("map") || !facts.allocates ? 2 : 1;
    const auto can_copy = [](const Type* argument) { return argument->is_copyable; };
    return facts.is_string() ||
           (facts.has_empty_value && facts.name != "std::unique_ptr" &&
            std::ranges::all_of(std::span(facts.arguments).first(std::min(held, facts.arguments.size())),
                                can_copy));
  }
  bool bases_are = true;
  bool moves = false;
  for (const CXCursor member : members_of(record)) {
    if (clang_CXXConstructor_isCopyConstructor(member) != 0)
      return clang_CXXMethod_isDeleted(member) == 0 && clang_getCXXAccessSpecifier(member) == CX_CXXPublic;
    moves = moves || clang_CXXConstructor_isMoveConstructor(member) != 0;
    if (kind_of(member) == CXCursor_CXXBaseSpecifier && !type(clang_getCursorType(member)).is_copyable)
      bases_are = false;
  }
  return bases_are && !moves &&
         std::ranges::all_of(field_types(record), [&](CXType field) { return type(field).is_copyable; });
}

bool is_deduced(CXType type) {
  const CXType pointee = type.kind == CXType_Auto ? CXType{} : clang_getPointeeType(type);
  return type.kind == CXType_Auto || (pointee.kind != CXType_Invalid && is_deduced(pointee));
}

} // namespace cmutate
