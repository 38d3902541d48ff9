#include "engine/writer/reading/allocator_hooks.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

/// The function of the C library whose type the declaration points to. Empty for any other.
std::string role_of(CXCursor declaration) {
  const std::string type =
      to_string(clang_getTypeSpelling(clang_getCanonicalType(clang_getCursorType(declaration))));
  const std::string sized =
      replace_all(replace_all(type, "unsigned long", "size_t"), "unsigned int", "size_t");
  if (sized == "void *(*)(size_t)") return "malloc";
  if (sized == "void *(*)(void *, size_t)") return "realloc";
  return sized == "void (*)(void *)" ? "free" : "";
}

} // namespace

std::optional<AllocatorHooks> allocator_hooks_of(CXCursor function) {
  AllocatorHooks hooks{.setter = qualified_name_of(function)};
  std::vector<CXCursor> parts = children_of(function);
  std::erase_if(parts, [](CXCursor part) { return kind_of(part) != CXCursor_ParmDecl; });
  if (parts.size() == 1) {
    const CXType table = clang_getPointeeType(clang_getCursorType(parts.front()));
    if (table.kind == CXType_Invalid) return std::nullopt;
    hooks.table_type = to_string(clang_getTypeSpelling(clang_getUnqualifiedType(table)));
    parts = children_of(clang_getTypeDeclaration(clang_getCanonicalType(table)));
    std::erase_if(parts, [](CXCursor part) { return kind_of(part) != CXCursor_FieldDecl; });
  }
  for (const CXCursor part : parts) hooks.roles.push_back(role_of(part));
  const auto count = [&](const char* role) { return std::ranges::count(hooks.roles, role); };
  const bool is_setter = count("") == 0 && count("malloc") == 1 && count("free") == 1 &&
                         !contains(to_lower(hooks.setter), "get");
  return is_setter ? std::optional(hooks) : std::nullopt;
}

} // namespace cmutate::writer
