#pragma once

#include "engine/model/baseline.hpp"

#include <atomic>

namespace cmutate {

/// What the runs with mutants have shown of a unit's reliability.
struct UnitRecord {
  /// The number of passes, and of failures that a second run confirmed.
  std::atomic<unsigned> consistent_runs = 0;
  /// The unit has both passed and failed with one mutant.
  std::atomic<bool> doubtful = false;
  /// The unit has failed with no mutant on. Set by `FlakinessTracker::mark_flaky`.
  std::atomic<bool> flaky = false;
  /// For a whole test: it has passed though it recorded a failure, so it must run to its end.
  std::atomic<bool> tolerates_failures = false;
  /// When the unit's last passing run began, by `FlakinessTracker::now`.
  std::atomic<std::uint64_t> last_pass = 0;
};

/// Tracks which units can be trusted to kill. All workers share one.
class FlakinessTracker {
public:
  explicit FlakinessTracker(const Baseline& baseline)
      : baseline_(baseline), records_(baseline.units.size()) {}

  UnitRecord& record(UnitIndex unit) { return records_[unit]; }
  void mark_flaky(UnitIndex unit) { marked_count_ += records_[unit].flaky.exchange(true) ? 0 : 1; }
  void mark_tolerant(UnitIndex unit) {
    marked_count_ += records_[whole_of(unit)].tolerates_failures.exchange(true) ? 0 : 1;
  }
  bool tolerates_failures(UnitIndex unit) const { return records_[whole_of(unit)].tolerates_failures; }
  /// How many units have been marked, in either way.
  std::size_t marked_count() const { return marked_count_; }
  bool turned_out_flaky(UnitIndex unit) const { return records_[unit].flaky; }
  /// True if the unit has always passed with no mutant on.
  bool can_kill(UnitIndex unit) const {
    return baseline_.units[unit].health == Health::good && !turned_out_flaky(unit);
  }
  std::vector<UnitIndex> able_to_kill(std::vector<UnitIndex> units) const;
  /// The units that were healthy in the baseline and have turned out flaky since.
  std::vector<UnitIndex> flaky_units() const;
  const std::string& id_of(UnitIndex unit) const { return baseline_.units[unit].description.id; }

  /// A logical clock: a number that grows with each call, to tell which of two events came first.
  std::uint64_t now() const { return ++clock_; }
  bool has_passed_since(UnitIndex unit, std::uint64_t time) const { return records_[unit].last_pass > time; }
  void note_pass(UnitIndex unit, std::uint64_t start);

private:
  UnitIndex whole_of(UnitIndex unit) const {
    return baseline_.suites[baseline_.units[unit].test].whole.value_or(unit);
  }

  const Baseline& baseline_;
  std::vector<UnitRecord> records_;
  std::atomic<std::size_t> marked_count_ = 0;
  mutable std::atomic<std::uint64_t> clock_ = 0;
};

} // namespace cmutate
