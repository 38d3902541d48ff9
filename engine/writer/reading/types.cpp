#include "engine/writer/reading/types.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <array>

namespace cmutate::writer {
namespace {

CXType bare(CXType type) {
  // libclang crashes on an invalid type here.
  const CXType canonical = clang_getCanonicalType(type);
  return canonical.kind == CXType_Invalid ? canonical : clang_getUnqualifiedType(canonical);
}

std::string canonical_spelling(CXType type) {
  return to_string(clang_getTypeSpelling(bare(type)));
}

bool is_const_type(CXType type) {
  return clang_isConstQualifiedType(clang_getCanonicalType(type)) != 0;
}

/// The name of its typedef, if anybody may use that.
std::string written_spelling(CXType type) {
  if (type.kind == CXType_Elaborated) type = clang_Type_getNamedType(type);
  const CXCursor name = clang_getTypeDeclaration(type);
  const bool has_name = type.kind == CXType_Typedef &&
                        !is_class(kind_of(clang_getCursorSemanticParent(name))) &&
                        !is_const_type(clang_getTypedefDeclUnderlyingType(name));
  return has_name ? qualified_name_of(name) : canonical_spelling(type);
}

/// What a pointer, a reference or an array leads to, with its typedef.
CXType target_of(CXType type) {
  if (type.kind == CXType_Elaborated) return target_of(clang_Type_getNamedType(type));
  if (type.kind == CXType_Typedef)
    return target_of(clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type)));
  for (const CXType each : {type, clang_getCanonicalType(type)})
    for (const CXType target : {clang_getPointeeType(each), clang_getArrayElementType(each)})
      if (target.kind != CXType_Invalid) return target;
  return {CXType_Invalid, {}};
}

bool is_plain_char(CXType type) {
  return bare(type).kind == CXType_Char_S || bare(type).kind == CXType_Char_U;
}

std::string standard_template_of(CXType type) {
  const std::string name = qualified_name_of(clang_getTypeDeclaration(bare(type)));
  return bare(type).kind == CXType_Record && name.starts_with("std::") ? name.substr(5) : "";
}

CXType template_argument(CXType type, unsigned position) {
  return clang_Type_getTemplateArgumentAsType(bare(type), position);
}

std::optional<Scalar> enumeration_of(CXType type, Scalar scalar) {
  const CXCursor declaration = clang_getTypeDeclaration(bare(type));
  scalar.kind = ScalarKind::enumeration;
  scalar.is_signed = bare(clang_getEnumDeclIntegerType(declaration)).kind >= CXType_Char_S;
  for (const CXCursor constant : children_of(declaration))
    if (kind_of(constant) == CXCursor_EnumConstantDecl)
      scalar.enumerators.push_back(
          {qualified_name_of(constant),
           scalar.is_signed ? clang_getEnumConstantDeclValue(constant)
                            : static_cast<std::int64_t>(clang_getEnumConstantDeclUnsignedValue(constant))});
  if (!is_accessible(declaration) || contains(scalar.canonical, "(")) return std::nullopt;
  return scalar;
}

std::optional<Scalar> scalar_of(CXType type) {
  const CXTypeKind kind = bare(type).kind;
  const bool is_number = kind >= CXType_Bool && kind <= CXType_Double;
  Scalar scalar{.spelling = written_spelling(type), .canonical = canonical_spelling(type)};
  if (is_number || kind == CXType_Enum) scalar.bits = static_cast<int>(8 * clang_Type_getSizeOf(bare(type)));
  if (kind == CXType_Enum) return enumeration_of(type, scalar);
  if (kind == CXType_Pointer && is_plain_char(target_of(type)) && is_const_type(target_of(type)))
    return Scalar{ScalarKind::text, "const char*", "const char*"};
  if (const std::string name = standard_template_of(type);
      is_among(name, {"basic_string", "basic_string_view"}) && is_plain_char(template_argument(type, 0)))
    return Scalar{ScalarKind::string, "std::" + name.substr(6), "std::" + name.substr(6)};
  if (!is_number || scalar.bits > 64) return std::nullopt;
  scalar.is_signed = kind >= CXType_Char_S;
  if (kind == CXType_Bool) scalar = {ScalarKind::boolean, "bool", scalar.canonical, 8};
  if (is_plain_char(type)) scalar.kind = ScalarKind::character;
  if (kind >= CXType_Float) scalar.kind = ScalarKind::real;
  return scalar;
}

