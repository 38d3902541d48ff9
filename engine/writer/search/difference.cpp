#include "engine/writer/search/difference.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/calls/roles.hpp"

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

bool contradicts(const std::vector<Observation>& seen, const Observation& fact) {
  return std::ranges::any_of(seen, [&](const Observation& other) {
    return other.call == fact.call && other.source == fact.source && differ(fact.value, other.value);
  });
}

/// A bare status has no name, and may change with the order of checks. So each failure counts as 1.
std::vector<Observation> seen_in(const ScenarioRun& run, const Scenario& scenario, const Api& api) {
  std::vector<Observation> all = run.observations();
  for (Observation& seen : all)
    if (seen.source == Observation::result && seen.call >= 0 && seen.call < std::ssize(scenario) &&
        returns_status(api.callables[scenario[seen.call].callable]) && seen.value.number != 0)
      seen.value.number = 1;
  return all;
}

/// Whether the arguments may break a rule that no declaration shows.
bool is_doubtful(const ScenarioCall& call, const Scenario& scenario, const Api& api) {
  const Callable& callable = api.callables[call.callable];
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    const Operand& parameter = callable.parameters[at];
    if (const int variable = call.arguments[at].variable; variable >= 0) {
      const int suited = affinity(api.callables[scenario[variable].callable], callable, at);
      const auto suits_better = [&](const Callable& maker) {
        return api.fits(maker.result, parameter) && affinity(maker, callable, at) > suited;
      };
      if (std::ranges::any_of(api.callables, suits_better)) return true;
    }
    if (call.arguments[at].is_null ||
        (parameter.shape == Shape::array && !parameter.has_length && !parameter.is_terminated()) ||
        (parameter.length_of >= 0 && length_in(call, callable, at) < 0))
      return true;
  }
  return false;
}

} // namespace

std::vector<Observation> facts_of(const ScenarioRun& run, const Scenario& scenario, const Api& api) {
  std::vector<Observation> facts;
  int failed_call = -1;
  for (Observation& seen : seen_in(run, scenario, api)) {
    if (seen.source == Observation::leaks) facts.push_back(seen);
    if (seen.source == Observation::leaks || seen.call < 0 || seen.call >= std::ssize(scenario)) break;
    const Callable& callable = api.callables[scenario[seen.call].callable];
    if (seen.source >= std::ssize(callable.parameters)) break;
    if (seen.source == Observation::result && is_failure(seen.value, callable)) failed_call = seen.call;
    const bool is_left_over =
        seen.source >= 0 && seen.call == failed_call && callable.parameters[seen.source].has_length;
    if (!is_left_over && can_be_stated(seen.value)) facts.push_back(std::move(seen));
  }
  return facts;
}

std::vector<Observation> facts_worth_stating(const ScenarioRun& run, const std::vector<Observation>& mutated,
                                             const Scenario& scenario, int subject, const Api& api) {
  std::vector<Observation> stated;
  int failed_call = -1;
  for (const Observation& fact : facts_of(run, scenario, api)) {
    bool is_clutter = fact.source >= 0 && (fact.call < subject || fact.call == failed_call);
    if (fact.source == Observation::result) {
      const Callable& callable = api.callables[scenario[fact.call].callable];
      if (is_failure(fact.value, callable)) failed_call = fact.call;
      is_clutter = callable.result.shape == Shape::object && !fact.value.is_null && fact.call != subject &&
                   std::cmp_less(fact.call + 1, scenario.size());
    }
    if (!is_clutter || contradicts(mutated, fact)) stated.push_back(fact);
  }
  return stated;
}

std::ptrdiff_t failures_in(const ScenarioRun& run, const Scenario& scenario, const Api& api) {
  return std::ranges::count_if(facts_of(run, scenario, api), [&](const Observation& fact) {
    if (fact.source != Observation::result) return false;
    const Callable& callable = api.callables[scenario[fact.call].callable];
    const std::vector<Value>& given = scenario[fact.call].arguments;
    const int object = given.size() == 1 && only_looks(callable) ? given.front().variable : -1;
    // That a handle is empty is what an earlier call has found.
    if (object >= 0 && only_looks(api.callables[scenario[object].callable]) &&
        api.callables[scenario[object].callable].result.passing == Passing::value)
      return false;
    return fact.value.is_null || (is_failure(fact.value, callable) &&
                                  std::ranges::any_of(callable.parameters, &Operand::is_buffer));
  });
}

bool tells_apart(const ScenarioRun& original, const ScenarioRun& mutated, const Scenario& scenario,
                 const Api& api) {
  if (mutated.phase == CMUTATE_CALLING &&
      (mutated.ending == CMUTATE_ABORTED || mutated.ending == CMUTATE_USED_NULL))
    return true;
  if (mutated.log == original.log) return false;
  const std::vector<Observation> seen = seen_in(mutated, scenario, api);
  const auto throws_in = [](const std::vector<Observation>& all) {
    const auto thrown = std::ranges::find(all, Observation::exception, &Observation::source);
    return thrown == all.end() ? int{CMUTATE_MOST_CALLS} : thrown->call;
  };
  const std::vector<Observation> facts = facts_of(original, scenario, api);
  if (throws_in(seen) < throws_in(facts) ||
      (throws_in(seen) > throws_in(facts) && std::cmp_greater(mutated.call, throws_in(facts))))
    return true;
  // The type of an exception is left out, since a test that expects one accepts those of derived classes.
  return std::ranges::any_of(facts, [&](const Observation& fact) {
    if (fact.source != Observation::exception) return contradicts(seen, fact);
    const NamedMessage* message = named_message_of(fact, scenario, api);
    return message != nullptr && std::ranges::any_of(seen, [&](const Observation& other) {
             return other.source == Observation::exception && !other.value.items.empty() &&
                    !contains(other.value.items.front().text, message->text);
           });
  });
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
  return std::ranges::none_of(made,
                              [&](const ScenarioCall& call) { return is_doubtful(call, scenario, api); });
}

} // namespace cmutate::writer
