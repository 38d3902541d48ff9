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
  /// When a run began in which it passed, by `FlakinessTracker::now`.
  std::atomic<std::uint64_t> last_pass = 0;
};

/// How far each unit can be trusted, and the work done so far. All workers share it.
class FlakinessTracker {
public:
  explicit FlakinessTracker(const Baseline& baseline)
      : baseline_(baseline), records_(baseline.units.size()) {}

  UnitRecord& record(UnitIndex unit) { return records_[unit]; }
  bool turned_out_flaky(UnitIndex unit) const { return records_[unit].flaky; }
  /// Whether it passes with no mutant on.
  bool can_kill(UnitIndex unit) const {
    return baseline_.units[unit].health == Health::good && !turned_out_flaky(unit);
  }
  std::vector<UnitIndex> able_to_kill(std::vector<UnitIndex> units) const;
  /// Whether it is a kill by a unit that turned out flaky, or a survival that only such units vouch for.
  bool rests_on_flaky_tests(const MutantStatus& status) const;
  /// Those that turned out flaky.
  std::vector<UnitIndex> flaky_units() const;

  /// A number that grows with each call, to tell which of two events came first.
  std::uint64_t now() const { return ++clock_; }
  bool has_passed_since(UnitIndex unit, std::uint64_t time) const { return records_[unit].last_pass > time; }
  void note_pass(UnitIndex unit, std::uint64_t start);

  void count_run(double seconds_hung);
  void count_retry(const Mutant& mutant);
  /// Adds its counts of runs, retries and hangs.
  void account(WorkDone& work) const;

private:
  const Baseline& baseline_;
  std::vector<UnitRecord> records_;
  mutable std::atomic<std::uint64_t> clock_ = 0;
  std::atomic<std::uint64_t> test_runs_ = 0;
  std::atomic<double> hang_seconds_ = 0;
  mutable std::mutex retried_mutex_;
  std::set<const Mutant*> retried_;
};

} // namespace cmutate
