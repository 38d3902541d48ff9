#pragma once

#include "engine/writer/search/misuse.hpp"

#include <functional>

namespace cmutate::writer {

/// Finds what a reader would hold against a scenario as a test. Declarations do not say how an object may be
/// used, so it asks the object, through functions such as `is_array` and `good`.
class Reviewer {
public:
  /// Runs a scenario on the original code.
  using Runner = std::function<ScenarioRun(const Scenario&)>;

  /// A call that leaves its first object in a state of error, and the call that shows this.
  struct Error {
    int call = 0;
    ScenarioCall check;
  };

  Reviewer(const Api& api, Runner run);

  /// Misuse that shrinking must not bring in. `run` is the scenario's on the original.
  Flaws misuse_in(const Scenario& scenario, const ScenarioRun& run) const;
  /// That, and what else is wrong with a finished scenario.
  Flaws flaws_of(const Scenario& scenario) const;

  std::optional<Error> first_error(const Scenario& scenario) const;
  /// The calls that end what the scenario has begun and left open.
  Scenario missing_closers(const Scenario& scenario) const;
  /// What an object is before a call, as in "indefinite array". Empty if the API cannot tell.
  std::string kind_of(const Scenario& scenario, int call, int object) const;
  /// Whether the last call would throw the same exception for a much shorter text.
  bool throws_for_less(const Scenario& scenario) const;

private:
  bool takes(std::uint32_t callable, const Scenario& scenario, int object) const;
  /// Empty if the question cannot be put to this object.
  std::optional<bool> answer(Scenario scenario, int before_call, const ScenarioCall& question) const;
  /// Whether the next call fails if this one, which has no result, is left out.
  bool fails_without(const Scenario& scenario, int call) const;
  /// Whether the call after `failing` says that it has failed, and would not have otherwise.
  bool reports_failed_allocation(const Scenario& scenario, int failing, const ScenarioRun& run) const;
  /// For a last call that has failed: whether what it would write fits its buffer.
  bool refuses_enough_room(Scenario scenario) const;
  /// Whether it ends by writing an object as a text that the object's own reader refuses.
  bool shows_unreadable_text(const Scenario& scenario, const std::vector<Observation>& facts) const;
  /// Whether a search gives back an earlier object, and would do so for another key too.
  bool finds_by_any_key(const Scenario& scenario, const ScenarioRun& run) const;
  /// For an output or error message with which it ends. `facts` must not be empty.
  void add_flaws_of_last_text(const Scenario& scenario, const std::vector<Observation>& facts,
                              Flaws& flaws) const;
  bool takes_wrong_kind(const Scenario& scenario, int call) const;

  const Api& api_;
  Runner run_;
  /// The callables that test an object's kind, and those that test it for an error.
  std::vector<std::uint32_t> kind_tests_;
  std::vector<std::uint32_t> error_tests_;
};

} // namespace cmutate::writer
