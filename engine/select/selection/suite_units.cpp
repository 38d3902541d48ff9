#include "engine/select/selection/suite_units.hpp"

#include <algorithm>
#include <set>

namespace cmutate {

std::vector<UnitIndex> all_of_suite(const Baseline& baseline, const Suite& suite) {
  if (!suite.whole) return {};
  if (suite.cases.empty() || baseline.units[*suite.whole].health == Health::good) return {*suite.whole};
  return suite.cases;
}

std::vector<UnitIndex> all_of_suites(const Baseline& baseline,
                                     const std::function<bool(std::size_t test)>& wanted) {
  std::vector<UnitIndex> units;
  for (std::size_t test = 0; test < baseline.suites.size(); ++test)
    if (wanted(test))
      std::ranges::copy(all_of_suite(baseline, baseline.suites[test]), std::back_inserter(units));
  return units;
}

std::vector<UnitIndex> without_repeats(const Baseline& baseline, std::vector<UnitIndex> units) {
  std::set<std::size_t> split;
  for (const UnitIndex unit : units)
    if (baseline.units[unit].part) split.insert(baseline.units[unit].test);
  std::erase_if(units, [&](UnitIndex index) {
    const MeasuredUnit& unit = baseline.units[index];
    return !unit.part && split.contains(unit.test) && !baseline.suites[unit.test].has_bound_cases;
  });
  return units;
}

} // namespace cmutate
