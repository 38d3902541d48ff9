#pragma once

#include "engine/model/results.hpp"

#include <set>

// Undetected mutants, grouped by the test that would kill them. Gaps follow from the results alone, so every
// stored or merged report has them.
namespace cmutate {

enum class GapKind {
  untested_function,
  untaken_branch,
  boundary,
  missing_input,
  unchecked_result,
  memory_error,
  test_cannot_fail,
  other
};

/// As reports spell it: "untested-function".
std::string_view name_of(GapKind kind);

/// One thing that a test must do. Code in the texts is in backticks.
struct GapStep {
  GapKind kind = GapKind::other;
  const FileResults* file = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t line = 0;
  /// What is wrong, without a full stop.
  std::string title;
  std::string text;
  /// The first is the one to show.
  std::vector<const MutantResult*> mutants;
  /// Why few would write this test, as in "failed allocation". Empty for most.
  std::string low_priority;
  /// How much the test is worth. Only the order means something.
  double worth = 0;
};

struct Gap {
  /// That of the first step. The others may be elsewhere.
  const FileResults* file = nullptr;
  /// The most worthwhile comes first, and stands for the gap.
  std::vector<GapStep> steps;
  double worth = 0;

  const GapStep& lead() const { return steps.front(); }
  const MutantResult& lead_mutant() const { return *lead().mutants.front(); }
  std::vector<const MutantResult*> mutants() const;
  bool is_new() const;
};

/// Best first. Every mutant that survived or is uncovered is in exactly one. They point into the results.
std::vector<Gap> find_gaps(const Results& results);

/// The gaps that hold one of these mutants of the results, best first.
std::vector<Gap> gaps_holding(const Results& results, const std::set<const MutantResult*>& mutants);

} // namespace cmutate
