#pragma once

#include "engine/explain/survivors.hpp"

#include <atomic>
#include <mutex>

namespace cmutate {

/// A trace, and what its run printed.
struct TracedRun : Trace {
  std::string output;
};

/// Runs units with tracing on, while a budget of CPU time lasts. Safe on any thread. A run that cannot be
/// afforded, or does not pass, gives null.
class TracedRuns {
public:
  using Result = std::shared_ptr<const TracedRun>;

  TracedRuns(TestRunner& runner, std::span<const Survivor> survivors, const Settings& settings,
             double cpu_seconds);

  /// With no mutant on. The result is kept.
  Result usual(unsigned worker, UnitIndex unit);
  /// A second such run, to tell what varies by itself.
  Result usual_again(unsigned worker, UnitIndex unit);
  /// A further such run, on this worker. It is not kept.
  Result usual_anew(unsigned worker, UnitIndex unit);
  Result mutated(unsigned worker, UnitIndex unit, const Survivor& survivor);
  /// Whether LeakSanitizer, loaded into the program as it is, finds a leak with the mutant and none without.
  bool leaks(unsigned worker, UnitIndex unit, const Survivor& survivor);

  void add_time(double cpu_seconds) { seconds_left_ += cpu_seconds; }

  /// The same runs in fewer processes: a whole test in place of many of its cases.
  std::vector<UnitIndex> fewest_for(const std::vector<UnitIndex>& units) const;

private:
  struct UnitRuns {
    /// Held during a run, so that two workers do not make the same one.
    std::mutex mutex;
    TraceRequest request;
    std::optional<Result> usual;
    std::optional<Result> again;
    std::optional<bool> is_free_of_leaks;
  };

  TestRun run_of(UnitIndex unit) const;
  std::optional<TestRunResult> run(unsigned worker, const TestRun& test_run);
  Result trace(unsigned worker, const TestRun& test_run);
  Result kept(unsigned worker, UnitIndex unit, std::optional<Result> UnitRuns::* which);
  /// Empty if the run could not be made.
  std::optional<bool> reports_leak(unsigned worker, UnitIndex unit, const Survivor* survivor);

  TestRunner& runner_;
  const Settings& settings_;
  std::vector<UnitRuns> units_;
  std::atomic<double> seconds_left_;
  std::atomic<std::size_t> bytes_kept_ = 0;
};

} // namespace cmutate
