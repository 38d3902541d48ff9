#pragma once

#include "engine/model/results.hpp"

#include <string>
#include <vector>

namespace cmutate {

/// The tests for one mutant.
struct UnitChoice {
  /// The units that run its code, or may; failing and flaky ones too.
  std::vector<UnitIndex> covering;
  /// Those of them in which it can make a difference.
  std::vector<UnitIndex> to_run;
  /// How they were found, in a word or two.
  std::string rule;
  /// The verdict if nothing covers it.
  Verdict if_uncovered = Verdict::no_coverage;

  static UnitChoice of(std::vector<UnitIndex> units, std::string rule) {
    return {.covering = units, .to_run = std::move(units), .rule = std::move(rule)};
  }
};

} // namespace cmutate
