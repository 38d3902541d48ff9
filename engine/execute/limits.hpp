#pragma once

#include "engine/model/baseline.hpp"
#include "engine/os/linux/protocol.hpp"

#include <span>

namespace cmutate {

/// For a run with no mutant on: only what keeps a broken test from taking the machine or the day.
Limits baseline_limits(const Test& test, const LimitSettings& settings);

/// For a run of these units with a mutant on. `patience` stretches the wall time of a second try.
Limits mutant_limits(const Test& test, const Baseline& baseline, std::span<const UnitIndex> units,
                     const LimitSettings& settings, double patience = 1);

/// Empty where counting says nothing: the units vary from run to run, or the settings leave hangs to the
/// clock.
std::optional<LoopBudget> loop_budget(const Baseline& baseline, std::span<const UnitIndex> units,
                                      const LimitSettings& settings);

} // namespace cmutate
