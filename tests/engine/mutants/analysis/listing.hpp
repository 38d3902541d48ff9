#pragma once

#include "tests/engine/mutants/analysis/snippets.hpp"

// Code with what the analysis finds in it written below each line, after `//>`.
namespace cmutate::test {

enum class Detail {
  /// The line as each mutant leaves it.
  edits,
  hints,
  /// The form of each switch, the code that it wraps and what stands in for that; or else "rebuild".
  switches,
  /// The statement to which line coverage is held.
  statements,
  /// What may be done to each function, and where each turn of a loop is counted.
  functions,
};

struct Listing {
  Detail detail = Detail::edits;
  /// It also gives the language.
  std::string standard = "c++20";
  /// Text that is included first, as a system header.
  std::string_view library;
};

/// Analyses the code without its `//>` lines, and expects to find just those.
void expect_listing(const std::string& operators, std::string_view listed_code, const Listing& listing = {});

/// The declarations of the standard library that operators know. They parse far faster than the real ones.
extern const std::string_view small_library;

} // namespace cmutate::test
