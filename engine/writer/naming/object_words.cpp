#include "engine/writer/naming/object_words.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

InputWords weightiest_value(const ScenarioCall& call, const Api& api) {
  InputWords best;
  for (std::size_t at = 0; at < call.arguments.size(); ++at)
    if (InputWords each = call.arguments[at].variable < 0 ? value_words(call, at, api) : InputWords();
        each.weight > best.weight)
      best = std::move(each);
  return best;
}

class ObjectDescriber {
public:
  ObjectDescriber(const KillingScenario& scenario, const Api& api)
      : calls_(scenario.recorded.calls), function_(scenario.function), api_(api),
        compares_(verb_of(callable_of(scenario.subject)) == Verb::compare) {}

  InputWords describe(int object, int before_call, const std::string& kind) const {
    const Callable& maker = callable_of(object);
    InputWords found{noun_in_name(maker), Weight::object};
    if (maker.constructs() || maker.form == CallForm::variable ||
        (found.words.empty() && kind.empty() && verb_of(maker) == Verb::make))
      found.words = class_noun(api_.class_of(maker.result.class_key));
    const InputWords made_from = weightiest_value(calls_[object], api_);
    const std::string history = history_of(object, before_call);
    if (verb_of(maker) == Verb::read) {
      found = words_for_reading(calls_[object], kind, api_);
    } else if (verb_of(maker) == Verb::copy) {
      found.words = "its copy";
    } else if (!kind.empty() && (verb_of(maker) != Verb::make || found.words.empty() ||
                                 (found.words.ends_with(" " + kind) && maker.name != function_))) {
      found.words = kind + (history.empty() ? contents_of(object, made_from) : "");
    } else if (only_looks(maker)) {
      found.words = found_object(object);
    } else {
      found = made_object(object, found.words, made_from);
    }
    if (history.empty() && !maker.parameters.empty() && makes_empty_object(maker) && made_from.words.empty())
      found.words.insert(0, "empty ");
    // Shrinking has dropped the optional arguments that do not matter.
    if (maker.form == CallForm::constructor && maker.parameters.size() > 1 && made_from.words.empty() &&
        calls_[object].arguments.back().number == 1)
      found = {found.words + " with " + noun_for(maker.parameters.back(), "value") + " 1", Weight::value};
    // Alone, such a word would stand for the argument itself.
    if (is_among(found.words, {"null", "true", "false", "raw"})) found.words += " value";
    found.history = history;
    return found;
  }

private:
  struct History {
    std::vector<std::string> added;
    std::vector<std::string> steps;
    /// What has been begun, each with the call that would end it.
    std::vector<std::pair<std::string, ScenarioCall>> open;
  };

  const Callable& callable_of(int call) const { return api_.callables[calls_[call].callable]; }

  /// `noun` is what its maker's name says of it.
  InputWords made_object(int object, const std::string& noun, const InputWords& made_from) const {
    const std::vector<Value>& given = calls_[object].arguments;
    if (given.size() == 2 && given[0].variable >= 0 && given[1].variable >= 0) {
      const std::string difference =
          difference_words(document_given(calls_, object, 0, api_), document_given(calls_, object, 1, api_));
      return {noun.empty() ? "" : phrase({"generated " + noun, difference}, " of "), Weight::object};
    }
    if (made_from.weight == Weight::null && given.size() == 1) return {"null " + noun, Weight::value};
    if (made_from.words.starts_with("zero ")) return {"empty " + noun, Weight::value};
    if (made_from.words.ends_with(" " + noun)) return {made_from.words, Weight::value};
    if (made_from.weight < Weight::punctuation) return {noun, Weight::object};
    const bool is_sort = callable_of(object).constructs() && !contains(made_from.words, " ");
    return {is_sort ? made_from.words + " " + noun : noun + " with " + made_from.words, Weight::value};
  }

