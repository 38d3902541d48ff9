#pragma once

#include <clang-c/Index.h>

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

// libclang's C interface, in the types of C++.
namespace cmutate {

/// Frees the string.
std::string to_string(CXString text);

/// Whether libclang can parse an empty file with these arguments, and finds no fault with them.
bool accepts_arguments(const std::vector<std::string>& arguments);

std::vector<CXCursor> children_of(CXCursor cursor);

inline CXCursorKind kind_of(CXCursor cursor) {
  return clang_getCursorKind(cursor);
}

inline std::string spelling_of(CXCursor cursor) {
  return to_string(clang_getCursorSpelling(cursor));
}

bool is_function(CXCursorKind kind);
bool is_class(CXCursorKind kind);
bool is_constructor(CXCursor function);
bool is_in_system_header(CXCursor cursor);

/// Without inline and anonymous namespaces or template arguments. A function's locals are not qualified.
std::string qualified_name_of(CXCursor declaration);

/// The template or member of one that a declaration was instantiated from, or else itself.
CXCursor pattern_of(CXCursor declaration);

/// The value of a constant expression, if it is a whole number.
std::optional<std::int64_t> whole_value(CXCursor expression);

struct CursorHash {
  std::size_t operator()(const CXCursor& cursor) const { return clang_hashCursor(cursor); }
};
struct CursorEquality {
  bool operator()(const CXCursor& left, const CXCursor& right) const {
    return clang_equalCursors(left, right) != 0;
  }
};

template <class Value>
using CursorMap = std::unordered_map<CXCursor, Value, CursorHash, CursorEquality>;

} // namespace cmutate
