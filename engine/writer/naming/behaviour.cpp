#include "engine/writer/naming/behaviour.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/naming/describer.hpp"
#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace cmutate::writer {
namespace {

/// Only a function that reads or writes a part of a format has a name that says something of the input.
std::string topic_of(const std::string& function, const Callable& subject) {
  const std::vector<std::string> called = identifier_words(subject.own_name());
  std::vector<std::string> topic;
  bool is_about_format = false;
  for (const std::string& word : identifier_words(last_part(function))) {
    const bool is_format_verb =
        is_among(word, {"parse", "scan", "skip", "read", "handle", "write", "print", "emit", "on", "encode",
                        "decode", "serialize", "prepare", "verify", "builder", "copy", "minify"});
    is_about_format |= is_format_verb;
    if (!is_format_verb && std::ranges::count(called, word) == 0 &&
        !is_among(word, {"callback", "next", "deep", "inplace", "impl", "value", "token", "to", "node",
                         "append", "uint", "int"}))
      topic.push_back(word);
  }
  return is_about_format && function != subject.name ? join(topic, " ") : "";
}

/// Not every text gets a code such as `CANNOT_CONVERT`.
std::string setting_for_code(const std::string& code, const std::string& setting) {
  return contains(to_lower(code), "convert") ? replace_all(setting, "with text", "with invalid text")
                                             : setting;
}

/// What follows "throws on". A whole sentence does not fit there, but the name of its constant may.
std::string cause_in(const std::string& message, const NamedMessage* named) {
  std::string words = message_words(message);
  const auto is_finite_verb = [](std::string_view word) { return is_among(word, {"is", "cannot", "must"}); };
  if (named == nullptr || std::ranges::none_of(split(words, ' '), is_finite_verb)) return words;
  std::vector<std::string> name = identifier_words(last_part(named->name));
  std::erase(name, "k");
  return name.size() < 2 ? words : join(name, " ");
}

/// Empty for `<<` and `>>`, which serve too many purposes.
std::string operator_name(const std::string& symbol) {
  static const std::map<std::string, std::string> operators{
      {"[]", "subscript"},        {"()", "call"},          {"==", "equality"},       {"!=", "inequality"},
      {"=", "assignment"},        {"<", "less than"},      {"<=", "less or equal"},  {">", "greater than"},
      {">=", "greater or equal"}, {"+", "addition"},       {"+=", "addition"},       {"-", "subtraction"},
      {"-=", "subtraction"},      {"*", "multiplication"}, {"*=", "multiplication"}, {"/", "division"},
      {"/=", "division"},         {"%", "remainder"}};
  return operators.contains(symbol) ? operators.at(symbol) : "";
}

} // namespace

std::string Describer::result_word(const Value& value, const Operand& result) {
  if (value.is_null) return "null";
  if (result.shape == Shape::container && value.items.empty()) return "nothing";
  if (result.is_optional()) return "a value";
  if (result.shape != Shape::scalar) return "";
  const Scalar& type = result.scalars.front();
  if (type.is_truth_value()) return value.number != 0 ? "true" : "false";
  if (const Enumerator* enumerator = type.enumerator(value.number)) return last_part(enumerator->name);
  if (type.is_textual()) return value.text.empty() ? "empty string" : "";
  if (type.kind == ScalarKind::real && value.real == 0) return "0";
  if (type.kind != ScalarKind::integer || value.number > largest_in_a_name ||
      value.number < -largest_in_a_name)
    return "";
  return value.number < 0 ? "minus " + std::to_string(-value.number) : std::to_string(value.number);
}

Behaviour Describer::describe() {
  name_subject();
  read_inputs();
  if (const Value* exception = observed(static_cast<int>(calls_.size()) - 1, Observation::exception))
    describe_exception(*exception);
  else if (made_.counts_allocations)
    describe_allocations();
  else if (!describe_error() && !describe_result())
    describe_effect();
  made_.is_vague = is_vague();
  made_.is_accidental = pins_an_accident();
  made_.is_weak =
      !made_.is_direct && (is_among(made_.verb, {"handle", "take"}) || contains(made_.object, " return ") ||
                           contains(made_.object + made_.input + made_.setting, "with content"));
  return made_;
}

const Value* Describer::observed(int call, int source) const {
  for (const Observation& seen : scenario_.recorded.observations)
    if (seen.call == call && seen.source == source) return &seen.value;
  return nullptr;
}

void Describer::say(std::string verb, std::string object, std::string link) {
  made_.verb = std::move(verb);
  made_.object = std::move(object);
  made_.link = std::move(link);
}

