#pragma once

#include "engine/model/baseline.hpp"

namespace cmutate::test {

/// Adds a healthy test with so many cases. Returns the unit of the whole, which those of the cases follow.
inline UnitIndex add_suite(Baseline& baseline, std::size_t cases = 0) {
  const std::size_t test = baseline.suites.size();
  const auto whole = static_cast<UnitIndex>(baseline.units.size());
  Suite& suite = baseline.suites.emplace_back(Suite{.whole = whole});
  baseline.units.push_back({.test = test});
  for (std::size_t number = 0; number < cases; ++number) {
    suite.cases.push_back(static_cast<UnitIndex>(baseline.units.size()));
    baseline.units.push_back({.test = test, .test_case = TestCase{.name = "case" + std::to_string(number)}});
  }
  return whole;
}

} // namespace cmutate::test