  std::string found_object(int object) const {
    const Callable& finder = callable_of(object);
    if (!cannot_exist(object)) return noun_in_name(finder);
    // How a handle has come to be empty is beside the point.
    return finder.result.passing == Passing::value
               ? "empty " + class_noun(api_.class_of(finder.result.class_key))
               : "missing " + noun_in_name(finder);
  }

  /// " of two items", for an object that is made from a list.
  std::string contents_of(int object, const InputWords& made_from) const {
    const std::vector<Value>& given = calls_[object].arguments;
    if (given.empty() || given.front().items.empty() || std::ranges::any_of(given, &Value::number)) return "";
    if (given.front().items.size() > 1)
      return " of " + number_word(std::ssize(given.front().items)) + " items";
    return made_from.words.empty() ? " of one item" : " with " + made_from.words;
  }

  /// Whether it is a neighbour or child in a structure to which nothing has been added.
  bool cannot_exist(int object) const {
    return callable_of(object).has_word({"first", "last", "next", "previous"}) &&
           std::ranges::all_of(std::span(calls_).first(object), [&](const ScenarioCall& call) {
             return api_.callables[call.callable].constructs() &&
                    std::ranges::all_of(call.arguments, [](const Value& it) { return it.variable >= 0; });
           });
  }

  /// What a call gives to the object that it works on.
  InputWords input_of(int call) const {
    const int object = calls_[call].arguments.back().variable;
    return calls_[call].arguments.size() > 1 && object >= 0 ? describe(object, object, "")
                                                            : weightiest_value(calls_[call], api_);
  }

  /// What the call puts into its object, if it is one that does.
  std::optional<std::string> added_by(int call, const InputWords& input) const {
    const Callable& callable = callable_of(call);
    const std::vector<Value>& arguments = calls_[call].arguments;
    const Verb verb = verb_of(callable);
    if (verb == Verb::add ||
        (verb == Verb::store && arguments.back().variable > arguments.front().variable)) {
      const std::string noun = noun_in_name(callable);
      if (noun == "chunk") return "one chunk";
      const bool says_kind = callable.has_word({"new"}) && !noun.empty();
      return input.weight >= Weight::object && !says_kind ? input.words : noun;
    }
    if (verb == Verb::read && input.weight == Weight::value) return input.words;
    if (verb == Verb::read)
      return std::ranges::count(arguments.back().text, '<') > 2 ? "nested elements" : "content";
    if (verb == Verb::store && callable.form == CallForm::function && input.words.starts_with("value "))
      return input.words;
    if (callable.operator_symbol() == "[]") return "a key";
    return std::nullopt;
  }

  void note_step(const Callable& callable, const InputWords& input, History& history) const {
    const Verb verb = verb_of(callable);
    const bool is_operator = !callable.operator_symbol().empty();
    const std::vector<Scalar>& types = callable.parameters.back().scalars;
    const bool names_input =
        is_operator || verb == Verb::write || (!types.empty() && !types[0].enumerators.empty());
    // A C function's full name mostly repeats that of its library and of its object.
    const auto own_verb = std::ranges::find_if(callable.words, is_verb);
    const bool is_long =
        callable.form == CallForm::function && verb == Verb::remove && own_verb != callable.words.end();
    const std::string name = is_long ? *own_verb : callable.own_name();
    const std::string step = names_input ? input.words : name;
    if (verb != Verb::make && verb != Verb::copy && input.weight != Weight::type && !step.empty() &&
        std::ranges::count(history.steps, step) == 0)
      history.steps.push_back(step);
    else if (verb == Verb::store && !is_operator)
      history.added.push_back(
          phrase({input.weight == Weight::type && input.words != "string" && !compares_ ? input.words : "",
                  noun_in_name(callable)}));
  }

