#include "engine/writer/calls/scenario.hpp"

#include <algorithm>
#include <cmath>

namespace cmutate::writer {
namespace {

constexpr std::size_t longest_stated_text = 200;
constexpr std::size_t most_stated_items = 16;

bool is_set_up(const Scenario& scenario, std::size_t position, const Api& api) {
  const Callable& maker = api.callables[scenario[position].callable];
  if (maker.form == CallForm::start_counting) return position == 0 && scenario.size() > 1;
  if (maker.form == CallForm::fail_allocation) return counts_allocations(scenario, api);
  if (maker.form != CallForm::zeroed) return true;
  const std::vector<std::string>& initialisers = api.class_of(maker.result.class_key).initialisers;
  if (initialisers.empty()) return true;
  for (const ScenarioCall& call : scenario)
    if (std::ranges::count(call.arguments, static_cast<int>(position), &Value::variable) > 0)
      return std::ranges::count(initialisers, api.callables[call.callable].key) > 0 &&
             std::cmp_equal(call.arguments.front().variable, position);
  return false;
}

/// Whether an object that the call may change is passed twice, as in adding a list to itself.
bool has_alias(const ScenarioCall& call, const Callable& callable) {
  for (std::size_t at = 0; at < call.arguments.size(); ++at)
    if (const int variable = call.arguments[at].variable;
        variable >= 0 && !callable.parameters[at].is_const &&
        std::ranges::count(call.arguments, variable, &Value::variable) > 1)
      return true;
  return false;
}

bool has_its_arguments(const Scenario& scenario, std::size_t position, const Api& api) {
  const ScenarioCall& call = scenario[position];
  if (call.callable >= api.callables.size()) return false;
  const Callable& callable = api.callables[call.callable];
  if (call.arguments.size() != callable.parameters.size() || has_alias(call, callable)) return false;
  for (std::size_t at = 0; at < call.arguments.size(); ++at) {
    const Value& argument = call.arguments[at];
    const Operand& parameter = callable.parameters[at];
    if (argument.is_null) {
      if (parameter.passing != Passing::pointer || argument.variable >= 0) return false;
    } else if (parameter.shape == Shape::object) {
      if (argument.variable < 0 || std::cmp_greater_equal(argument.variable, position) ||
          !api.fits(api.callables[scenario[argument.variable].callable].result, parameter))
        return false;
    } else if (parameter.shape == Shape::pointer || argument.variable >= 0) {
      return false;
    }
  }
  return true;
}

/// The latest of these calls whose result can be passed for the parameter, or -1.
int latest_fitting(const Scenario& calls, const Operand& parameter, const Api& api) {
  int at = static_cast<int>(calls.size()) - 1;
  while (at >= 0 && !api.fits(api.callables[calls[at].callable].result, parameter)) --at;
  return at;
}

} // namespace

std::int64_t length_in(const ScenarioCall& call, const Callable& callable, std::size_t position) {
  const Operand& length = callable.parameters[position];
  const Operand& measured = callable.parameters[length.length_of];
  const Value& value = call.arguments[length.length_of];
  const std::int64_t difference = std::clamp<std::int64_t>(call.arguments[position].number, -1024, 8);
  const auto size = static_cast<std::int64_t>(measured.holds_text() ? value.text.size() : value.items.size());
  const std::int64_t least = length.scalars.front().is_signed ? -1 : 0;
  if (value.is_null) return std::max(difference, least);
  return std::clamp(size + difference, least, measured.shape == Shape::scalar ? size + 1 : size);
}

bool can_be_stated(const Value& value) {
  return std::isfinite(value.real) && value.text.size() <= longest_stated_text &&
         value.items.size() <= most_stated_items && std::ranges::all_of(value.items, can_be_stated);
}

bool is_well_formed(const Scenario& scenario, const Api& api) {
  for (std::size_t at = 0; at < scenario.size(); ++at)
    if (!has_its_arguments(scenario, at, api)) return false;
  for (std::size_t at = 0; at < scenario.size(); ++at)
    if (!is_set_up(scenario, at, api)) return false;
  return !scenario.empty();
}

bool counts_allocations(const Scenario& scenario, const Api& api) {
  return !scenario.empty() && api.callables[scenario.front().callable].form == CallForm::start_counting;
}

Scenario with_calls(Scenario scenario, std::size_t position, const Scenario& calls) {
  for (ScenarioCall& call : scenario)
    for (Value& argument : call.arguments)
      if (std::cmp_greater_equal(argument.variable, position))
        argument.variable += static_cast<int>(calls.size());
  scenario.insert(scenario.begin() + static_cast<long>(position), calls.begin(), calls.end());
  return scenario;
}

Scenario with_repeated_calls(const Scenario& scenario, std::size_t position, const std::vector<int>& calls) {
  Scenario copies;
  for (const int call : calls)
    for (Value& argument : copies.emplace_back(scenario[call]).arguments)
      if (const auto source = std::ranges::find(calls, argument.variable); source != calls.end())
        argument.variable = static_cast<int>(position + (source - calls.begin()));
  return with_calls(scenario, position, copies);
}

Scenario with_objects_made_late(const Scenario& scenario, const Api& api) {
  Scenario ordered;
  std::vector<int> new_position(scenario.size(), -1);
  const auto add = [&](std::size_t at) {
    if (new_position[at] >= 0) return;
    new_position[at] = static_cast<int>(ordered.size());
    for (Value& argument : ordered.emplace_back(scenario[at]).arguments)
      if (argument.variable >= 0) argument.variable = new_position[argument.variable];
  };
  const auto can_wait = [&](std::size_t at) {
    return std::ranges::none_of(scenario[at].arguments, [](const Value& it) { return it.variable >= 0; }) &&
           std::ranges::any_of(scenario,
                               [&](const ScenarioCall& it) { return it.uses(static_cast<int>(at)); });
  };
  for (std::size_t at = 0; at < scenario.size(); ++at) {
    if (can_wait(at)) continue;
    // The allocation that is to fail must stay one of the next call.
    const bool fails_next =
        api.callables[scenario[at].callable].form == CallForm::fail_allocation && at + 1 < scenario.size();
    for (const Value& argument : scenario[fails_next ? at + 1 : at].arguments)
      if (argument.variable >= 0) add(argument.variable);
    add(at);
  }
  return ordered;
}

Scenario without_call(const Scenario& scenario, std::size_t position, const Api& api) {
  Scenario kept;
  std::vector<int> new_position(scenario.size(), -1);
  for (std::size_t at = 0; at < scenario.size(); ++at) {
    ScenarioCall call = scenario[at];
    bool stays = at != position;
    for (std::size_t index = 0; stays && index < call.arguments.size(); ++index) {
      int& variable = call.arguments[index].variable;
      if (variable < 0) continue;
      variable = new_position[variable];
      if (variable < 0) variable = latest_fitting(kept, api.callables[call.callable].parameters[index], api);
      stays = variable >= 0;
    }
    if (!stays) continue;
    new_position[at] = static_cast<int>(kept.size());
    kept.push_back(std::move(call));
  }
  return kept;
}

} // namespace cmutate::writer
