#pragma once

#include "engine/mutants/operators/syntax.hpp"

#include <map>
#include <set>

namespace cmutate::writer {

/// The forms of `CheckForms`, which may also come from the test file's own checks. There `{message}` stands
/// for a string literal.
struct Checks {
  std::string is_true;
  std::string is_false;
  std::string require;
  std::string equal;
  std::string equal_real;
  std::string equal_text;
  std::string equal_memory;
  std::string is_null;
  std::string is_not_null;
  std::string throws;
  std::string fail;
  std::string trace;
  /// True if `equal` needs two values of the very same type.
  bool needs_equal_types = false;
  /// True if it takes enumerators all the same.
  bool compares_enumerators = false;
};

/// What a test gets from its fixture.
struct Fixture {
  /// By the name of its class, a member that is as its default constructor has made it.
  std::map<std::string, std::string, std::less<>> objects;
  /// By an expression, the member function that compares it with its one argument.
  std::map<std::string, std::string, std::less<>> checks;
};

/// How statements are written at one place in a test file.
struct CodeStyle {
  Dialect dialect;
  Checks checks;
  Fixture fixture;
  std::string indent = "  ";
  bool declares_first = false;
  /// True if the brace of an `if` or a loop has a line of its own.
  bool breaks_before_brace = false;
  /// True if the file uses `NULL` already, and so has a header for it.
  bool knows_null = false;
  /// True for C++ that may also have to build as C++98.
  bool avoids_nullptr = false;
  /// "char *text", not "char* text".
  bool star_binds_right = false;
  /// Such as "shop::": what may be left off a name.
  std::set<std::string> open_namespaces;
  /// Names that a variable would hide.
  std::set<std::string> taken_names;

  std::string comment(const std::string& words) const {
    return dialect.is_cxx ? "// " + words : "/* " + words + " */";
  }
};

/// C89 allows no declaration after a statement.
inline bool must_declare_first(const Dialect& dialect) {
  return !dialect.is_cxx && dialect.year < 1999;
}

} // namespace cmutate::writer
