#include "engine/explain/reached_code.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// The switches and counters that any test has reached.
struct ReachedProbes {
  ReachedProbes(const Schemata& schemata, const Baseline& baseline)
      : switches(schemata.switch_count()), counters(schemata.counter_count()) {
    for (const MeasuredUnit& unit : baseline.units) add(unit.reach, unit.counts);
    for (const Suite& suite : baseline.suites) add(suite.startup_reach, suite.startup_counts);
  }

  void add(const Reach& reach, const std::vector<CounterUse>& uses) {
    for (const std::uint32_t slot : reach.reached) switches.at(slot) = true;
    for (const CounterUse& use : uses) counters.at(use.counter) = true;
  }

  std::vector<bool> switches;
  std::vector<bool> counters;
};

std::vector<std::uint32_t> reached_offsets(const FilePlan& plan, const ReachedProbes& probes) {
  const SourceFile& source = plan.file->source;
  std::vector<std::uint32_t> offsets;
  for (std::size_t index = 0; index < source.mutants.size(); ++index)
    if (plan.switched[index] && probes.switches[plan.first_switch + index])
      offsets.push_back(source.mutants[index].span.begin);
  for (std::size_t index = 0; index < source.functions.size(); ++index)
    if (plan.counted[index] && probes.counters[plan.first_counter + index])
      offsets.push_back(source.functions[index].body.begin);
  std::ranges::sort(offsets);
  return offsets;
}

} // namespace

void note_reached_code(Results& results, const Inventory& inventory, const Schemata& schemata,
                       const Baseline& baseline) {
  const ReachedProbes probes(schemata, baseline);
  std::size_t first_mutant = 0;
  for (FileResults& file : results.files) {
    const std::vector<std::uint32_t> offsets =
        reached_offsets(schemata.plans()[inventory.in_scope[first_mutant].file], probes);
    first_mutant += file.mutants.size();
    for (MutantResult& mutant : file.mutants) {
      const auto after = std::ranges::upper_bound(offsets, mutant.span.begin);
      if (is_uncovered(mutant.status.verdict))
        mutant.reached_around = {after == offsets.begin() ? 0 : *std::prev(after),
                                 after == offsets.end() ? 0 : *after};
    }
  }
}

} // namespace cmutate
