#pragma once

#include "engine/writer/calls/search_job.hpp"
#include "engine/writer/search/review.hpp"
#include "engine/writer/search/scenario_maker.hpp"

#include <chrono>

namespace cmutate::writer {

/// Runs scenarios on the original and on the mutants that they may affect. libFuzzer keeps those that cover
/// something new, and hands them back to be varied.
class Search {
public:
  Search(const SearchJob& job, ValueMaker::ByteMutator mutate_bytes);

  /// The job's seeds, without the calls that fail.
  std::vector<Scenario> try_seeds();
  /// A variant of the scenario, or of one that reaches a mutant that is still alive.
  Scenario next_from(Scenario scenario);
  /// Leaves its coverage in `features`. False if it is of no use as a test.
  bool try_scenario(const Scenario& scenario, std::span<std::uint8_t> features);

  bool is_over() const;
  SearchFindings findings() const;

private:
  static constexpr DriverOptions fresh_run{.is_fresh = true};

  struct Target {
    SoughtMutant mutant;
    bool is_killed = false;
    std::uint64_t reached = 0;
    /// Runs that it spoilt in a way that no test can check, as by a hang or a memory error.
    std::uint64_t disruptions = 0;
    /// Scenarios that reach it. Once one has made its edit matter, only such are added.
    std::vector<Scenario> witnesses;
    bool is_infected = false;
    std::uint64_t turns = 0;
    /// Differences that did not last.
    std::uint32_t false_alarms = 0;
    /// Differences that made no good test, and what was wrong with the last.
    std::uint64_t rejections = 0;
    std::string flaw;
    /// The rejections whose calls showed no misuse.
    std::uint64_t proper_rejections = 0;
  };

  /// The mutants that a test kills, and what it then sees.
  struct Kills {
    std::vector<Target*> targets;
    std::vector<Observation> mutated;
  };

  Target* target_at(std::uint32_t slot);
  Target* choose_target();
  ScenarioRun run_original(const Scenario& scenario, const DriverOptions& options = {});
  /// Without the probes, which may compute what the code itself does not.
  ScenarioRun run_plain(const Scenario& scenario, DriverOptions options);
  ScenarioRun run_mutant(const Target& target, const ScenarioRun& original, DriverOptions options = {});
  /// Drops failing calls from `kept` on, until the rest is clean.
  ScenarioRun repair(Scenario& scenario, std::size_t kept, int most_drops);
  void note_witness(Target& target, const Scenario& scenario, const cmutate_switch_hit& hit);
  std::vector<Target*> targets_to_compare(const Scenario& scenario, const ScenarioRun& original);
  void find_differing(const Scenario& scenario, const ScenarioRun& original, std::span<Target* const> targets,
                      std::vector<Target*>& differing);
  void compare(const Scenario& scenario, const ScenarioRun& original, const std::vector<Target*>& targets);
  bool kills(const Scenario& scenario, const ScenarioRun& original, const Target& target,
             const DriverOptions& options);
  /// Empty unless the original runs cleanly, and always alike.
  std::optional<ScenarioRun> steady_run(const Scenario& scenario);
  /// The one for which the scenario was made goes first.
  void add_kills(const Scenario& scenario, const ScenarioRun& original, Target& target, Kills& kills);
  void reject(const Scenario& scenario, Target& target, std::string_view flaw);
  bool keep_if_steady(const std::vector<Scenario>& rounds, Target& target);
  /// Whether the original leaks or crashes when some allocation of the scenario's last call fails. That is
  /// noted as a possible bug.
  bool notes_fault_at_an_allocation(const Scenario& scenario);
  /// The rounds of the smallest loop that kills the mutant too, or else just the scenario.
  std::vector<Scenario> as_loop(const Scenario& scenario, const Target& target, const DriverOptions& options);
  /// All that does not depend on its kills.
  KillingScenario record(const Scenario& scenario, const ScenarioRun& original, const Target& target);
  /// False if the difference does not last.
  bool shrink_and_keep(const Scenario& scenario, Target& target, const DriverOptions& options);
  void note_kill(const Scenario& scenario, Target& target);
  void note_crash(const Scenario& scenario, const ScenarioRun& run);
  bool is_exhausted() const;

  const SearchJob& job_;
  const Api& api_;
  std::chrono::steady_clock::time_point end_;
  std::chrono::steady_clock::time_point allocator_start_;
  Random random_;
  ValueMaker values_;
  ScenarioMaker maker_;
  DriverProcess driver_;
  Reviewer::Runner run_quickly_ = [this](const Scenario& scenario) { return run_plain(scenario, {}); };
  Reviewer reviewer_{api_, run_quickly_};
  std::vector<Target> targets_;
  std::map<std::uint32_t, std::size_t> by_slot_;
  std::set<std::string> refuted_;
  /// The one for which the last scenario was made.
  const Target* aim_ = nullptr;
  std::size_t alive_ = 0;
  std::map<std::pair<std::uint32_t, std::string>, int> crashes_;
  /// The callables that have blocked, each time at the cost of a timer.
  std::set<std::uint32_t> blocking_;
  SearchFindings findings_;
  std::uint64_t last_progress_ = 0;
};

} // namespace cmutate::writer
