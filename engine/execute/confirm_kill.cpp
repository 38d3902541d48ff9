#include "engine/execute/confirm_kill.hpp"

namespace cmutate {
namespace {

/// A few runs of the baseline miss a test that fails now and then, so until a unit has this many consistent
/// runs, each of its kills is run again.
constexpr unsigned runs_to_trust = 8;

bool is_kill(const MutantRuns& runs, const TestRunResult& result) {
  return (result.status == RunStatus::failed || result.status == RunStatus::hung) &&
         runs.blames_mutant(result);
}

/// For a unit that has given two outcomes. `kills` are among the two runs so far.
bool kills_mostly(MutantRuns& runs, FlakinessTracker& flakiness, UnitIndex unit, unsigned kills) {
  const unsigned retries = runs.job().settings->limits.max_flaky_retries;
  flakiness.record(unit).doubtful = true;
  flakiness.count_retry(*runs.job().mutant);
  if (runs.fails_unmutated(unit, 2 * retries)) {
    flakiness.record(unit).flaky = true;
    return false;
  }
  for (unsigned retry = 1; retry < retries; ++retry) kills += is_kill(runs, runs.run({unit})) ? 1 : 0;
  return 2 * kills > retries + 1;
}

} // namespace

std::optional<TestRunResult> confirm_kill(MutantRuns& runs, FlakinessTracker& flakiness,
                                          const MeasuredUnit& measured, UnitIndex unit, TestRunResult first,
                                          bool seen_before) {
  UnitRecord& record = flakiness.record(unit);
  const bool by_clock = first.status == RunStatus::hung && first.ending == Ending::over_wall_time;
  const bool in_doubt =
      (by_clock && !seen_before) || !runs.blames_mutant(first) || record.doubtful || !measured.steady;
  const bool untried =
      first.status == RunStatus::failed && !seen_before && record.consistent_runs < runs_to_trust;
  if (seen_before) ++record.consistent_runs;
  if (runs.job().settings->limits.max_flaky_retries == 0 || (!in_doubt && !untried)) return first;

  if (in_doubt) flakiness.count_retry(*runs.job().mutant);
  TestRunResult second = runs.run({unit}, by_clock ? 2 : 1, /*alone=*/!runs.blames_mutant(first));
  if (second.status == RunStatus::broken || second.status == RunStatus::denied) return second;
  if (is_kill(runs, second) && !record.doubtful) {
    ++record.consistent_runs;
    return second;
  }
  if (by_clock && second.fine()) return std::nullopt; // it was only slow
  const unsigned kills = (is_kill(runs, first) ? 1 : 0) + (is_kill(runs, second) ? 1 : 0);
  return kills_mostly(runs, flakiness, unit, kills) ? std::optional(std::move(first)) : std::nullopt;
}

} // namespace cmutate
