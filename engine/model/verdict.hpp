#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cmutate {

enum class Verdict {
  killed,
  timeout,
  survived,
  no_coverage,
  unresolved,
  neutral,
  equivalent,
  ignored,
  compile_error,
  runtime_error,
  pending,
};
inline constexpr std::size_t verdict_count = static_cast<std::size_t>(Verdict::pending) + 1;

/// As reports spell it: "no-coverage".
std::string_view name_of(Verdict verdict);
std::optional<Verdict> verdict_named(std::string_view name);

inline bool is_detected(Verdict verdict) {
  return verdict == Verdict::killed || verdict == Verdict::timeout;
}

inline bool is_uncovered(Verdict verdict) {
  return verdict == Verdict::no_coverage || verdict == Verdict::unresolved;
}

/// Whether a new test could kill the mutant: it survived, or no test runs it.
inline bool is_alive(Verdict verdict) {
  return verdict == Verdict::survived || is_uncovered(verdict);
}

/// Why testing a mutant ended as it did. The verdict follows from the cause alone, so a failure of CMutate, a
/// tool or the machine cannot become a kill or a survivor.
enum class Cause {
  not_run,
  /// The mutant has passed the tests that it was given, and awaits further ones or a real edit.
  passed_so_far,
  test_failed,
  /// A test was stopped when it recorded a failure.
  failure_recorded,
  /// A build step that runs the project's own code failed with the edit, and passes without it.
  build_step_failed,
  loop_budget_spent,
  cpu_time_spent,
  deadlocked,
  wall_time_spent,
  tests_passed,
  /// Wherever a test reaches the mutant, it computes the same value as the original.
  same_value,
  not_reached,
  /// Lexical targeting found no test that mentions the code.
  not_mentioned,
  /// Only tests that fail or are flaky without a mutant reach it.
  no_reliable_test,
  does_not_compile,
  /// A test or build failed after confinement had denied it something, so the mutant may not be at fault.
  denied,
  tool_failed,
};

Verdict verdict_of(Cause cause);
/// As the history spells it: "test-failed".
std::string_view name_of(Cause cause);
std::optional<Cause> cause_named(std::string_view name);

/// How a verdict was reached. `none` means that no test had to run.
enum class Lane { none, fork, exec, rebuild };

std::string_view name_of(Lane lane);
std::optional<Lane> lane_named(std::string_view name);

/// The scores that pending mutants leave possible.
struct ScoreRange {
  double least = 0;
  double most = 0;
};

/// The mutants whose last verdict was a kill that could not be reused.
struct EarlierKills {
  std::size_t pending = 0;
  std::size_t tested = 0;
  std::size_t killed_again = 0;
};

/// Counts verdicts, and scores them in percent. A score with nothing to divide by is empty.
class Score {
public:
  void add(Verdict verdict, std::size_t times = 1) { counts_.at(static_cast<std::size_t>(verdict)) += times; }
  /// Says of a pending mutant that it has passed its tests so far. The scores then take it for a survivor.
  void note_passed_so_far() { ++passed_so_far_; }
  std::size_t passed_so_far() const { return passed_so_far_; }
  /// Gives today's verdict of such a mutant. The scores expect the pending ones to fare as the tested ones
  /// have. Without that, counting earlier survivors alone would drag them down.
  void note_earlier_kill(Verdict now);
  const EarlierKills& earlier_kills() const { return earlier_kills_; }
  std::size_t count(Verdict verdict) const { return counts_.at(static_cast<std::size_t>(verdict)); }
  std::size_t total() const;
  std::size_t detected() const { return count(Verdict::killed) + count(Verdict::timeout); }
  std::size_t uncovered() const { return count(Verdict::no_coverage) + count(Verdict::unresolved); }
  /// The number of verdicts that count in neither score.
  std::size_t unscored() const { return total() - detected() - count(Verdict::survived) - uncovered(); }

  /// The detected share of the mutants that tests ran.
  std::optional<double> ms() const;
  /// The same share, with uncovered mutants counted as undetected.
  std::optional<double> msi() const;
  /// Both are empty if no mutant is pending.
  std::optional<ScoreRange> ms_range() const { return range_with(count(Verdict::survived)); }
  std::optional<ScoreRange> msi_range() const { return range_with(count(Verdict::survived) + uncovered()); }

private:
  std::optional<double> score_with(std::size_t undetected) const;
  std::optional<ScoreRange> range_with(std::size_t undetected) const;

  std::size_t passed_so_far_ = 0;
  EarlierKills earlier_kills_;
  std::array<std::size_t, verdict_count> counts_{};
};

} // namespace cmutate
