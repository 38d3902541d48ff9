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

/// Whether a further test could kill it: it survived, or no test runs it.
inline bool is_alive(Verdict verdict) {
  return verdict == Verdict::survived || is_uncovered(verdict);
}

/// How a verdict was reached. `none` means that no test had to run.
enum class Lane { none, fork, exec, rebuild };

std::string_view name_of(Lane lane);
std::optional<Lane> lane_named(std::string_view name);

/// Counts verdicts, and scores them in percent. A score with nothing to divide by is empty.
class Score {
public:
  void add(Verdict verdict, std::size_t times = 1) { counts_.at(static_cast<std::size_t>(verdict)) += times; }
  std::size_t count(Verdict verdict) const { return counts_.at(static_cast<std::size_t>(verdict)); }
  std::size_t total() const;
  std::size_t detected() const { return count(Verdict::killed) + count(Verdict::timeout); }
  std::size_t uncovered() const { return count(Verdict::no_coverage) + count(Verdict::unresolved); }
  /// Those that count in neither score.
  std::size_t unscored() const { return total() - detected() - count(Verdict::survived) - uncovered(); }

  /// Of the mutants that tests ran.
  std::optional<double> ms() const;
  /// Of those and the uncovered ones.
  std::optional<double> msi() const;

private:
  std::array<std::size_t, verdict_count> counts_{};
};

} // namespace cmutate
