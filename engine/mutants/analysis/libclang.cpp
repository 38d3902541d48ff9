#include "engine/mutants/analysis/libclang.hpp"

#include <cmath>

namespace cmutate {

std::string to_string(CXString text) {
  const char* characters = clang_getCString(text);
  std::string copy = characters == nullptr ? "" : characters;
  clang_disposeString(text);
  return copy;
}

bool accepts_arguments(const std::vector<std::string>& arguments) {
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  CXUnsavedFile empty{"empty", "", 0};
  CXIndex index = clang_createIndex(0, 0);
  CXTranslationUnit unit = clang_parseTranslationUnit(index, empty.Filename, words.data(),
                                                      static_cast<int>(words.size()), &empty, 1, 0);
  const bool is_accepted = unit != nullptr && clang_getNumDiagnostics(unit) == 0;
  clang_disposeTranslationUnit(unit);
  clang_disposeIndex(index);
  return is_accepted;
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  const auto collect = [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(child);
    return CXChildVisit_Continue;
  };
  clang_visitChildren(cursor, collect, &children);
  return children;
}

bool is_function(CXCursorKind kind) {
  return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod || kind == CXCursor_Constructor ||
         kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction ||
         kind == CXCursor_FunctionTemplate;
}

bool is_class(CXCursorKind kind) {
  return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl || kind == CXCursor_UnionDecl ||
         kind == CXCursor_ClassTemplate || kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool is_constructor(CXCursor function) {
  return kind_of(function) == CXCursor_Constructor ||
         clang_getTemplateCursorKind(function) == CXCursor_Constructor;
}

bool is_in_system_header(CXCursor cursor) {
  return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0;
}

std::string qualified_name_of(CXCursor declaration) {
  std::string name = spelling_of(declaration);
  // The constructor of a template is spelled with the template's parameters.
  if (!name.starts_with("operator")) name = name.substr(0, name.find('<'));
  for (CXCursor scope = clang_getCursorSemanticParent(declaration); clang_isDeclaration(kind_of(scope)) != 0;
       scope = clang_getCursorSemanticParent(scope)) {
    const CXCursorKind kind = kind_of(scope);
    if (is_function(kind)) break;
    const bool names = is_class(kind) || (kind == CXCursor_EnumDecl && clang_EnumDecl_isScoped(scope) != 0) ||
                       (kind == CXCursor_Namespace && clang_Cursor_isInlineNamespace(scope) == 0);
    if (names && clang_Cursor_isAnonymous(scope) == 0) name.insert(0, spelling_of(scope) + "::");
  }
  return name;
}

CXCursor pattern_of(CXCursor declaration) {
  const CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
  const bool is_own =
      clang_isDeclaration(kind_of(pattern)) == 0 || clang_equalCursors(pattern, declaration) != 0;
  return is_own ? declaration : pattern_of(pattern);
}

std::optional<std::int64_t> whole_value(CXCursor expression) {
  CXEvalResult result = clang_Cursor_Evaluate(expression);
  if (result == nullptr) return std::nullopt;
  std::optional<std::int64_t> value;
  if (clang_EvalResult_getKind(result) == CXEval_Int) value = clang_EvalResult_getAsLongLong(result);
  if (clang_EvalResult_getKind(result) == CXEval_Float) {
    constexpr double exact_limit = 1e15;
    const double number = clang_EvalResult_getAsDouble(result);
    if (std::abs(number) < exact_limit && number == std::trunc(number))
      value = static_cast<std::int64_t>(number);
  }
  clang_EvalResult_dispose(result);
  return value;
}

} // namespace cmutate
