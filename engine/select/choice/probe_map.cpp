#include "engine/select/choice/probe_map.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::vector<std::uint32_t> counters_in(const std::vector<CounterUse>& uses) {
  std::vector<std::uint32_t> counters(uses.size());
  std::ranges::transform(uses, counters.begin(), &CounterUse::counter);
  return counters;
}

} // namespace

ProbeMap::ProbeMap(const Baseline& baseline, ProbeCounts counts)
    : baseline_(baseline), reaching_(counts.switches), infected_(counts.switches),
      entering_(counts.counters) {
  for (const Suite& suite : baseline.suites) {
    add_suite(
        suite, suite.startup_reach.reached, [](const MeasuredUnit& unit) { return unit.reach.reached; },
        reaching_);
    // A unit that varies from run to run may meet other values next time.
    add_suite(
        suite, suite.startup_reach.infected,
        [](const MeasuredUnit& unit) { return unit.steady ? unit.reach.infected : unit.reach.reached; },
        infected_);
    add_suite(
        suite, counters_in(suite.startup_counts),
        [](const MeasuredUnit& unit) { return counters_in(unit.counts); }, entering_);
  }
}

void ProbeMap::add_suite(const Suite& suite, const Probes& at_startup,
                         const std::function<Probes(const MeasuredUnit&)>& probes_of, Users& users) const {
  if (!suite.whole) return;
  // What runs before `main` belongs to every case, and may even decide which cases there are.
  const std::vector<UnitIndex> everything = all_of_suite(baseline_, suite);
  for (const std::uint32_t probe : at_startup)
    std::ranges::copy(everything, std::back_inserter(users[probe]));
  const auto after_startup = [&](UnitIndex unit) {
    Probes probes;
    std::ranges::set_difference(probes_of(baseline_.units[unit]), at_startup, std::back_inserter(probes));
    return probes;
  };

  for (const UnitIndex unit : suite.cases)
    for (const std::uint32_t probe : after_startup(unit)) users[probe].push_back(unit);
  // Some code is reached only when the cases run together. There the whole test is needed.
  for (const std::uint32_t probe : after_startup(*suite.whole)) {
    std::vector<UnitIndex>& units = users[probe];
    const bool cases_get_there =
        !units.empty() && baseline_.units[units.back()].test == baseline_.units[*suite.whole].test;
    if (suite.has_dependent_cases || !cases_get_there) units.push_back(*suite.whole);
  }
}

UnitChoice ProbeMap::for_switch(std::uint32_t slot) const {
  UnitChoice choice{.covering = reaching_.at(slot), .to_run = infected_.at(slot), .rule = "reach"};
  for (const UnitIndex unit : choice.to_run)
    if (!baseline_.units[unit].test_case) choice.covering.push_back(unit);
  std::ranges::sort(choice.covering);
  choice.covering.erase(std::ranges::unique(choice.covering).begin(), choice.covering.end());
  return choice;
}

UnitChoice ProbeMap::for_counter(std::uint32_t counter) const {
  return UnitChoice::of(entering_.at(counter), "enters its function");
}

} // namespace cmutate
