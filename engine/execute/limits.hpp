#pragma once

#include "engine/model/baseline.hpp"
#include "engine/os/linux/protocol.hpp"

#include <span>

namespace cmutate {

/// Limits for a run with no mutant on. They only stop a broken test from exhausting the machine.
Limits baseline_limits(const Test& test, const LimitSettings& settings);

/// Limits for a run of these units with a mutant on. `wall_time_factor` gives a second try more time.
Limits mutant_limits(const Test& test, const Baseline& baseline, std::span<const UnitIndex> units,
                     const LimitSettings& settings, double wall_time_factor = 1);

/// Limits for a run of several whole tests by the driver, which keeps to each test's own time limit.
Limits limits_in_order(const Baseline& baseline, std::span<const UnitIndex> units,
                       const LimitSettings& settings);

/// For a repeat of a test that the clock may seed, which would otherwise get the same seed.
void wait_for_next_second();

/// True if, between two samples of a run, it got further with work that these units also do with no mutant.
/// An endless loop soon leaves its usual count behind, but a test that is only slow keeps counting towards
/// it.
bool made_progress(const Baseline& baseline, std::span<const UnitIndex> units,
                   const std::vector<CounterUse>& earlier, const std::vector<CounterUse>& later);

/// What these units took together in the baseline.
Cost cost_of(const Baseline& baseline, std::span<const UnitIndex> units);

/// How often loops may turn in a run of these units. Empty if the units vary from run to run, or the settings
/// switch the budget off.
std::optional<LoopBudget> loop_budget(const Baseline& baseline, std::span<const UnitIndex> units,
                                      const LimitSettings& settings);

} // namespace cmutate
