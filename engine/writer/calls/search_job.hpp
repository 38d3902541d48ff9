#pragma once

#include "engine/writer/calls/scenario.hpp"

// What CMutate and its program `cmutate-search` tell each other, through files.
namespace cmutate::writer {

struct SoughtMutant {
  std::string id;
  std::uint32_t slot = 0;
  /// The name of its function.
  std::string function;
  /// If false, the search only notes whether its finds kill this one too.
  bool is_aim = true;
};

/// A scenario that tells mutants from the original code.
struct KillingScenario {
  RecordedScenario recorded;
  /// Ids. The scenario was shrunk for the first.
  std::vector<std::string> kills;
  /// The name of that mutant's function.
  std::string function;
  /// The call that it is a test of.
  int subject = 0;
  /// For each argument of that call and then its result, what kind of object it is, if the API can tell.
  std::vector<std::string> kinds;
  /// The call that leaves its object in a state of error, or -1.
  int error = -1;
  /// True if the last call would give the same without the subject.
  bool is_ignored = false;
  /// True if it ends in an exception for which a much shorter text would do.
  bool is_noisy = false;
  /// True if the mutant makes the subject return null.
  bool checks_result = false;
  /// What is wrong with a document that the subject refuses: "missing value".
  std::string faulty_field;
  /// What is wrong with a text that it refuses: "missing colon".
  std::string faulty_character;
};

struct CrashingScenario {
  Scenario calls;
  std::string failure;
  /// For a leak: the calls whose results are freed.
  std::vector<int> releases;
};

/// Unless one is known that fails in the same way, in the same function.
inline void add_crash(std::vector<CrashingScenario>& known, CrashingScenario crash) {
  const auto is_same = [&](const CrashingScenario& it) {
    return it.failure == crash.failure && it.calls.back().callable == crash.calls.back().callable;
  };
  if (std::ranges::none_of(known, is_same)) known.push_back(std::move(crash));
}

struct MutantEffort {
  std::string id;
  /// The scenarios that were run while it was sought, and those of them that ran its code.
  std::uint64_t tried = 0;
  std::uint64_t reached = 0;
  /// What was wrong with the last scenario that told it apart: "check nothing".
  std::string flaw;
};

struct SearchFindings {
  std::vector<KillingScenario> killing;
  std::vector<CrashingScenario> crashing;
  std::vector<MutantEffort> efforts;
  std::uint64_t scenarios_run = 0;
  /// True if the search ended by itself, because it had long found nothing new.
  bool is_exhausted = false;
};

struct SearchJob {
  Api api;
  Path driver;
  /// libFuzzer's inputs, from which a later search goes on.
  Path corpus;
  std::vector<Scenario> seeds;
  /// Further texts to try.
  std::vector<std::string> texts;
  /// The best first.
  std::vector<SoughtMutant> mutants;
  /// The `shape_of` each scenario that a proof has refuted.
  std::vector<std::string> refuted;
  double seconds = 0;
  std::uint32_t random_seed = 1;
};

/// Names a mutant and the functions that a scenario for it calls.
inline std::string shape_of(const Scenario& scenario, std::string shape) {
  for (const ScenarioCall& call : scenario) shape += " " + std::to_string(call.callable);
  return shape;
}

/// Names all loops for a mutant. Their rounds share what the search has made anew for each, so a loop can
/// fail where a single call does not.
inline std::string loop_shape(const std::string& mutant) {
  return mutant + " loop";
}

/// For a driver whose functions are finished tests. Each comes with the slots of the mutants that should fail
/// it.
struct TrialJob {
  Path driver;
  std::vector<std::vector<std::uint32_t>> slots;
};

struct TrialResult {
  /// Why the test is of no use. Empty if it passes cleanly.
  std::string fault;
  std::vector<std::uint32_t> killed_slots;
};

auto fields_of(Is<SoughtMutant> auto& it) {
  return std::tie(it.id, it.slot, it.function, it.is_aim);
}
auto fields_of(Is<KillingScenario> auto& it) {
  return std::tie(it.recorded, it.kills, it.function, it.subject, it.kinds, it.error, it.is_ignored,
                  it.is_noisy, it.checks_result, it.faulty_field, it.faulty_character);
}
auto fields_of(Is<CrashingScenario> auto& it) {
  return std::tie(it.calls, it.failure, it.releases);
}
auto fields_of(Is<MutantEffort> auto& it) {
  return std::tie(it.id, it.tried, it.reached, it.flaw);
}
auto fields_of(Is<SearchFindings> auto& it) {
  return std::tie(it.killing, it.crashing, it.efforts, it.scenarios_run, it.is_exhausted);
}
auto fields_of(Is<SearchJob> auto& it) {
  return std::tie(it.api, it.driver, it.corpus, it.seeds, it.texts, it.mutants, it.refuted, it.seconds,
                  it.random_seed);
}
auto fields_of(Is<TrialJob> auto& it) {
  return std::tie(it.driver, it.slots);
}
auto fields_of(Is<TrialResult> auto& it) {
  return std::tie(it.fault, it.killed_slots);
}

} // namespace cmutate::writer
