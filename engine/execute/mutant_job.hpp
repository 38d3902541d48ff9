#pragma once

#include "engine/model/mutant.hpp"
#include "engine/model/probes.hpp"
#include "engine/model/settings.hpp"
#include "engine/select/selection/unit_choice.hpp"

namespace cmutate {

/// How the reason for a timeout ends if counting found it, and not the clock.
inline constexpr std::string_view budget_spent = "went past its budget of loop iterations and calls";
/// What comes before the act in the reason for a verdict that confinement may have had a part in.
inline constexpr std::string_view was_not_allowed = "and was not allowed to";

/// A mutant with all that it takes to test it.
struct MutantJob {
  const SourceFile* file = nullptr;
  const Mutant* mutant = nullptr;
  /// Its subject's, or the run's.
  const Settings* settings = nullptr;
  /// Empty if it must be really edited.
  std::optional<SwitchSlots> switched;
  UnitChoice choice;
  /// For a switch that cannot stand for the whole edit: the tests to run on a real edit unless the switch
  /// kills.
  std::optional<UnitChoice> if_not_killed;
  /// What a real edit must build, if the tests of its subjects need less than those of the whole run.
  std::vector<std::string> edit_targets;
  /// The unit that killed it last time.
  std::optional<UnitIndex> last_killer;
  /// Whether that unit then spent its whole loop budget or CPU time, and nothing that it ran has changed
  /// since.
  bool known_to_spin = false;

  /// Those of `choice` that run if none kills it.
  const std::vector<UnitIndex>& units_if_it_survives() const {
    return settings->confirm_survivors ? choice.covering : choice.to_run;
  }
};

/// A status and what it rests on.
struct JobResult {
  MutantStatus status;
  /// What the deciding run printed; for a survivor, all runs if its settings keep all logs.
  std::string log;
  /// The counters that the deciding run touched, or else all runs; one may occur more than once.
  std::vector<std::uint32_t> counters;
  /// Whether, beyond its chosen cases, all of a test had to run.
  bool ran_whole_test = false;
};

} // namespace cmutate
