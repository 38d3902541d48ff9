#include "engine/writer/search/scenario_maker.hpp"

#include <algorithm>
#include <numeric>

namespace cmutate::writer {
namespace {

/// Leaves room for observers.
constexpr std::size_t most_calls = 16;
constexpr int deepest_making = 3;
constexpr std::size_t most_donors = 3000;

bool is_object(const Operand& operand) {
  return operand.shape == Shape::object;
}

/// How much a call is likely to tell about its one object: 0 for nothing, and most if it writes it all out.
int worth_as_observer(const Callable& callable) {
  if (std::ranges::count_if(callable.parameters, is_object) != 1) return 0;
  if (callable.result.holds_text() || callable.result.shape == Shape::container ||
      std::ranges::any_of(callable.parameters, &Operand::is_buffer))
    return 6;
  if (callable.parameters.size() == 1) return callable.result.shape == Shape::nothing ? 0 : 2;
  return callable.result.shape == Shape::scalar && callable.parameters.front().is_const ? 1 : 0;
}

} // namespace

ScenarioMaker::ScenarioMaker(const Api& api, Random& random, ValueMaker& values)
    : api_(api), random_(random), values_(values), relations_(api.callables.size()),
      all_(api.callables.size()) {
  std::iota(all_.begin(), all_.end(), 0U);
  for (const std::uint32_t user : all_)
    for (const Operand& parameter : api.callables[user].parameters) {
      Callables& makers = relations_[user].makers.emplace_back();
      if (!is_object(parameter)) continue;
      const int worth = worth_as_observer(api.callables[user]);
      for (const std::uint32_t maker : all_) {
        if (!api.fits(api.callables[maker].result, parameter)) continue;
        const int suited =
            affinity(api.callables[maker], api.callables[user], relations_[user].makers.size() - 1);
        const bool needs_object = std::ranges::any_of(api.callables[maker].parameters, is_object);
        makers.insert(makers.end(), needs_object ? 1 : 3 + (15 * suited), maker);
        relations_[maker].users.insert(relations_[maker].users.end(), 1 + (2 * suited), user);
        relations_[maker].observers.insert(relations_[maker].observers.end(), worth, user);
      }
    }
}

void ScenarioMaker::favour(std::uint32_t callable) {
  favoured_.push_back(callable);
}

void ScenarioMaker::note_call(std::uint32_t callable, bool has_worked) {
  ++relations_[callable].calls;
  if (!has_worked) ++relations_[callable].failures;
}

void ScenarioMaker::add_donor(const Scenario& scenario) {
  (donors_.size() < most_donors ? donors_.emplace_back() : random_.pick(donors_)) = scenario;
}

std::uint32_t ScenarioMaker::choose(const Callables& among) {
  for (int attempts = 4;; --attempts) {
    const std::uint32_t callable = random_.pick(among);
    const Relations& known = relations_[callable];
    if (api_.callables[callable].form == CallForm::start_counting && !may_use_allocator_ && attempts > 0)
      continue;
    if (attempts == 0 || random_.below(known.calls + 1) >= known.failures) return callable;
  }
}

int ScenarioMaker::any_object(const Scenario& scenario) {
  std::vector<int> objects;
  for (std::size_t at = 0; at < scenario.size(); ++at)
    if (is_object(result_of(scenario[at]))) objects.push_back(static_cast<int>(at));
  return objects.empty() ? -1 : random_.pick(objects);
}

/// One that the scenario has already, or -1.
int ScenarioMaker::object_for(const Operand& parameter, Scenario& scenario, int depth) {
  std::vector<int> fitting;
  for (std::size_t at = 0; at < scenario.size(); ++at)
    if (api_.fits(result_of(scenario[at]), parameter)) fitting.push_back(static_cast<int>(at));
  return fitting.empty() || (depth == 0 && random_.one_in(6)) ? -1 : random_.pick(fitting);
}

/// Repeats all calls that have made or changed the object, and returns the position of the new one.
int ScenarioMaker::append_twin(Scenario& scenario, int object) {
  const Scenario before = scenario;
  std::vector<bool> is_involved(before.size());
  is_involved[object] = true;
  for (std::size_t at = before.size(); at-- > 0;) {
    const std::vector<Value>& arguments = before[at].arguments;
    if (!arguments.empty() && arguments[0].variable == object &&
        !api_.callables[before[at].callable].parameters[0].is_const)
      is_involved[at] = true;
    for (const Value& argument : arguments)
      if (is_involved[at] && argument.variable >= 0) is_involved[argument.variable] = true;
  }
  std::vector<int> positions(before.size(), -1);
  for (std::size_t at = 0; at < before.size(); ++at) {
    if (!is_involved[at]) continue;
    positions[at] = static_cast<int>(scenario.size());
    for (Value& argument : scenario.emplace_back(before[at]).arguments)
      if (argument.variable >= 0) argument.variable = positions[argument.variable];
  }
  return positions[object];
}

/// The position of a new object for the parameter, or -1.
int ScenarioMaker::append_object(ValueMaker::Place place, Scenario& scenario, int depth) {
  const Callables& makers = relations_[place.first].makers[place.second];
  if (makers.empty() || depth > deepest_making) return -1;
  const std::uint32_t maker = choose(makers);
  if (!append(maker, scenario, depth + 1)) return -1;
  int position = static_cast<int>(scenario.size()) - 1;
  while (scenario[position].callable != maker) --position;
  return position;
}

/// Sets up the zeroed struct that the last call has made.
void ScenarioMaker::append_setup(Scenario& scenario, int depth) {
  const int made = static_cast<int>(scenario.size()) - 1;
  const std::vector<std::string>& initialisers =
      api_.class_of(result_of(scenario.back()).class_key).initialisers;
  const std::string initialiser = initialisers.empty() ? "" : random_.pick(initialisers);
  const Callables& users = relations_[scenario.back().callable].users;
  for (const std::uint32_t user : std::set(users.begin(), users.end()))
    if (api_.callables[user].key == initialiser || (api_.callables[user].form == CallForm::field_assignment &&
                                                    scenario.size() < most_calls && random_.one_in(2)))
      append(user, scenario, depth + 1, made);
}

bool ScenarioMaker::append(std::uint32_t callable, Scenario& scenario, int depth, int subject) {
  const Callable& callee = api_.callables[callable];
  ScenarioCall call{callable};
  for (const Operand& parameter : callee.parameters) {
    const std::size_t at = call.arguments.size();
    if (!is_object(parameter)) {
      call.arguments.push_back(values_.make({callable, at}, scenario));
      continue;
    }
    const bool takes_subject = subject >= 0 && api_.fits(result_of(scenario[subject]), parameter);
    if (parameter.passing == Passing::pointer && !takes_subject &&
        (relations_[callable].makers[at].empty() || random_.one_in(25))) {
      call.arguments.push_back({.is_null = true});
      continue;
    }
    int variable = takes_subject ? std::exchange(subject, -1) : object_for(parameter, scenario, depth);
    // A comparison learns most from two objects that are nearly the same.
    if (variable >= 0 && std::ranges::count(call.arguments, variable, &Value::variable) > 0)
      variable = scenario.size() < most_calls && random_.one_in(2) ? append_twin(scenario, variable) : -1;
    if (variable < 0) variable = append_object({callable, at}, scenario, depth);
    if (variable < 0) return false;
    call.arguments.push_back({.variable = variable});
  }
  scenario.push_back(std::move(call));
  if (callee.form == CallForm::zeroed) append_setup(scenario, depth);
  return true;
}

/// `known` if that object fits the parameter, and else another or a new one. -1 if there is none.
int ScenarioMaker::object_in_place_of(int known, ValueMaker::Place place, Scenario& scenario) {
  const Operand& parameter = api_.callables[place.first].parameters[place.second];
  if (known >= 0 && api_.fits(result_of(scenario[known]), parameter)) return known;
  const int other = object_for(parameter, scenario, 1);
  return other >= 0 ? other : append_object(place, scenario, 0);
}

/// `positions` has, for each call that came before `calls`, its position in `scenario`, or -1.
void ScenarioMaker::append_all(std::span<const ScenarioCall> calls, std::vector<int> positions,
                               Scenario& scenario) {
  for (ScenarioCall call : calls) {
    bool is_complete = scenario.size() < most_calls + 4;
    for (std::size_t at = 0; is_complete && at < call.arguments.size(); ++at) {
      Value& value = call.arguments[at];
      const Operand& parameter = api_.callables[call.callable].parameters[at];
      if (value.variable == -1) {
        values_.fit(value, {call.callable, at});
      } else if (!is_object(parameter)) {
        value = values_.make({call.callable, at}, scenario);
      } else {
        value.variable = object_in_place_of(value.variable < 0 ? -1 : positions[value.variable],
                                            {call.callable, at}, scenario);
        is_complete = value.variable >= 0;
      }
    }
    positions.push_back(is_complete ? static_cast<int>(scenario.size()) : -1);
    if (is_complete) scenario.push_back(std::move(call));
  }
}

Scenario ScenarioMaker::completed(const Scenario& seed) {
  Scenario scenario;
  append_all(seed, {}, scenario);
  return scenario;
}

void ScenarioMaker::append_any(Scenario& scenario) {
  const int subject = any_object(scenario);
  if (!donors_.empty() && random_.one_in(5)) {
    const std::span<const ScenarioCall> donor = random_.pick(donors_);
    const std::size_t first = random_.below(donor.size());
    append_all(donor.subspan(first, std::min(donor.size() - first, 1 + random_.below(4))),
               std::vector(first, -1), scenario);
  } else if (!favoured_.empty() && random_.one_in(3)) {
    append(choose(favoured_), scenario);
  } else if (subject >= 0 && !relations_[scenario[subject].callable].users.empty() && !random_.one_in(8)) {
    append(choose(relations_[scenario[subject].callable].users), scenario, 0,
           random_.one_in(4) ? -1 : subject);
  } else {
    append(choose(all_), scenario);
  }
}

void ScenarioMaker::append_observer(Scenario& scenario, int subject) {
  if (subject < 0) return;
  const Callables& observers = relations_[scenario[subject].callable].observers;
  if (!observers.empty()) append(choose(observers), scenario, deepest_making + 1, subject);
}

Scenario ScenarioMaker::with_observers(Scenario scenario) {
  // What the tests and earlier finds end with is often how an object is best looked at.
  if (!donors_.empty() && random_.one_in(3)) {
    const std::span<const ScenarioCall> donor = random_.pick(donors_);
    const std::size_t count = std::min(donor.size(), 1 + random_.below(3));
    append_all(donor.last(count), std::vector(donor.size() - count, -1), scenario);
  }
  for (int left = 5; left > 0 && scenario.size() < CMUTATE_MOST_CALLS; --left) {
    const int last = static_cast<int>(scenario.size()) - 1;
    append_observer(scenario,
                    is_object(result_of(scenario.back())) && random_.one_in(2) ? last : any_object(scenario));
  }
  return scenario;
}

void ScenarioMaker::insert(Scenario& scenario, std::size_t position) {
  const Scenario rest(scenario.begin() + static_cast<long>(position), scenario.end());
  scenario.resize(position);
  append_any(scenario);
  std::vector<int> positions(position);
  std::iota(positions.begin(), positions.end(), 0);
  append_all(rest, positions, scenario);
}

void ScenarioMaker::vary_argument(Scenario& scenario) {
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (std::size_t call = 0; call < scenario.size(); ++call)
    for (std::size_t at = 0; at < scenario[call].arguments.size(); ++at) {
      const Operand& parameter = api_.callables[scenario[call].callable].parameters[at];
      const std::size_t weight = parameter.holds_text() ? 8 : 3;
      places.insert(places.end(), is_object(parameter) ? 1 : weight, {call, at});
    }
  if (places.empty()) return;
  const auto [call, at] = random_.pick(places);
  const Operand& parameter = api_.callables[scenario[call].callable].parameters[at];
  Value& value = scenario[call].arguments[at];
  if (!is_object(parameter)) return values_.vary(value, {scenario[call].callable, at}, scenario);
  if (parameter.passing == Passing::pointer && !value.is_null && random_.one_in(3)) {
    value = {.is_null = true};
    return;
  }
  // Takes another object, which may be a new one.
  Scenario rest(scenario.begin() + static_cast<long>(call), scenario.end());
  rest.front().arguments[at] = {.variable = unknown_argument};
  scenario.resize(call);
  if (const Callables& makers = relations_[rest.front().callable].makers[at];
      !makers.empty() && random_.one_in(2))
    append(choose(makers), scenario, 1);
  std::vector<int> positions(call);
  std::iota(positions.begin(), positions.end(), 0);
  append_all(rest, positions, scenario);
}

/// By one that takes a first argument of the same kind, such as its twin that ignores case.
void ScenarioMaker::replace_callable(Scenario& scenario) {
  ScenarioCall& call = random_.pick(scenario);
  const Callable& old = api_.callables[call.callable];
  const auto is_alike = [](const Operand& left, const Operand& right) {
    return left.shape == right.shape && left.class_key == right.class_key &&
           left.holds_text() == right.holds_text() && (left.length_of >= 0) == (right.length_of >= 0);
  };
  for (int attempts = 40; attempts > 0; --attempts) {
    const std::uint32_t other =
        !favoured_.empty() && random_.one_in(2) ? random_.pick(favoured_) : random_.pick(all_);
    const std::vector<Operand>& parameters = api_.callables[other].parameters;
    if (is_object(old.result)
            ? !is_alike(old.result, api_.callables[other].result)
            : parameters.empty() || old.parameters.empty() || !is_alike(parameters[0], old.parameters[0]))
      continue;
    call.callable = other;
    call.arguments.resize(parameters.size());
    for (std::size_t at = 0; at < parameters.size(); ++at)
      if (at >= old.parameters.size() || !is_alike(parameters[at], old.parameters[at]) ||
          call.arguments[at].is_null)
        call.arguments[at] = {.variable = unknown_argument};
    scenario = completed(scenario);
    return;
  }
}

void ScenarioMaker::vary_allocator(Scenario& scenario) {
  const auto insert_form = [&](CallForm form, std::size_t position) {
    const auto callable = static_cast<std::uint32_t>(
        std::ranges::find(api_.callables, form, &Callable::form) - api_.callables.begin());
    if (callable == api_.callables.size()) return;
    const Value count{.number = static_cast<std::int64_t>(random_.below(random_.one_in(2) ? 3 : 8))};
    scenario = with_calls(scenario, position,
                          {{callable, std::vector(api_.callables[callable].parameters.size(), count)}});
  };
  const bool was_counting = counts_allocations(scenario, api_);
  if (!was_counting) insert_form(CallForm::start_counting, 0);
  if (!was_counting && random_.one_in(2)) return;
  for (std::size_t at = scenario.size(); at-- > 0;)
    if (api_.callables[scenario[at].callable].form == CallForm::fail_allocation)
      scenario = without_call(scenario, at, api_);
  insert_form(CallForm::fail_allocation,
              random_.one_in(2) ? scenario.size() - 1 : 1 + random_.below(scenario.size() - 1));
}

Scenario ScenarioMaker::varied(Scenario scenario) {
  if (random_.one_in(20)) scenario.clear();
  // Long scenarios are slow, and spread the changes thinly.
  while (scenario.size() > 4 + random_.below(most_calls))
    scenario = without_call(scenario, random_.below(scenario.size()), api_);
  if (api_.hooks && may_use_allocator_ && !scenario.empty() && random_.one_in(8)) {
    vary_allocator(scenario);
    return scenario;
  }
  do {
    const std::size_t choice = scenario.empty() ? 0 : random_.below(20);
    const bool has_room = scenario.size() < most_calls;
    const bool has_objects = any_object(scenario) >= 0;
    if (scenario.empty() || (choice < 3 && has_room && (has_objects || choice == 0)))
      append_any(scenario);
    else if (choice < 5 && has_room && has_objects)
      insert(scenario, random_.below(scenario.size()));
    else if (choice < 7 && scenario.size() > 1)
      scenario = without_call(scenario, random_.below(scenario.size()), api_);
    else if (choice < 9)
      replace_callable(scenario);
    else
      vary_argument(scenario);
  } while (random_.one_in(3));
  return scenario;
}

} // namespace cmutate::writer