  void note(int call, History& history) const {
    const Callable& callable = callable_of(call);
    const InputWords input = input_of(call);
    if (!history.open.empty() && closes(calls_[call], history.open.back().second, api_)) {
      history.steps.push_back(history.open.back().first);
      history.open.pop_back();
    } else if (const std::optional<ScenarioCall> closer = closer_of(calls_[call], api_)) {
      history.open.emplace_back(
          identifier_words(callable.operator_symbol().empty() ? callable.own_name() : input.words).back(),
          *closer);
    } else if (const std::optional<std::string> added = added_by(call, input)) {
      history.added.push_back(*added);
    } else {
      note_step(callable, input, history);
    }
  }

  bool adds_one_item_twice(int object, int before_call) const {
    const auto before = std::span(calls_).first(before_call);
    return std::ranges::any_of(before, [&](const ScenarioCall& call) {
      return call.arguments.size() == 2 && call.arguments[0].variable == object &&
             call.arguments[1].variable >= 0 && std::ranges::count(before, call) > 1;
    });
  }

  std::string history_of(int object, int before_call) const {
    History history;
    for (int call = object + 1; call < before_call; ++call)
      if (!calls_[call].arguments.empty() && calls_[call].arguments.front().variable == object &&
          !only_looks(callable_of(call)))
        note(call, history);
      else if (verb_of(callable_of(call)) == Verb::copy && callable_of(call).result.shape == Shape::nothing &&
               !calls_[call].arguments.empty() && calls_[call].arguments.back().variable == object)
        history.steps.push_back(callable_of(call).own_name());
    const std::vector<std::string>& added = history.added;
    std::string items = added.size() == 1 ? added.front() : number_word(std::ssize(added)) + " items";
    if (items.empty()) items = "one item";
    if (added.size() == 2 && added[0] != added[1] && !added[0].empty() && !added[1].empty() &&
        !contains(added[0] + added[1], " "))
      items = added[0] + " before " + added[1];
    if (added.size() == 2 && adds_one_item_twice(object, before_call)) items = "the same item twice";
    history.steps.resize(std::min<std::size_t>(history.steps.size(), 2));
    return phrase({history.open.empty() ? "" : "in " + history.open.back().first,
                   added.empty() ? "" : "with " + items,
                   history.steps.empty() ? "" : "after " + join(history.steps, " and ")});
  }

  const Scenario& calls_;
  /// That of the mutant.
  const std::string& function_;
  const Api& api_;
  /// Whether the subject does, for which the types of values seldom matter.
  bool compares_;
};

} // namespace

std::string document_given(const Scenario& calls, int call, std::size_t at, const Api& api) {
  const int object = calls[call].arguments[at].variable;
  const auto uses_it = [&](const ScenarioCall& it) { return it.uses(object); };
  if (std::ranges::any_of(std::span(calls).first(call), uses_it)) return "";
  const Callable& maker = api.callables[calls[object].callable];
  if (verb_of(maker) == Verb::read && !maker.parameters.empty()) return calls[object].arguments.front().text;
  if (!makes_empty_object(maker)) return "";
  if (maker.has_word({"array", "list"})) return "[]";
  return maker.has_word({"object", "map"}) ? "{}" : "";
}

InputWords words_for_reading(const ScenarioCall& call, const std::string& kind, const Api& api) {
  InputWords found = weightiest_value(call, api);
  for (const Value& argument : call.arguments)
    if (std::string words = document_words(argument.text, kind.empty() ? "document" : kind);
        !words.empty() && (found.weight < Weight::value || !oddity_in_document(argument.text).empty()))
      return {words, Weight::object};
  if (found.weight >= Weight::value) return found;
  return found.weight == Weight::punctuation ? found : InputWords{kind, Weight::object};
}

InputWords argument_words(const KillingScenario& scenario, std::size_t at, const Api& api) {
  const ScenarioCall& call = scenario.recorded.calls[scenario.subject];
  const int object = call.arguments[at].variable;
  if (object < 0) return value_words(call, at, api);
  return ObjectDescriber(scenario, api)
      .describe(object, scenario.subject, at < scenario.kinds.size() ? scenario.kinds[at] : "");
}

} // namespace cmutate::writer
