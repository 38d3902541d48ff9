#pragma once

#include "engine/model/baseline.hpp"
#include "engine/model/mutant.hpp"

#include <atomic>
#include <mutex>
#include <set>

namespace cmutate {

/// What the runs of mutants have shown of a unit, beyond the baseline.
struct UnitRecord {
  /// Its passes, and its failures that a second run bore out.
  std::atomic<unsigned> consistent_runs = 0;
  /// It has given two outcomes for one mutant.
  std::atomic<bool> doubtful = false;
  /// It has failed with no mutant to blame.
  std::atomic<bool> flaky = false;
};

/// How far each unit can be trusted, and the work done so far. All workers share it.
class Standings {
public:
  explicit Standings(const Baseline& baseline) : baseline_(baseline), records_(baseline.units.size()) {}

  UnitRecord& record(UnitIndex unit) { return records_[unit]; }
  bool turned_out_flaky(UnitIndex unit) const { return records_[unit].flaky; }
  /// Whether it passes with no mutant on.
  bool can_kill(UnitIndex unit) const {
    return baseline_.units[unit].health == Health::good && !turned_out_flaky(unit);
  }
  std::vector<UnitIndex> able_to_kill(std::vector<UnitIndex> units) const;
  /// Those that turned out flaky.
  std::vector<UnitIndex> flaky_units() const;

  void count_run(double seconds_hung);
  void count_retry(const Mutant& mutant);
  /// Adds its counts of runs, retries and hangs.
  void account(WorkDone& work) const;

private:
  const Baseline& baseline_;
  std::vector<UnitRecord> records_;
  std::atomic<std::uint64_t> test_runs_ = 0;
  std::atomic<double> hang_seconds_ = 0;
  mutable std::mutex retried_mutex_;
  std::set<const Mutant*> retried_;
};

} // namespace cmutate
