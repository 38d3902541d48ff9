#include "engine/select/choice/batches.hpp"

#include "engine/ports/test_framework.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace cmutate {
namespace {

constexpr std::size_t batch_growth = 4;

std::uint64_t work_of(const MeasuredUnit& unit) {
  std::uint64_t work = 0;
  for (const CounterUse& use : unit.counts) work += use.count;
  return work;
}

/// A kill by such a unit has to wait for the next second to be repeated, so any other killer is better.
bool is_seeded_by_clock(const MeasuredUnit& unit) {
  return !unit.steady && unit.reads_clock;
}

} // namespace

BatchPlanner::BatchPlanner(const Baseline& baseline) : baseline_(baseline), rank_(baseline.units.size()) {
  std::vector<std::tuple<bool, unsigned, std::uint64_t, UnitIndex>> costs;
  for (UnitIndex index = 0; index < baseline.units.size(); ++index) {
    const MeasuredUnit& unit = baseline.units[index];
    const bool repeats_its_cases = !unit.test_case && !baseline.suites[unit.test].cases.empty();
    costs.emplace_back(repeats_its_cases || is_seeded_by_clock(unit), slowness(index),
                       unit.steady ? work_of(unit) : 0, index);
  }
  std::ranges::sort(costs);
  for (std::uint32_t place = 0; place < costs.size(); ++place) rank_[std::get<3>(costs[place])] = place;
}

unsigned BatchPlanner::slowness(UnitIndex unit) const {
  // Wall time shows a test that sleeps, but of a short one it mostly shows how busy the machine was.
  const Cost& cost = baseline_.units[unit].cost;
  const double seconds = cost.wall_seconds >= 0.3 ? cost.wall_seconds : cost.cpu_seconds;
  unsigned magnitude = 0;
  for (double bound = 0.03; seconds >= bound; ++magnitude) bound *= 10;
  return magnitude;
}

std::vector<UnitIndex> BatchPlanner::with_quick_cases(std::vector<UnitIndex> units) const {
  std::set<std::size_t> only_whole;
  for (const UnitIndex unit : units)
    if (!baseline_.units[unit].test_case) only_whole.insert(baseline_.units[unit].test);
  for (const UnitIndex unit : units)
    if (baseline_.units[unit].test_case) only_whole.erase(baseline_.units[unit].test);
  for (const std::size_t test : only_whole)
    std::ranges::copy_if(baseline_.suites[test].cases, std::back_inserter(units),
                         [&](UnitIndex unit) { return slowness(unit) == 0; });
  return units;
}

std::vector<Batch> BatchPlanner::plan(std::vector<UnitIndex> units,
                                      std::span<const UnitIndex> likely_killers) const {
  std::ranges::sort(units, {}, [&](UnitIndex unit) { return rank_[unit]; });
  auto front = units.begin();
  for (const UnitIndex killer : likely_killers)
    if (const auto found = std::find(front, units.end(), killer);
        found != units.end() && !is_seeded_by_clock(baseline_.units[killer]))
      std::rotate(front++, found, found + 1);

  struct Open {
    std::size_t batch = 0;
    std::size_t room = 0;
    std::size_t size = 0;
    std::size_t name_bytes = 0;
    unsigned slowness = 0;
  };
  std::map<std::size_t, Open> open_by_test;
  std::vector<Batch> batches;
  for (const UnitIndex index : units) {
    const MeasuredUnit& unit = baseline_.units[index];
    if (!unit.test_case) {
      batches.push_back({index});
      continue;
    }
    // A framework runs a batch in its own order, so a slow case must not get in with faster ones.
    Open& open = open_by_test[unit.test];
    const std::size_t bytes = unit.test_case->name.size() + 1;
    if (open.room == 0 || slowness(index) != open.slowness || slowness(index) > 0 ||
        open.name_bytes + bytes > TestFramework::most_name_bytes) {
      const std::size_t size = std::clamp<std::size_t>(open.size * batch_growth, 1, units.size());
      open = {.batch = batches.size(), .room = size, .size = size, .slowness = slowness(index)};
      batches.emplace_back();
    }
    batches[open.batch].push_back(index);
    --open.room;
    open.name_bytes += bytes;
  }
  return batches;
}

} // namespace cmutate