std::optional<Operand> container_of(CXType type) {
  const std::string name = standard_template_of(type);
  const bool is_map = name == "map";
  if (!is_map && !is_among(name, {"vector", "list", "deque", "set", "multiset", "span", "optional"}))
    return std::nullopt;
  Operand container{.shape = Shape::container};
  std::vector<std::string> spellings;
  for (unsigned position = 0; position < (is_map ? 2U : 1U); ++position) {
    const std::optional<Scalar> item = scalar_of(template_argument(type, position));
    if (!item || item->kind == ScalarKind::text) return std::nullopt;
    container.scalars.push_back(*item);
    spellings.push_back(item->spelling);
  }
  if (name == "span" && !is_const_type(template_argument(type, 0))) return std::nullopt;
  container.spelling = "std::" + (name == "span" ? "vector" : name) + "<" + join(spellings, ", ") + ">";
  return container;
}

bool names_length(const Operand& number) {
  if (number.shape != Shape::scalar || number.scalars.front().kind != ScalarKind::integer ||
      number.length_of >= 0)
    return false;
  const std::string name = to_lower(number.name);
  return is_among(name, {"n", "sz", "nbytes", "nchars", "bytes"}) ||
         (name.empty() && number.scalars.front().spelling.ends_with("size_t")) ||
         std::ranges::any_of(std::array{"len", "size", "count", "num_", "capacity"},
                             [&](const char* part) { return contains(name, part); });
}

} // namespace

Path file_of(CXCursor cursor) {
  CXFile file = nullptr;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
  return file == nullptr ? Path() : normal_path(to_string(clang_getFileName(file)));
}

bool is_accessible(CXCursor declaration) {
  for (; clang_isDeclaration(kind_of(declaration)) != 0;
       declaration = clang_getCursorSemanticParent(declaration))
    if (const CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(declaration);
        access == CX_CXXPrivate || access == CX_CXXProtected)
      return false;
  return true;
}

bool can_be_destroyed(CXCursor record) {
  const CXCursor definition = clang_getCursorDefinition(record);
  return clang_Cursor_isNull(definition) == 0 &&
         std::ranges::none_of(children_of(definition), [](CXCursor member) {
           return kind_of(member) == CXCursor_Destructor &&
                  (!is_accessible(member) || clang_CXXMethod_isDeleted(member) != 0);
         });
}

void TypeReader::add_bases(CXCursor declaration, std::vector<std::string>& bases) {
  for (const CXCursor child : children_of(clang_getCursorDefinition(declaration))) {
    if (kind_of(child) != CXCursor_CXXBaseSpecifier || clang_getCXXAccessSpecifier(child) != CX_CXXPublic)
      continue;
    if (const std::string key = class_key(clang_getCursorType(child)); !key.empty()) bases.push_back(key);
    add_bases(clang_getTypeDeclaration(bare(clang_getCursorType(child))), bases);
  }
}

std::string TypeReader::class_key(CXType type) {
  const CXCursor declaration = clang_getTypeDeclaration(bare(type));
  std::string key = canonical_spelling(type);
  if (bare(type).kind != CXType_Record || key.find_first_of("<(") != std::string::npos ||
      !is_own_header_(file_of(clang_getCanonicalCursor(declaration))) || !is_accessible(declaration))
    return "";
  const auto [entry, is_new] = classes_.try_emplace(key, ObjectClass{key, key});
  ObjectClass& known = entry->second;
  if (known.spelling.starts_with("struct ") || known.spelling.starts_with("union "))
    known.spelling = written_spelling(type);
  if (is_new) add_bases(declaration, known.bases);
  if (is_new && can_be_destroyed(declaration) && clang_getCursorLanguage(declaration) == CXLanguage_CPlusPlus)
    known.releaser = "delete";
  return key;
}

std::vector<ObjectClass> TypeReader::classes() const {
  std::vector<ObjectClass> all;
  all.reserve(classes_.size());
  for (const auto& [key, known] : classes_) all.push_back(known);
  return all;
}

Operand TypeReader::by_value(CXType type) {
  if (const std::optional<Scalar> scalar = scalar_of(type))
    return {.shape = Shape::scalar,
            .passing = scalar->kind == ScalarKind::text ? Passing::pointer : Passing::value,
            .is_const = true,
            .spelling = scalar->spelling,
            .scalars = {*scalar}};
  if (const std::optional<Operand> container = container_of(type); container && has_initialiser_lists_)
    return *container;
  const std::string key = class_key(type);
  return key.empty() ? Operand() : Operand{.shape = Shape::object, .class_key = key};
}

