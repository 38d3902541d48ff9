#include "engine/writer/text/test_name.hpp"

#include "engine/report/suggestions.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/text/literals.hpp"

#include <algorithm>
#include <map>

namespace cmutate::writer {
namespace {

std::string function_words(const std::string& name, const Api& api) {
  static const std::map<std::string, std::string> operators{
      {"operator<<", "insertion"}, {"operator>>", "extraction"}, {"operator[]", "subscript"},
      {"operator()", "call"},      {"operator==", "equality"},   {"operator!=", "inequality"},
      {"operator=", "assignment"}, {"operator<", "ordering"}};
  const std::string own = last_part(name);
  // A word such as "parse" says little without its class.
  const std::string scope = name.substr(0, name.size() - std::min(name.size(), own.size() + 2));
  const bool is_member = !scope.empty() && std::ranges::count(api.classes, scope, &ObjectClass::key) > 0;
  const std::string owner =
      is_member && (name_words(own).size() < 2 || last_part(scope) == own) ? last_part(scope) : "";
  if (owner == own) return own + " constructor";
  return join(identifier_words(owner), " ") + " " +
         (operators.contains(own) ? operators.at(own) : join(identifier_words(own), " "));
}

constexpr std::int64_t largest_in_a_name = 999'999;

/// Empty unless the value is one of the type's enumerators.
std::string enumerator_name(const Value& value, const Scalar& type) {
  const auto found = std::ranges::find(type.enumerators, value.number, &Enumerator::value);
  return found == type.enumerators.end() ? "" : last_part(found->name);
}

std::string scalar_words(const Value& value, const Scalar& type, const std::string& name) {
  if (type.is_textual()) return value.text.empty() ? "empty " + name : "";
  if (type.kind == ScalarKind::enumeration) return enumerator_name(value, type);
  if (is_truth_value(type) || type.kind == ScalarKind::character) return "";
  if (value.number == 0 && value.real == 0) return "zero " + name;
  if (value.real < 0 || (type.is_signed && value.number < 0)) return "negative " + name;
  if (type.kind != ScalarKind::integer || value.number == 1) return "";
  if (value.number == type.highest()) return "largest " + name;
  return value.number > 0 && value.number <= largest_in_a_name ? name + " " + std::to_string(value.number)
                                                               : "large " + name;
}

/// Empty if nothing stands out about it.
std::string argument_words(const ScenarioCall& call, const Callable& callable, std::size_t at) {
  const Operand& parameter = callable.parameters[at];
  const Value& value = call.arguments[at];
  const std::string name = parameter.name.empty() ? "argument" : parameter.name;
  if (value.is_null) return parameter.shape == Shape::pointer ? "" : "null " + name;
  if (parameter.length_of >= 0) return length_in(call, callable, at) == 0 ? "zero " + name : "";
  if (parameter.shape == Shape::container && value.items.empty()) return "empty " + name;
  return parameter.shape == Shape::scalar ? scalar_words(value, parameter.scalars.front(), name) : "";
}

std::string input_words(const KillingScenario& scenario, const Api& api) {
  const ScenarioCall& call = scenario.recorded.calls[scenario.subject];
  for (const ScenarioCall& each : scenario.recorded.calls)
    if (api.callables[each.callable].form == CallForm::fail_allocation) return "failed allocation";
  std::string best;
  for (std::size_t at = 0; at < call.arguments.size(); ++at)
    if (std::string words = argument_words(call, api.callables[call.callable], at);
        best.empty() || (words.starts_with("null ") && !best.starts_with("null ")))
      best = std::move(words);
  return best;
}

/// For a call whose effect a later one, the observer, shows.
std::string effect_words(const Callable& subject, const Callable& observer, const Api& api) {
  if (observer.result.holds_text() || std::ranges::any_of(observer.parameters, &Operand::is_buffer))
    return "gives expected output";
  const auto changed = std::ranges::find_if(
      subject.parameters, [](const Operand& it) { return it.shape == Shape::object && !it.is_const; });
  const auto noun = [&](const Operand& object) {
    return object.name.size() < 3 ? class_noun(api.class_of(object.class_key)) : object.name;
  };
  const bool changes_object = changed != subject.parameters.end();
  if (subject.result.shape == Shape::object &&
      (!changes_object || std::ranges::count(subject.rare_words, "add") == 0))
    return "gives expected " + noun(subject.result);
  return changes_object ? "updates " + noun(*changed) : "affects " + function_words(observer.name, api);
}

std::string result_words(const Observation& seen, const Callable& subject) {
  const Value& value = seen.value;
  if (seen.source == Observation::exception) return "throws " + last_part(value.text);
  if (seen.source != Observation::result) return "fills " + subject.parameters[seen.source].name;
  if (value.is_null) return "returns null";
  if (subject.result.shape != Shape::scalar)
    return subject.result.shape == Shape::container ? "returns its items" : "succeeds";
  const Scalar& type = subject.result.scalars.front();
  if (is_truth_value(type)) return value.number != 0 ? "returns true" : "returns false";
  if (const std::string name = enumerator_name(value, type); !name.empty()) return "returns " + name;
  if (type.kind == ScalarKind::integer && value.number >= 0 && value.number <= largest_in_a_name)
    return "returns " + std::to_string(value.number);
  return type.is_textual() ? "returns its text" : "returns its value";
}

std::string outcome_words(const KillingScenario& scenario, const Api& api) {
  const RecordedScenario& recorded = scenario.recorded;
  const Callable& subject = api.callables[recorded.calls[scenario.subject].callable];
  if (counts_allocations(recorded.calls, api) && input_words(scenario, api) != "failed allocation")
    return "frees its memory";
  const auto first = std::ranges::find(recorded.observations, scenario.subject, &Observation::call);
  const bool gives_something = first != recorded.observations.end();
  if (std::cmp_less(scenario.subject + 1, recorded.calls.size()) &&
      (!gives_something || !first->value.is_null))
    return effect_words(subject, api.callables[recorded.calls.back().callable], api);
  return gives_something ? result_words(*first, subject) : "does not crash";
}

void add_new(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

} // namespace

std::vector<std::string> identifier_words(std::string name) {
  if (name.size() > 2 && std::isupper(static_cast<unsigned char>(name[1])) != 0 &&
      std::isupper(static_cast<unsigned char>(name[2])) != 0)
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name_words(name);
}

std::string class_noun(const ObjectClass& type) {
  std::vector<std::string> words = identifier_words(last_part(type.spelling));
  std::erase(words, "t");
  return words.empty() ? "object" : words.back();
}

std::vector<std::string> test_name_words(const std::vector<const KillingScenario*>& scenarios, const Api& api,
                                         const std::string& function) {
  std::vector<std::string> subjects;
  std::vector<std::string> inputs;
  std::vector<std::string> outcomes;
  for (const KillingScenario* scenario : scenarios) {
    add_new(subjects, api.callables[scenario->recorded.calls[scenario->subject].callable].name);
    add_new(inputs, input_words(*scenario, api));
    add_new(outcomes, outcome_words(*scenario, api));
  }
  const std::string scope = subjects.front().substr(0, subjects.front().rfind("::") + 2);
  const bool spans_class =
      scope.ends_with("::") && std::ranges::count(subjects, function) > 0 &&
      std::ranges::all_of(subjects, [&](const std::string& it) { return it.starts_with(scope); });
  // An operator such as `<<` serves too many purposes to name a test.
  const bool names_subject =
      function.empty() || (subjects.size() == 1 && !contains(subjects.front(), "operator"));
  std::string name = function_words(names_subject ? subjects.front() : function, api);
  if (subjects.size() > 1 && spans_class) name = last_part(scope.substr(0, scope.size() - 2)) + " members";
  const bool are_all_null =
      std::ranges::all_of(inputs, [](const std::string& input) { return input.starts_with("null "); });
  const bool has_plain_input = std::erase(inputs, "") > 0;
  const std::string input = are_all_null && inputs.size() > 1 ? "null arguments" : join(inputs, " and ");
  const bool names_inputs = !has_plain_input && (inputs.size() <= 2 || are_all_null);
  if (outcomes.size() == 1)
    name += " " + outcomes.front() + (names_inputs ? " for " + input : "");
  else if (names_inputs)
    name += " handles " + input;
  else if (std::ranges::all_of(scenarios, [&](const KillingScenario* it) {
             return counts_allocations(it->recorded.calls, api);
           }))
    name += " frees its memory";
  else
    name += " handles edge cases";
  std::vector<std::string> words = name_words(name);
  if (std::isdigit(static_cast<unsigned char>(words.front().front())) != 0)
    words.insert(words.begin(), "case");
  return words;
}

} // namespace cmutate::writer
