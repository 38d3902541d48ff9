#pragma once

#include "engine/ports/test_framework.hpp"
#include "engine/writer/text/code_style.hpp"

#include <map>

namespace cmutate::writer {

/// Where a test goes that joins a suite, as in `TestLayout`.
struct SuiteEnd {
  std::uint32_t offset = 0;
  std::string head;
  Fixture fixture;
};

/// Where a new test goes in a test file, and what it looks like there.
struct TestLayout {
  CodeStyle style;
  std::string line_ending = "\n";
  /// The start of the line before which the test goes, or the end of the file.
  std::uint32_t offset = 0;
  std::string outer_indent;
  /// For a test within `main`: where the line of that function starts.
  std::uint32_t main_offset = 0;
  /// What comes before its brace. `{name}`, `{Name}` and `{sentence}` stand for its name in three spellings.
  /// Empty for a block within `main`.
  std::string head;
  /// By name, the suites of the file. `offset` and `head` are those of the largest.
  std::map<std::string, SuiteEnd> suites;
  /// True if the names of its tests have the word "should".
  bool says_should = false;
  bool has_brace_on_own_line = false;
  /// For a file without a framework: whether it has a function or macro that checks things.
  bool has_own_checks = false;
  /// A statement with which the file's tests start, such as one that marks a parameter as unused.
  std::string first_statement;
  /// A line that makes the program run the test, if it takes one.
  std::string registration;
  std::uint32_t registration_offset = 0;
  std::uint32_t include_offset = 0;
  std::set<std::string> included_names;
  /// The `#define` lines before its last `#include`, which may configure the project's headers.
  std::string defines;
};

/// For a test within `main`, where the file has no check that works.
inline Checks returning_checks() {
  return {.is_true = "if (!({actual})) return 1"};
}

/// Empty if the file has no place for a test. `framework` is null for a program that uses none.
std::optional<TestLayout> layout_of(std::string_view text, const TestFramework* framework, Dialect dialect);

} // namespace cmutate::writer