Operand TypeReader::by_pointer(CXType type, CXType pointee) {
  Operand operand{.shape = Shape::pointer,
                  .passing = Passing::pointer,
                  .is_const = is_const_type(pointee),
                  .spelling = bare(type).kind == CXType_Pointer ? canonical_spelling(type)
                                                                : canonical_spelling(pointee) + "*",
                  .class_key = class_key(pointee)};
  const std::optional<Scalar> item = bare(pointee).kind == CXType_Void
                                         ? Scalar{ScalarKind::integer, "unsigned char", "void", 8}
                                         : scalar_of(pointee);
  if (!operand.class_key.empty()) operand.shape = Shape::object;
  if (!item || (item->kind == ScalarKind::string && operand.is_const)) return operand;
  operand.scalars = {*item};
  operand.shape =
      operand.is_const || item->is_byte() || bare(type).kind != CXType_Pointer ? Shape::array : Shape::output;
  return operand;
}

Operand TypeReader::parameter(CXType type) {
  const CXTypeKind kind = bare(type).kind;
  const CXType target = target_of(type);
  if (target.kind == CXType_Invalid || scalar_of(type)) return by_value(type);
  if (kind != CXType_LValueReference && kind != CXType_RValueReference) return by_pointer(type, target);
  Operand operand = by_value(target);
  const bool is_temporary = kind == CXType_RValueReference;
  if (operand.shape == Shape::object && is_temporary) return {};
  if (operand.shape != Shape::object && (is_temporary || is_const_type(target))) return operand;
  if (operand.shape == Shape::scalar) operand.shape = Shape::output;
  operand.passing = Passing::reference;
  operand.is_const = is_const_type(target);
  return operand;
}

Operand TypeReader::result(CXType type) {
  const CXTypeKind kind = bare(type).kind;
  const CXType target = target_of(type);
  if (const std::string name = standard_template_of(type); name == "unique_ptr" || name == "shared_ptr") {
    const CXType held = template_argument(type, 0);
    const std::string key = class_key(held);
    if (key.empty()) return {};
    return {.shape = Shape::object,
            .passing = Passing::smart_pointer,
            .is_const = is_const_type(held),
            .spelling = "std::" + name + "<" + (is_const_type(held) ? "const " : "") + key + ">",
            .class_key = key};
  }
  if (kind == CXType_LValueReference) {
    Operand operand = by_value(target);
    if (operand.shape != Shape::object) return operand;
    operand.passing = Passing::reference;
    operand.is_const = is_const_type(target);
    return operand;
  }
  if (kind != CXType_Pointer) {
    const Operand operand = by_value(type);
    return operand.shape != Shape::object || can_be_destroyed(clang_getTypeDeclaration(bare(type)))
               ? operand
               : Operand();
  }
  if (is_plain_char(target))
    return {.shape = Shape::scalar,
            .passing = Passing::pointer,
            .is_const = is_const_type(target),
            .scalars = {{ScalarKind::text, is_const_type(target) ? "const char*" : "char*", "const char*"}}};
  Operand operand = by_pointer(type, target);
  if (operand.shape != Shape::object)
    operand = {.shape = Shape::pointer,
               .passing = Passing::pointer,
               .is_const = operand.is_const,
               .spelling = operand.spelling};
  return contains(operand.spelling, "(") ? Operand() : operand;
}

void pair_lengths(std::vector<Operand>& parameters) {
  for (const int step : {1, -1})
    for (int at = 0; at < std::ssize(parameters); ++at) {
      Operand& data = parameters[at];
      const bool can_be_measured =
          data.passing == Passing::pointer && !data.scalars.empty() && !data.has_length;
      if (!can_be_measured || at + step < 0 || at + step >= std::ssize(parameters) ||
          !names_length(parameters[at + step]))
        continue;
      if (data.shape == Shape::output && (step < 0 || data.scalars.front().kind == ScalarKind::string))
        continue;
      if (data.shape == Shape::output) data.shape = Shape::array;
      data.has_length = true;
      parameters[at + step].length_of = at;
    }
  // Such a pointer is the user's own data, or one that the library has given out.
  for (Operand& data : parameters)
    if (data.holds_bytes() && data.scalars.front().canonical == "void" && !data.has_length)
      data = {
          .name = data.name, .shape = Shape::pointer, .passing = Passing::pointer, .spelling = data.spelling};
}

} // namespace cmutate::writer
