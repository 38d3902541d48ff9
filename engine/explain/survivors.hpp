#pragma once

#include "engine/baseline/measured_tests.hpp"
#include "engine/explain/seen_values.hpp"
#include "engine/model/run_plan.hpp"

namespace cmutate {

/// A survivor, with what the single build and the baseline know of it.
struct Survivor {
  const MutantJob* job = nullptr;
  const Mutant* mutant = nullptr;
  /// Null unless the mutant was tested by its switch.
  const Switch* recipe = nullptr;
  const TracedResults* results = nullptr;
  /// The slot in which its values are recorded, or 0.
  std::uint32_t trace_slot = 0;
  /// For a condition that is a comparison: a switch that records the operands, and its slot.
  const Switch* operands = nullptr;
  std::uint32_t operands_slot = 0;
  /// The passing units that reach it, and those in which the probe did not rule out another value. Cheap ones
  /// come first.
  std::vector<UnitIndex> reaching;
  std::vector<UnitIndex> infected;
  /// False if it runs before `main`, where a fork records nothing.
  bool can_trace = false;

  /// These need a `recipe`.
  TracedChange change() const;
  /// Whether the edit gives another value in every unit of `infected`.
  bool is_surely_infected() const;
};

std::vector<Survivor> describe_survivors(std::span<const MutantJob* const> jobs, const Inventory& inventory,
                                         const Schemata& schemata, const Baseline& baseline);

} // namespace cmutate
