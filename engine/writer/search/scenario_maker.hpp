#pragma once

#include "engine/writer/search/value_maker.hpp"

#include <span>

namespace cmutate::writer {

/// Makes and varies scenarios. What it returns may be ill formed, if an object cannot be made.
class ScenarioMaker {
public:
  ScenarioMaker(const Api& api, Random& random, ValueMaker& values);

  /// Makes a call of this callable more likely.
  void favour(std::uint32_t callable);
  /// Calls that mostly fail become less likely.
  void note_call(std::uint32_t callable, bool has_worked);
  /// From now on, scenarios may count allocations and make one fail.
  void allow_allocator() { may_use_allocator_ = true; }
  /// Its calls may be added to other scenarios.
  void add_donor(const Scenario& scenario);

  /// A test's calls, with objects and values made up where the test's are not known.
  Scenario completed(const Scenario& seed);
  Scenario varied(Scenario scenario);
  /// With further calls that show the state of its objects.
  Scenario with_observers(Scenario scenario);

private:
  using Callables = std::vector<std::uint32_t>;

  std::uint32_t choose(const Callables& among);
  int object_for(const Operand& parameter, Scenario& scenario, int depth);
  int object_in_place_of(int known, ValueMaker::Place place, Scenario& scenario);
  int append_object(ValueMaker::Place place, Scenario& scenario, int depth);
  void append_setup(Scenario& scenario, int depth);
  int append_twin(Scenario& scenario, int object);
  bool append(std::uint32_t callable, Scenario& scenario, int depth = 0, int subject = -1);
  void append_all(std::span<const ScenarioCall> calls, std::vector<int> positions, Scenario& scenario);
  void append_any(Scenario& scenario);
  void append_observer(Scenario& scenario, int subject);
  void insert(Scenario& scenario, std::size_t position);
  void vary_argument(Scenario& scenario);
  void vary_allocator(Scenario& scenario);
  void replace_callable(Scenario& scenario);
  int any_object(const Scenario& scenario);
  const Operand& result_of(const ScenarioCall& call) const { return api_.callables[call.callable].result; }

  struct Relations {
    /// For each parameter, the callables that give such an object.
    std::vector<Callables> makers;
    /// The callables that take its result, and those of them that only tell something about it.
    Callables users;
    Callables observers;
    std::uint32_t calls = 0;
    std::uint32_t failures = 0;
  };

  const Api& api_;
  Random& random_;
  ValueMaker& values_;
  std::vector<Relations> relations_;
  Callables all_;
  Callables favoured_;
  std::vector<Scenario> donors_;
  bool may_use_allocator_ = false;
};

} // namespace cmutate::writer
