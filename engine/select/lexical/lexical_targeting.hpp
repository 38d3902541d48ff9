#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/test_framework.hpp"

#include <functional>
#include <map>
#include <span>
#include <unordered_map>

namespace cmutate {

struct TestTexts {
  /// The test sources, by their paths relative to the source root. Leave out the code to mutate, since it
  /// mentions all its own functions.
  std::map<std::string, std::string> by_file;
  /// The files of each program. Files missing from `by_file` are skipped.
  std::vector<std::vector<std::string>> programs;
  /// For each `TestUnit::test`, the index of its program. Thousands of tests may share one.
  std::map<std::string, std::size_t> program_by_test;
};

/// Whether a pattern of `tests.mappings` matches a name.
using NameMatcher = std::function<bool(const std::string& pattern, const std::string& name)>;

struct LexicalChoice {
  /// In rising order. Empty means `unresolved`.
  std::vector<UnitIndex> units;
  /// "mention", "file name", "mapping", "fallback" or "unresolved"; "mention + mapping" if both gave units.
  std::string rule;
};

/// Chooses tests by what their text mentions, for when coverage cannot be measured. It keeps no reference to
/// its arguments, and is safe on any thread.
class LexicalTargeting {
public:
  LexicalTargeting(std::span<const TestUnit> units, const TestTexts& texts, const Settings& settings,
                   const NameMatcher& matches, const TestFrameworks& frameworks);

  /// `file` is relative to the source root; `function` is qualified, or empty outside any function.
  LexicalChoice choose(const std::string& file, std::string_view function) const;

  /// What `tests.mappings` adds for the file, in rising order.
  std::vector<UnitIndex> mapped_to(const std::string& file) const;

  /// The units most likely meant for a file with these functions; empty if there is no sign of any.
  std::vector<UnitIndex> best_guess(const std::string& file, std::span<const Function> functions) const;

private:
  using Units = std::vector<UnitIndex>;

  struct File;

  static std::vector<File> place_units(std::span<const TestUnit> units, const TestTexts& texts,
                                       const TestFrameworks& frameworks);
  void index_file(const File& file);
  void index_name(std::string_view name, std::size_t group);
  std::size_t add_group(Units units);
  Units units_in(const std::unordered_map<std::string, std::vector<std::size_t>>& index,
                 const std::vector<std::string>& keys) const;

  std::size_t unit_count_;
  LexicalFallback fallback_;
  std::map<std::string, Units> mapped_;
  /// Each group holds the units of one case, of the rest of one file, or of one name. The two maps below hold
  /// indices of groups, so that their size is not words times units.
  std::vector<Units> groups_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_identifier_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
};

} // namespace cmutate
