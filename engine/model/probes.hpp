#pragma once

#include "engine/support/paths.hpp"

#include <cstdint>
#include <optional>
#include <vector>

// The switches and counters of the single build, and what a run leaves in them.
namespace cmutate {

/// The bytes of `cmutate_switches` to set for one mutant.
struct SwitchSlots {
  std::uint32_t mutant = 0;
  /// The slot that leads to the mutated copy of its function's body, if there is such a copy.
  std::optional<std::uint32_t> gate;
};

/// A switch that is turned on for the compiler too. Only the compilations that evaluate it are repeated.
struct CompileTimeSwitch {
  SwitchSlots slots;
  /// A header of each of those compilations, which no other includes.
  std::vector<Path> own_headers;
};

struct ProbeCounts {
  std::uint32_t switches = 0;
  std::uint32_t counters = 0;
};

/// How often a loop went round, or a function was entered.
struct CounterUse {
  std::uint32_t counter = 0;
  std::uint64_t count = 0;
  bool operator==(const CounterUse&) const = default;
};

/// How far each counter may run before that is taken for a hang.
struct LoopBudget {
  /// For every counter.
  std::uint64_t common = 0;
  /// Added to `common` for single counters. A counter may be listed more than once.
  std::vector<CounterUse> extra;
  /// The CPU time that a process has before a counter can end it.
  double grace_seconds = 0;
};

/// The switches that a run reached, in order, and those of them where the mutant would have made a
/// difference.
struct Reach {
  std::vector<std::uint32_t> reached;
  std::vector<std::uint32_t> infected;
};

} // namespace cmutate
