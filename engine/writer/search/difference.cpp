#include "engine/writer/search/difference.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace cmutate::writer {
namespace {

/// Frameworks compare real numbers with a tolerance.
bool differ(const Value& left, const Value& right) {
  constexpr double relative_tolerance = 1e-4;
  constexpr double least_difference = 1e-6;
  return left.is_null != right.is_null || left.number != right.number || left.text != right.text ||
         !(std::abs(left.real - right.real) <=
           (relative_tolerance * std::abs(left.real)) + least_difference) ||
         !std::ranges::equal(left.items, right.items, std::not_fn(differ));
}

/// Whether the arguments may break a rule that no declaration shows.
bool is_doubtful(const ScenarioCall& call, const Api& api) {
  const Callable& callable = api.callables[call.callable];
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    const Operand& parameter = callable.parameters[at];
    if (call.arguments[at].is_null ||
        (parameter.shape == Shape::array && !parameter.has_length && !parameter.is_terminated()) ||
        (parameter.length_of >= 0 && length_in(call, callable, at) < 0))
      return true;
  }
  return false;
}

} // namespace

bool tells_apart(const ScenarioRun& original, const ScenarioRun& mutated) {
  if (mutated.phase == CMUTATE_CALLING &&
      (mutated.ending == CMUTATE_ABORTED || mutated.ending == CMUTATE_USED_NULL))
    return true;
  if (original.log.starts_with(mutated.log)) return false;
  const std::vector<Observation> expected = original.observations();
  const std::vector<Observation> seen = mutated.observations();
  for (std::size_t at = 0; at < std::min(expected.size(), seen.size()); ++at) {
    if (seen[at].call != expected[at].call || seen[at].source != expected[at].source) return true;
    // A test that expects one exception may accept another, as of a derived class.
    if (expected[at].source != Observation::exception && can_be_stated(expected[at].value) &&
        differ(expected[at].value, seen[at].value))
      return true;
  }
  return seen.size() > expected.size();
}

bool looks_like_bug(const ScenarioRun& run, const Scenario& scenario, const Api& api) {
  const bool has_crashed = run.ending == CMUTATE_MISBEHAVED || run.ending == CMUTATE_USED_NULL ||
                           run.failure == "division by zero";
  if (!has_crashed || run.phase != CMUTATE_CALLING || run.call >= scenario.size() ||
      run.failure.find("allocation") != std::string::npos || run.failure == "out-of-memory" ||
      run.failure == "bad-free")
    return false;
  // Nothing says who owns an object, or which states a function expects of it.
  const auto uses_object = [](const ScenarioCall& call) {
    return std::ranges::any_of(call.arguments, [](const Value& value) { return value.variable >= 0; });
  };
  const std::span<const ScenarioCall> made(scenario.data(), run.call + 1);
  if (std::ranges::any_of(made, uses_object) && run.failure != "division by zero" &&
      !run.failure.ends_with("buffer-overflow"))
    return false;
  return std::ranges::none_of(made, [&](const ScenarioCall& call) { return is_doubtful(call, api); });
}

} // namespace cmutate::writer
