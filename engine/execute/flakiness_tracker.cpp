#include "engine/execute/flakiness_tracker.hpp"

namespace cmutate {

std::vector<UnitIndex> FlakinessTracker::able_to_kill(std::vector<UnitIndex> units) const {
  std::erase_if(units, [&](UnitIndex unit) { return !can_kill(unit); });
  return units;
}

bool FlakinessTracker::rests_on_flaky_tests(const MutantStatus& status) const {
  if (status.killed_by) return turned_out_flaky(*status.killed_by);
  return status.verdict == Verdict::survived && !status.covered_by.empty() &&
         able_to_kill(status.covered_by).empty();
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

void FlakinessTracker::count_run(double seconds_hung) {
  ++test_runs_;
  hang_seconds_ += seconds_hung;
}

void FlakinessTracker::count_retry(const Mutant& mutant) {
  const std::scoped_lock lock(retried_mutex_);
  retried_.insert(&mutant);
}

void FlakinessTracker::account(WorkDone& work) const {
  const std::scoped_lock lock(retried_mutex_);
  work.test_runs += test_runs_;
  work.hang_seconds += hang_seconds_;
  work.retried_mutants += retried_.size();
}

} // namespace cmutate
