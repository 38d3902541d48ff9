#pragma once

#include "engine/model/baseline.hpp"

#include <span>

namespace cmutate {

/// Units that run together: some cases of one test, a whole test, or several whole tests in the driver's
/// order.
using Batch = std::vector<UnitIndex>;

/// Puts a mutant's units in order: likely killers, then the cheap, in batches that grow. If a mutant fails
/// one test and hangs another, this order decides between `killed` and `timeout`. To be repeatable, it uses
/// only the order of magnitude of measured times, and nothing that other workers learn.
class BatchPlanner {
public:
  explicit BatchPlanner(const Baseline& baseline);

  /// Adds the quick cases of each split test that is listed only as a whole. They find a kill sooner, since a
  /// whole test runs on after a failure.
  std::vector<UnitIndex> with_quick_cases(std::vector<UnitIndex> units) const;

  /// `likely_killers` has the likeliest first.
  std::vector<Batch> plan(std::vector<UnitIndex> units, std::span<const UnitIndex> likely_killers) const;

  /// 0 below 30 ms, and one more for each tenfold.
  unsigned slowness(UnitIndex unit) const;

private:
  const Baseline& baseline_;
  /// Each unit's place among all, by cost.
  std::vector<std::uint32_t> rank_;
};

} // namespace cmutate
