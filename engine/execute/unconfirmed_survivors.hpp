#pragma once

#include "engine/execute/mutant_tester.hpp"

#include <chrono>
#include <mutex>

namespace cmutate {

/// Mutants that have passed their own cases, and wait for the whole tests. Running those for each would take
/// too long, so mutants from different functions are switched on together. A group that fails is split, and a
/// mutant that is left alone is tested again as usual. Safe on any thread.
class UnconfirmedSurvivors {
public:
  using Results = std::map<std::size_t, JobResult>;

  UnconfirmedSurvivors(MutantTester& tester, std::span<const MutantJob> jobs)
      : tester_(tester), jobs_(jobs) {}

  /// Returns true if enough survivors are waiting, or have waited for long enough, for `confirm` to be
  /// called.
  bool add(std::size_t job, JobResult result);
  /// Returns the final results of all that were waiting, by job. With no `worker` it uses all workers.
  Results confirm(std::optional<unsigned> worker = {});

private:
  MutantTester& tester_;
  std::span<const MutantJob> jobs_;
  std::mutex mutex_;
  Results waiting_;
  std::chrono::steady_clock::time_point first_added_;
  std::map<Batch, JobIndices> by_run_;
};

/// Deals jobs into groups of at most `size`. No group has two mutants of one function, and the members of a
/// group lie as far apart as they can, so that none is likely to hide what another does.
std::vector<JobIndices> deal_into_groups(std::span<const MutantJob> jobs, JobIndices members,
                                         std::size_t size);

} // namespace cmutate
