#pragma once

#include "engine/execute/mutant_tester.hpp"

namespace cmutate::test {

/// What the test kills of a worker, before the run or in the middle of it.
enum class Blow { none, idle_server, idle_supervisor, busy_server, busy_supervisor };

/// Something that a mutant does or suffers, and what must come of it.
struct Mischief {
  /// As unruly.c knows it.
  std::string deed;
  unsigned per_thousand = 0;
  Verdict verdict = Verdict::survived;
  /// A part of the verdict's reason.
  std::string reason;
  std::optional<double> timeout;
  Blow blow = Blow::none;
};

/// unruly.c, built and measured as a project's only test, with the workers and the judge to run it.
class StressRig {
public:
  static constexpr unsigned workers = 8;

  explicit StressRig(const Path& folder);

  /// Judges a mutant that does this, and expects the right result. Safe on any thread with a slot of its own.
  void check(unsigned slot, const Mischief& mischief, Isolation lane);

  SandboxPool& pool() { return pool_; }

private:
  JobResult test_under_blow(unsigned slot, const MutantJob& job, Blow blow);

  /// Where a run tells that it waits for its blow.
  Path signals_;
  SandboxPool pool_;
  std::unique_ptr<TestList> list_;
  Baseline baseline_;
  MutantTester tester_;
  std::atomic<unsigned> next_number_ = 0;
};

} // namespace cmutate::test
