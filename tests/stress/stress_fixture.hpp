#pragma once

#include "engine/execute/mutant_tester.hpp"
#include "engine/execute/sandbox_runner.hpp"

namespace cmutate::test {

/// The process of a worker that the test kills, before the run or in the middle of it.
enum class Victim { none, idle_server, idle_supervisor, busy_server, busy_supervisor };

/// Something that a mutant does or suffers, and what must come of it.
struct Scenario {
  /// As unruly.c knows it.
  std::string action;
  unsigned per_thousand = 0;
  Verdict verdict = Verdict::survived;
  /// A part of the verdict's reason.
  std::string reason;
  std::optional<double> timeout;
  Victim victim = Victim::none;
};

/// unruly.c, built and measured as a project's only test, with the workers to run it.
class StressFixture {
public:
  static constexpr unsigned workers = 8;

  explicit StressFixture(const Path& folder);

  /// Tests a mutant that does this, and expects the right result. Safe on any thread with a slot of its own.
  void check(unsigned slot, const Scenario& scenario, Isolation lane);

  SandboxPool& pool() { return pool_; }

private:
  JobResult test_with_kill(unsigned slot, const MutantJob& job, Victim victim);

  /// Where a run tells that it waits to be killed.
  Path signals_;
  SandboxPool pool_;
  std::unique_ptr<TestList> list_;
  Baseline baseline_;
  SandboxRunner runner_;
  MutantTester tester_;
  std::atomic<unsigned> next_number_ = 0;
};

} // namespace cmutate::test