void Describer::name_callable(const Callable& callable) {
  const std::string own = callable.own_name();
  const std::string scope =
      callable.name.substr(0, callable.name.size() - std::min(callable.name.size(), own.size() + 2));
  const bool is_operator = !callable.operator_symbol().empty();
  const bool is_field = callable.form == CallForm::field || callable.form == CallForm::field_assignment;
  made_.is_member = is_operator || is_field || callable.constructs() ||
                    (!scope.empty() && std::ranges::count(api_.classes, scope, &ObjectClass::key) > 0);
  made_.scope = last_part(scope);
  if (callable.constructs()) made_.scope = last_part(api_.class_of(callable.result.class_key).spelling);
  if ((is_operator || is_field) && callable.parameters.front().shape == Shape::object)
    made_.scope = last_part(api_.class_of(callable.parameters.front().class_key).spelling);
  made_.function = callable.constructs() ? "constructor" : own;
  if (is_operator) made_.function = operator_name(callable.operator_symbol());
}

void Describer::name_subject() {
  name_callable(subject_);
  // The test is of the class that overrides the function.
  if (subject_.form == CallForm::method)
    if (const std::string& type = callable_of(call_.arguments[0].variable).result.class_key;
        scenario_.function == type + "::" + subject_.own_name() ||
        std::ranges::count(api_.callables, type + "::" + subject_.own_name(), &Callable::name) > 0)
      made_.scope = last_part(type);
  made_.topic = topic_of(scenario_.function, subject_);
  made_.counts_allocations = counts_allocations(calls_, api_);
  made_.is_plain = std::ranges::all_of(calls_, [&](const ScenarioCall& call) {
    const CallForm form = api_.callables[call.callable].form;
    return &call == &call_ || form == CallForm::zeroed || form == CallForm::field_assignment ||
           form == CallForm::field || form == CallForm::start_counting || form == CallForm::fail_allocation;
  });
  if (!subject_.parameters.empty())
    made_.varied =
        noun_for(subject_.parameters[is_receiver(0) && subject_.parameters.size() > 1 ? 1 : 0], "input");
  made_.has_outputs = std::ranges::count_if(subject_.parameters, &Operand::is_written) > 1 &&
                      subject_.result.shape != Shape::nothing &&
                      std::ranges::count(subject_.parameters, Shape::array, &Operand::shape) > 0;
  made_.loads_bytes =
      std::ranges::any_of(std::span(calls_).first(scenario_.subject), [&](const ScenarioCall& call) {
        const Callable& step = api_.callables[call.callable];
        return verb_of(step) == Verb::read && std::ranges::any_of(step.parameters, &Operand::holds_bytes);
      });
  made_.header = subject_.header;
  made_.is_direct = scenario_.function == subject_.name ||
                    (made_.is_plain && subject_.result.shape != Shape::object && !made_.counts_allocations);
  made_.is_failure = has_failed();
}

void Describer::describe_exception(const Value& exception) {
  const std::string message =
      exception.items.empty()
          ? ""
          : cause_in(exception.items.front().text,
                     named_message_of({.source = Observation::exception, .value = exception}, calls_, api_));
  say("throw", last_part(exception.text));
  speak_of_receiver();
  made_.is_failure = true;
  if (contains(message, " ") && !contains(message, "std ")) made_.message = message;
}

void Describer::describe_allocations() {
  const auto fails = [&](const ScenarioCall& call) {
    return api_.callables[call.callable].form == CallForm::fail_allocation;
  };
  if (std::ranges::any_of(calls_, fails)) {
    say("fail", "without a leak", "when");
    static constexpr std::array ordinals{"first", "second", "third", "fourth", "fifth", "sixth"};
    const std::int64_t before = std::ranges::find_if(calls_, fails)->arguments.front().number;
    if (main_.weight <= Weight::punctuation && verb_of(subject_) == Verb::read && !scenario_.kinds.empty())
      made_.input = scenario_.kinds.back();
    made_.topic = made_.input.empty() ? opaque_input() : made_.input;
    made_.category = failing_allocation;
    const bool is_one = scenario_.recorded.rounds == 0 && before < std::ssize(ordinals);
    made_.input = is_one ? fmt::format("the {} allocation fails", ordinals.at(before)) : made_.category;
    made_.setting = "";
    return;
  }
  speak_of_receiver();
  if (made_.setting.starts_with("with ") && made_.input != receiver_.words && !receiver_.words.empty())
    made_.setting = "in " + receiver_.whole();
  if (!has_failed()) say("leak", "nothing");
  // Null may also mean that there is nothing to give.
  else if (result_->is_null && made_.input.starts_with("equal "))
    say("return", "null without a leak");
  else
    say("fail", "without a leak");
  if ((verb_of(subject_) == Verb::read || verb_of(subject_) == Verb::copy) && !has_failed() &&
      main_.weight == Weight::object)
    made_.category = several_kinds;
  if (!has_failed() && subject_.has_word({"replace"})) {
    made_.input = "the replaced item";
    made_.setting = "";
  }
  name_faulty_field();
  if (main_.weight < Weight::value && !scenario_.faulty_character.empty())
    made_.input = scenario_.faulty_character;
  if (made_.input.empty()) made_.input = opaque_input();
}

bool Describer::name_faulty_field() {
  if (scenario_.faulty_field.empty()) return false;
  const std::string& document = calls_[call_.arguments.back().variable].arguments.front().text;
  const std::string tag = tag_of_document(document);
  made_.input =
      (tag.empty() ? noun_for(subject_.parameters.back(), "input") : tag) + " with " + scenario_.faulty_field;
  return true;
}

