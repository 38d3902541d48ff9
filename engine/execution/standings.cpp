#include "engine/execution/standings.hpp"

namespace cmutate {

std::vector<UnitIndex> Standings::able_to_kill(std::vector<UnitIndex> units) const {
  std::erase_if(units, [&](UnitIndex unit) { return !can_kill(unit); });
  return units;
}

bool Standings::rests_on_flaky_tests(const Judgement& judgement) const {
  if (judgement.killed_by) return turned_out_flaky(*judgement.killed_by);
  return judgement.verdict == Verdict::survived && !judgement.covered_by.empty() &&
         able_to_kill(judgement.covered_by).empty();
}

std::vector<UnitIndex> Standings::flaky_units() const {
  std::vector<UnitIndex> flaky;
  for (UnitIndex unit = 0; unit < records_.size(); ++unit)
    if (turned_out_flaky(unit)) flaky.push_back(unit);
  return flaky;
}

void Standings::note_pass(UnitIndex unit, std::uint64_t start) {
  std::atomic<std::uint64_t>& last = records_[unit].last_pass;
  for (std::uint64_t seen = last; seen < start && !last.compare_exchange_weak(seen, start);) {
  }
}

void Standings::count_run(double seconds_hung) {
  ++test_runs_;
  hang_seconds_ += seconds_hung;
}

void Standings::count_retry(const Mutant& mutant) {
  const std::scoped_lock lock(retried_mutex_);
  retried_.insert(&mutant);
}

void Standings::account(WorkDone& work) const {
  const std::scoped_lock lock(retried_mutex_);
  work.test_runs += test_runs_;
  work.hang_seconds += hang_seconds_;
  work.retried_mutants += retried_.size();
}

} // namespace cmutate
