#pragma once

#include "engine/execute/mutant_tester.hpp"

#include <chrono>

namespace cmutate {

/// Kills that are not reported yet. A test can break during a run, as with a full disk or a database that has
/// gone, and then seems to kill every mutant. So a kill counts only once its test has passed again. Safe on
/// any thread.
class UncheckedKills {
public:
  using Clock = std::chrono::steady_clock;

  struct Kill {
    std::size_t job = 0;
    JobResult job_result;
  };

  UncheckedKills(MutantTester& tester, std::span<const MutantJob> mutant_jobs)
      : tester_(tester), mutant_jobs_(mutant_jobs) {}

  void add(Kill kill);

  /// Whether so many have come, or so much time has passed, that a checkpoint should have them. It says so
  /// once.
  bool are_due(const CheckpointSettings& checkpoints);

  /// Runs the tests that have not passed since their last kill, with no mutant on. The quickest come first,
  /// and those that would take it past `seconds` are left for later. With no `slot` it uses all workers.
  void check(double seconds, std::optional<unsigned> slot = {});
  /// What checks during the run may still cost, to stay within a twentieth of it.
  double seconds_to_spare() const;

  /// The kills that count now. It drops those whose test turned out flaky.
  std::vector<Kill> take_checked();

private:
  struct Entry {
    Kill kill;
    /// When it came, by `FlakinessTracker::now`.
    std::uint64_t time = 0;
  };

  MutantTester& tester_;
  std::span<const MutantJob> mutant_jobs_;
  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::uint64_t added_since_due_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_due_ = start_;
  double seconds_spent_ = 0;
};

} // namespace cmutate