bool Describer::describe_error() {
  if (scenario_.error >= 0 && scenario_.error < scenario_.subject) {
    say("ignore", "", "");
    if (made_.input.empty()) made_.input = noun_in_name(subject_);
    made_.setting = "after an error";
    made_.category = further_input;
    made_.is_vague = !scenario_.is_ignored;
    return true;
  }
  for (int call = scenario_.subject + 1; call < std::ssize(calls_); ++call) {
    const bool only_affirms = scenario_.error >= 0 && result_after_error(callable_of(call)) &&
                              std::ranges::none_of(calls_, [&](const ScenarioCall& it) {
                                return tells_error(api_.callables[it.callable]);
                              });
    const Value* told =
        tells_error(callable_of(call)) || only_affirms ? observed(call, Observation::result) : nullptr;
    if (told == nullptr || (scenario_.error < 0 && !is_failure(*told, callable_of(call)))) continue;
    const std::string words =
        told->text.empty() ? result_word(*told, callable_of(call).result) : message_words(told->text);
    say("report", words.empty() || only_affirms ? "an error" : words);
    if (made_.input.empty()) made_.input = made_.topic.empty() ? opaque_input() : "invalid " + made_.topic;
    // With no message to go by, a reader must see at once which steps clash.
    made_.is_vague = only_affirms && contains(made_.setting, " and ");
    made_.is_failure = true;
    return true;
  }
  return false;
}

bool Describer::describe_small_buffer(const std::string& result) {
  if (!has_failed() || !fills_buffer(subject_) || main_.weight == Weight::null ||
      main_.words.starts_with("negative"))
    return false;
  say("return", result + " when buffer is too small");
  made_.input =
      scenario_.kinds.empty() || scenario_.kinds.front().empty() ? receiver_.words : scenario_.kinds.front();
  made_.setting = "";
  made_.category = any_output;
  return true;
}

void Describer::describe_refusal() {
  if (made_.input.empty()) return say("fail", "");
  say("reject", "", "");
  if (main_.weight == Weight::null) return;
  if (is_among(made_.input, {"array", "array of one item"})) made_.input = "array of plain values";
  if (!name_faulty_field()) made_.input += " as " + noun_for(subject_.parameters.back(), "argument");
}

bool Describer::name_capacity() {
  if (!subject_.has_word({"allocated", "capacity"}) || !only_looks(subject_) ||
      call_.arguments[0].variable < 0)
    return false;
  const std::vector<Value>& given = calls_[call_.arguments[0].variable].arguments;
  if (given.size() != 1 || !makes_empty_object(callable_of(call_.arguments[0].variable)) ||
      !receiver_.history.empty() || subject_.result.shape != Shape::scalar ||
      subject_.result.scalars.front().is_truth_value() || given.front().number != result_->number)
    return false;
  say("return", "the size given to " + callable_of(call_.arguments[0].variable).own_name());
  made_.input = made_.setting = "";
  return true;
}

bool Describer::is_about_result(const std::string& word) const {
  if (word.empty() || has_failed()) return !word.empty();
  // What it has read says more than that it has.
  const bool gives_output = word == "true" &&
                            std::ranges::count(subject_.parameters, Shape::output, &Operand::shape) == 1 &&
                            scenario_.recorded.observations.back().source >= 0;
  return &call_ == &calls_.back() && !gives_output &&
         (verb_of(subject_) != Verb::write || subject_.has_word({"size"}));
}

bool Describer::describe_result() {
  if (result_ == nullptr) return false;
  const Verb verb = verb_of(subject_);
  const std::string word = result_word(*result_, subject_.result);
  if (describe_small_buffer(word)) return true;
  if (!is_about_result(word)) return false;
  say("return", word);
  // The number of bytes is only what this input happens to need.
  if (verb == Verb::write && subject_.has_word({"size"}) && !has_failed() &&
      word == std::to_string(result_->number))
    say("return", "the size", "of");
  if (name_capacity()) return true;
  const bool is_code =
      has_failed() && !result_->is_null && subject_.result.scalars.front().kind == ScalarKind::enumeration;
  made_.input = input_for_result();
  if ((verb == Verb::store || verb == Verb::add) && is_among(word, {"true", "false"}) && !made_.input.empty())
    say(word == "true" ? "accept" : "reject", "", "");
  if (returns_status(subject_) && has_failed()) describe_refusal();
  // An error code says what is wrong with an object. How that was found does not.
  const bool is_found = is_code && is_receiver(0) && only_looks(callable_of(call_.arguments[0].variable));
  if (verb != Verb::read && !is_found) speak_of_receiver();
  if (is_code) made_.setting = setting_for_code(word, made_.setting);
  made_.is_vague |= is_code && (&call_ != &calls_.back() || (verb == Verb::read && calls_.size() > 2));
  return true;
}

Behaviour behaviour_of(const KillingScenario& scenario, const Api& api) {
  return Describer(scenario, api).describe();
}

} // namespace cmutate::writer
