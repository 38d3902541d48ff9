#include "engine/execute/flakiness_tracker.hpp"

namespace cmutate {

std::vector<UnitIndex> FlakinessTracker::able_to_kill(std::vector<UnitIndex> units) const {
  std::erase_if(units, [&](UnitIndex unit) { return !can_kill(unit); });
  return units;
}

std::vector<UnitIndex> FlakinessTracker::flaky_units() const {
  std::vector<UnitIndex> flaky;
  for (UnitIndex unit = 0; unit < records_.size(); ++unit)
    if (turned_out_flaky(unit)) flaky.push_back(unit);
  return flaky;
}

void FlakinessTracker::note_pass(UnitIndex unit, std::uint64_t start) {
  std::atomic<std::uint64_t>& last = records_[unit].last_pass;
  for (std::uint64_t seen = last; seen < start && !last.compare_exchange_weak(seen, start);) {
  }
}

} // namespace cmutate
