#include "engine/explain/survivors.hpp"

#include "engine/build/schemata/trace_text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// The places of one file that record values.
struct FileTracing {
  explicit FileTracing(const FilePlan& plan) : slots(trace_slots(plan)) {
    for (std::uint32_t index = 0; index < slots.size(); ++index)
      if (const auto& recipe = plan.file->switches[index];
          slots[index] != 0 && recipe && recipe->value_change.kind == ValueChange::Kind::comparison)
        comparisons[recipe->value_change.expression] = index;
  }

  std::vector<std::uint32_t> slots;
  std::map<Span, std::uint32_t> comparisons;
};

void find_units(Survivor& survivor, const Baseline& baseline, const std::vector<std::uint64_t>& steps) {
  const std::uint32_t slot = survivor.job->switched.value().mutant;
  std::vector<UnitIndex> units = survivor.job->choice.covering;
  std::ranges::stable_sort(units, {}, [&](UnitIndex unit) { return steps[unit]; });
  survivor.can_trace = true;
  for (const UnitIndex index : units) {
    const MeasuredUnit& unit = baseline.units[index];
    const Reach& startup = baseline.suites[unit.test].startup_reach;
    const auto is_in = [&](auto list) {
      return std::ranges::binary_search(unit.reach.*list, slot) ||
             std::ranges::binary_search(startup.*list, slot);
    };
    if (unit.health != Health::good) continue;
    if (is_in(&Reach::reached)) survivor.reaching.push_back(index);
    if (is_in(&Reach::infected)) survivor.infected.push_back(index);
    if (std::ranges::binary_search(startup.reached, slot)) survivor.can_trace = false;
  }
}

} // namespace

TracedChange Survivor::change() const {
  return {recipe->value_change, job->file->text, recipe->trace_point ? &*recipe->trace_point : nullptr,
          results};
}

bool Survivor::is_surely_infected() const {
  using Kind = ValueChange::Kind;
  const ValueChange& value = recipe->value_change;
  if (value.kind == Kind::always || value.kind == Kind::negation ||
      (value.kind == Kind::constant_result && !value.from.empty()))
    return true;
  return recipe->is_in_place() ? value.kind == Kind::comparison
                               : value.has_exact_probe && !recipe->differs.empty();
}

std::vector<Survivor> describe_survivors(std::span<const MutantJob* const> jobs, const Inventory& inventory,
                                         const Schemata& schemata, const Baseline& baseline) {
  // Units are ordered by their calls and iterations, which unlike their times are the same in each run.
  std::vector<std::uint64_t> steps(baseline.units.size());
  for (std::size_t unit = 0; unit < steps.size(); ++unit)
    for (const CounterUse& use : baseline.units[unit].counts) steps[unit] += use.count;
  std::vector<Survivor> survivors;
  std::map<std::uint32_t, FileTracing> by_file;
  for (const MutantJob* job : jobs) {
    const ScopedMutant& scoped = inventory.in_scope[job->index];
    const AnalysedFile& file = inventory.files[scoped.file];
    Survivor& survivor = survivors.emplace_back(Survivor{job, &inventory.mutant_of(scoped)});
    // The compiler may have seen other values than the probes have.
    if (!job->switched || job->if_not_killed) continue;
    const FileTracing& tracing =
        by_file.try_emplace(scoped.file, schemata.plans()[scoped.file]).first->second;
    survivor.recipe = &file.switches[scoped.mutant].value();
    survivor.trace_slot = tracing.slots[scoped.mutant];
    if (job->function) survivor.results = &file.bodies[*job->function].results;
    if (const auto comparison = tracing.comparisons.find(survivor.recipe->value_change.expression);
        comparison != tracing.comparisons.end() &&
        survivor.recipe->value_change.kind == ValueChange::Kind::constant_condition) {
      survivor.operands = &file.switches[comparison->second].value();
      survivor.operands_slot = tracing.slots[comparison->second];
    }
    find_units(survivor, baseline, steps);
  }
  return survivors;
}

} // namespace cmutate
