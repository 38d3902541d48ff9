#pragma once

#include "engine/execute/mutant_tester.hpp"

#include <chrono>
#include <mutex>

namespace cmutate {

/// Kills that are not reported yet. A test can break during a run, as with a full disk or a database that has
/// gone, and then seems to kill every mutant. So a kill counts only once its test has passed again. Safe on
/// any thread.
class UncheckedKills {
public:
  using Clock = std::chrono::steady_clock;

  struct Kill {
    std::size_t job = 0;
    JobResult result;
  };

  UncheckedKills(MutantTester& tester, std::span<const MutantJob> jobs) : tester_(tester), jobs_(jobs) {}

  void add(Kill kill);

  /// True if enough kills have come, or enough time has passed, for the next checkpoint to include them. Only
  /// one caller is told so.
  bool are_due(const CheckpointSettings& checkpoints);

  /// Runs the tests that have not passed since their last kill, with no mutant on. The quickest come first,
  /// and those that would take it past `seconds` are left for later. With no `worker` it uses all workers.
  void check(double seconds, std::optional<unsigned> worker = {});
  /// The time that checks may still take, if they are to stay within a twentieth of the run.
  double seconds_to_spare() const;

  /// Removes and returns the kills that count now. Those whose test turned out flaky are dropped.
  std::vector<Kill> take_checked();

private:
  struct Entry {
    Kill kill;
    /// When the kill came, by `FlakinessTracker::now`.
    std::uint64_t time = 0;
  };

  MutantTester& tester_;
  std::span<const MutantJob> jobs_;
  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::uint64_t added_since_due_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_due_ = start_;
  double seconds_spent_ = 0;
};

} // namespace cmutate
