#include "engine/model/baseline.hpp"

#include <algorithm>

namespace cmutate {

std::vector<std::size_t> steps_for(const std::vector<Test>& tests, const Baseline& baseline,
                                   std::size_t test) {
  std::vector<std::size_t> steps;
  const auto add = [&](const std::vector<std::size_t>& more) {
    for (const std::size_t step : more)
      if (step != test && std::ranges::find(steps, step) == steps.end()) steps.push_back(step);
  };
  const std::vector<std::size_t>& predecessors = baseline.suites[test].predecessors;
  for (const std::size_t earlier : predecessors) {
    add(tests[earlier].set_up);
    add({earlier});
  }
  add(tests[test].set_up);
  steps.push_back(test);
  add(tests[test].clean_up);
  for (const std::size_t earlier : predecessors) add(tests[earlier].clean_up);
  return steps;
}

bool needs_driver(const std::vector<Test>& tests, const Baseline& baseline, std::size_t test) {
  return std::ranges::any_of(steps_for(tests, baseline, test),
                             [&](std::size_t step) { return tests[step].needs_driver; });
}

std::vector<std::string> targets_for(const std::vector<Test>& tests, const Baseline& baseline,
                                     std::size_t test) {
  std::vector<std::string> targets;
  for (const std::size_t step : steps_for(tests, baseline, test)) {
    const std::vector<std::string>& needed = tests[step].targets;
    if (needed.empty()) return {};
    targets.insert(targets.end(), needed.begin(), needed.end());
  }
  return targets;
}

std::vector<UnitIndex> all_of_suite(const Baseline& baseline, const Suite& suite) {
  if (!suite.whole) return {};
  if (suite.cases.empty() || baseline.units[*suite.whole].health == Health::good) return {*suite.whole};
  return suite.cases;
}

std::vector<UnitIndex> all_of_suites(const Baseline& baseline,
                                     const std::function<bool(std::size_t test)>& is_wanted) {
  std::vector<UnitIndex> units;
  for (std::size_t test = 0; test < baseline.suites.size(); ++test)
    if (is_wanted(test))
      std::ranges::copy(all_of_suite(baseline, baseline.suites[test]), std::back_inserter(units));
  return units;
}

std::vector<UnitIndex> without_repeats(const Baseline& baseline, std::vector<UnitIndex> units) {
  std::set<std::size_t> split;
  for (const UnitIndex unit : units)
    if (baseline.units[unit].test_case) split.insert(baseline.units[unit].test);
  std::erase_if(units, [&](UnitIndex index) {
    const MeasuredUnit& unit = baseline.units[index];
    return !unit.test_case && split.contains(unit.test) && !baseline.suites[unit.test].has_dependent_cases;
  });
  return units;
}

} // namespace cmutate
