#pragma once

#include "engine/writer/calls/api.hpp"

#include <algorithm>

// A scenario is the input of the search and the body of a test: some calls, one after the other.
namespace cmutate::writer {

/// In a seed, the `variable` of an argument that could not be read from the test.
inline constexpr int unknown_argument = -2;

struct Value {
  /// For a length, how much it differs from the size of what it measures.
  std::int64_t number = 0;
  double real = 0;
  std::string text;
  std::vector<Value> items;
  /// The position of the earlier call whose result this is, or -1.
  int variable = -1;
  bool is_null = false;
  bool operator==(const Value&) const = default;
};

struct ScenarioCall {
  /// An index into `Api::callables`.
  std::uint32_t callable = 0;
  std::vector<Value> arguments;
  /// Whether it takes the result of the call at this position.
  bool uses(int object) const { return std::ranges::count(arguments, object, &Value::variable) > 0; }
  bool operator==(const ScenarioCall&) const = default;
};

using Scenario = std::vector<ScenarioCall>;

/// What a call gave.
struct Observation {
  static constexpr int result = -1;
  /// The value's text names the exception's type, and its first item is the message. A second one names the
  /// field that held that.
  static constexpr int exception = -2;
  /// The number of blocks that a counting allocator has left at the end.
  static constexpr int leaks = -3;

  int call = 0;
  /// The position of an argument that the call wrote, or one of the above.
  int source = result;
  Value value;
  bool operator==(const Observation&) const = default;
};

/// A scenario, with what it does on the original code.
struct RecordedScenario {
  Scenario calls;
  std::vector<Observation> observations;
  /// The calls whose results are freed at the end, in that order.
  std::vector<int> releases;
  /// If above 0, its test is a loop of so many rounds, and the calls are those of the last.
  int rounds = 0;
  /// The calls that give back an object which an earlier one has given.
  std::vector<int> aliases;
};

/// The number that is passed for a length.
std::int64_t length_in(const ScenarioCall& call, const Callable& callable, std::size_t position);

/// Whether a test can state the value: it is finite, and short enough to read.
bool can_be_stated(const Value& value);

/// Whether every call has the arguments that it needs, and all is set up before it is used.
bool is_well_formed(const Scenario& scenario, const Api& api);

bool counts_allocations(const Scenario& scenario, const Api& api);

/// Puts in calls that use only results from before that position.
Scenario with_calls(Scenario scenario, std::size_t position, const Scenario& calls);

/// Puts in copies of these earlier calls. Where one of those uses another, its copy uses the other's copy.
Scenario with_repeated_calls(const Scenario& scenario, std::size_t position, const std::vector<int>& calls);

/// Makes each object that needs no other just before its first use, in the order of that call's arguments.
Scenario with_objects_made_late(const Scenario& scenario, const Api& api);

/// Drops a call. Those that use its result use an earlier one instead, or go too.
Scenario without_call(const Scenario& scenario, std::size_t position, const Api& api);

auto fields_of(Is<Value> auto& it) {
  return std::tie(it.number, it.real, it.text, it.items, it.variable, it.is_null);
}
auto fields_of(Is<ScenarioCall> auto& it) {
  return std::tie(it.callable, it.arguments);
}
auto fields_of(Is<Observation> auto& it) {
  return std::tie(it.call, it.source, it.value);
}
auto fields_of(Is<RecordedScenario> auto& it) {
  return std::tie(it.calls, it.observations, it.releases, it.rounds, it.aliases);
}

} // namespace cmutate::writer
