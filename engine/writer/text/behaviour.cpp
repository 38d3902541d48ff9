#include "engine/writer/text/behaviour.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/text/identifiers.hpp"
#include "engine/writer/text/object_words.hpp"
#include "engine/writer/text/text_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cmutate::writer {
namespace {

/// Where tests give a reader this many inputs, those that are left to find are mostly odd ones.
constexpr int uses_of_a_well_tested_reader = 20;
constexpr std::size_t most_bytes_in_a_name = 3;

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

/// Empty unless the value can be said in a word.
std::string result_word(const Value& value, const Operand& result) {
  if (value.is_null) return "null";
  if (result.shape == Shape::container)
    return value.items.empty() ? "nothing" : (result.is_optional() ? "a value" : "");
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

class Describer {
public:
  Describer(const KillingScenario& scenario, const Api& api)
      : scenario_(scenario), api_(api), calls_(scenario.recorded.calls), call_(calls_[scenario.subject]),
        subject_(callable_of(scenario.subject)), result_(observed(scenario.subject, Observation::result)) {}

  Behaviour describe() {
    name_subject();
    read_inputs();
    if (const Value* exception = observed(static_cast<int>(calls_.size()) - 1, Observation::exception))
      describe_exception(*exception);
    else if (made_.counts_allocations)
      describe_allocations();
    else if (!describe_error() && !describe_result())
      describe_effect();
    made_.is_vague |= reads_odd_text();
    return made_;
  }

private:
  const Callable& callable_of(int call) const { return api_.callables[calls_[call].callable]; }
  bool has_failed() const { return result_ != nullptr && is_failure(*result_, subject_); }

  const Value* observed(int call, int source) const {
    for (const Observation& seen : scenario_.recorded.observations)
      if (seen.call == call && seen.source == source) return &seen.value;
    return nullptr;
  }

  void say(std::string verb, std::string object, std::string link = "for") {
    made_.verb = std::move(verb);
    made_.object = std::move(object);
    made_.link = std::move(link);
  }

  void name_subject() {
    const std::string own = subject_.own_name();
    const std::string scope =
        subject_.name.substr(0, subject_.name.size() - std::min(subject_.name.size(), own.size() + 2));
    const bool is_operator = !subject_.operator_symbol().empty();
    const bool is_field = subject_.form == CallForm::field || subject_.form == CallForm::field_assignment;
    made_.is_member = is_operator || is_field || subject_.constructs() ||
                      (!scope.empty() && std::ranges::count(api_.classes, scope, &ObjectClass::key) > 0);
    made_.scope = last_part(scope);
    // The test is of the class that overrides it.
    if (const std::string& code = scenario_.function;
        subject_.form == CallForm::method && last_part(code) == own && code.size() > own.size() + 2 &&
        code == callable_of(call_.arguments[0].variable).result.class_key + "::" + own)
      made_.scope = last_part(code.substr(0, code.size() - own.size() - 2));
    if (subject_.constructs()) made_.scope = last_part(api_.class_of(subject_.result.class_key).spelling);
    if ((is_operator || is_field) && subject_.parameters.front().shape == Shape::object)
      made_.scope = last_part(api_.class_of(subject_.parameters.front().class_key).spelling);
    static const std::map<std::string, std::string> operators{
        {"[]", "subscript"},        {"()", "call"},          {"==", "equality"},       {"!=", "inequality"},
        {"=", "assignment"},        {"<", "less than"},      {"<=", "less or equal"},  {">", "greater than"},
        {">=", "greater or equal"}, {"+", "addition"},       {"+=", "addition"},       {"-", "subtraction"},
        {"-=", "subtraction"},      {"*", "multiplication"}, {"*=", "multiplication"}, {"/", "division"},
        {"/=", "division"},         {"%", "remainder"}};
    if (const auto named = operators.find(subject_.operator_symbol()); named != operators.end())
      made_.function = named->second;
    else if (!is_operator)
      made_.function = subject_.constructs() ? "constructor" : own;
    made_.topic = topic_of(scenario_.function, subject_);
    made_.counts_allocations = counts_allocations(calls_, api_);
    made_.is_plain = std::ranges::all_of(calls_, [&](const ScenarioCall& call) {
      const CallForm form = api_.callables[call.callable].form;
      return &call == &call_ || form == CallForm::zeroed || form == CallForm::field_assignment ||
             form == CallForm::field;
    });
    if (!subject_.parameters.empty())
      made_.varied =
          noun_for(subject_.parameters[is_receiver(0) && subject_.parameters.size() > 1 ? 1 : 0], "input");
    made_.header = subject_.header;
    made_.is_direct = scenario_.function == subject_.name;
    made_.is_failure = has_failed();
  }

  bool is_receiver(std::size_t at) const {
    const Verb verb = verb_of(subject_);
    return at == 0 && call_.arguments[0].variable >= 0 && !subject_.has_word({"merge"}) &&
           (subject_.form != CallForm::function || !subject_.operator_symbol().empty() || verb == Verb::add ||
            verb == Verb::remove || verb == Verb::store ||
            (only_looks(subject_) && call_.arguments.size() > 1));
  }

  /// Nothing stands out about an object that is just constructed, or is what its parameter asks for.
  bool is_plain_object(std::size_t at, const InputWords& input) const {
    const int object = call_.arguments[at].variable;
    return object >= 0 && input.history.empty() &&
           ((callable_of(object).constructs() && callable_of(object).parameters.empty() &&
             !subject_.is_overloaded && subject_.operator_symbol().empty() &&
             verb_of(subject_) != Verb::compare) ||
            (input.words == subject_.parameters[at].name && call_.arguments.size() > 1));
  }

  /// Finds the one or two arguments that matter most, and what is to be said of the call's own object.
  void read_inputs() {
    std::vector<InputWords> inputs;
    for (std::size_t at = 0; at < call_.arguments.size(); ++at) {
      InputWords input = argument_words(scenario_, at, api_);
      if (is_receiver(at))
        receiver_ = std::move(input);
      else if (!is_plain_object(at, input) && !input.whole().empty())
        inputs.push_back(std::move(input));
    }
    if (verb_of(subject_) == Verb::compare && !receiver_.words.empty())
      inputs.insert(inputs.begin(), std::exchange(receiver_, {}));
    std::ranges::stable_sort(inputs, std::greater(), [](const InputWords& it) { return it.weight; });
    if (verb_of(subject_) == Verb::read && !has_failed() && !scenario_.kinds.empty() && inputs.size() <= 1)
      inputs = {words_for_reading(call_, scenario_.kinds.back(), api_)};
    if (inputs.empty()) inputs.emplace_back();
    main_ = inputs.front();
    made_.input = main_.whole();
    made_.category = main_.category;
    made_.setting = main_.weight == Weight::null ? "" : receiver_.history;
    if (inputs.size() > 1) add_second_input(inputs[1]);
    const std::optional<ScenarioCall> closer = closer_of(call_, api_);
    if (closer && std::cmp_less(scenario_.subject + 1, calls_.size()) &&
        closes(calls_[scenario_.subject + 1], *closer, api_))
      made_.input = "empty " + identifier_words(made_.function.empty() ? main_.words : made_.function).back();
    else if (subject_.operator_symbol() == "<<" && subject_.parameters.back().holds_text() &&
             main_.weight >= Weight::punctuation && !main_.words.starts_with("text ") &&
             !main_.words.starts_with("empty "))
      made_.input = "string with " + made_.input;
  }

  void add_second_input(const InputWords& second) {
    const std::vector<Value>& arguments = call_.arguments;
    const bool has_two_objects = arguments[0].variable >= 0 && arguments[1].variable >= 0 &&
                                 main_.weight != Weight::null &&
                                 (!is_receiver(0) || verb_of(subject_) == Verb::compare);
    if (has_two_objects && arguments[0] == arguments[1]) {
      made_.input = "the same object";
    } else if (has_two_objects && second.whole() == made_.input) {
      const ScenarioCall& first = calls_[arguments[0].variable];
      const ScenarioCall& other = calls_[arguments[1].variable];
      const std::size_t end =
          std::min({made_.input.find(" of "), made_.input.find(" with "), made_.input.size()});
      const char* relation = first == other ? "equal " : "different ";
      made_.input.insert(end, std::isdigit(static_cast<unsigned char>(made_.input[end - 1])) != 0 ? " values"
                                                                                                  : "s");
      made_.input.insert(0, first.callable == other.callable && second.history.empty() ? relation : "two ");
    } else if (has_two_objects && (main_.words == "its copy" || second.words == "its copy")) {
      made_.input = (main_.words == "its copy" ? second.whole() : made_.input) + " and its copy";
    } else if (main_.words == text_cut_short || second.words == text_cut_short) {
      made_.input = text_cut_short;
    } else if (second.weight == Weight::flag && main_.weight != Weight::null) {
      made_.input += " with " + second.words;
    } else if (has_two_objects || (main_.weight != Weight::null && second.weight >= Weight::value &&
                                   main_.category == second.category)) {
      made_.input += " and " + second.whole();
    }
  }

  /// For a call whose own object is its input.
  void speak_of_receiver() {
    if (!made_.input.empty() || receiver_.whole().empty()) return;
    const Callable& maker = callable_of(call_.arguments[0].variable);
    const bool is_new = made_.is_member && receiver_.history.empty() && verb_of(maker) == Verb::make &&
                        receiver_.weight == Weight::object && only_looks(subject_);
    made_.input = (is_new ? "new " : "") + (receiver_.words.empty()
                                                ? class_noun(api_.class_of(subject_.parameters[0].class_key))
                                                : receiver_.words);
  }

  /// For bytes, which say nothing by themselves.
  std::string opaque_input() const {
    if (!made_.topic.empty()) return made_.topic;
    for (std::size_t at = 0; at < call_.arguments.size(); ++at) {
      const std::string& bytes = call_.arguments[at].text;
      if (!subject_.parameters[at].holds_bytes() || subject_.parameters[at].is_written() ||
          bytes.size() > most_bytes_in_a_name)
        continue;
      std::string words = "bytes";
      for (const unsigned char byte : bytes) words += fmt::format(" {:02x}", byte);
      return words;
    }
    return "";
  }

  void describe_exception(const Value& exception) {
    const std::string message = exception.items.empty() ? "" : message_words(exception.items.front().text);
    say("throw", last_part(exception.text));
    speak_of_receiver();
    made_.is_failure = true;
    if (contains(message, " ") && !contains(message, "std ")) made_.message = message;
  }

  void describe_allocations() {
    const auto fails = [&](const ScenarioCall& call) {
      return api_.callables[call.callable].form == CallForm::fail_allocation;
    };
    if (std::ranges::any_of(calls_, fails)) {
      say("fail", "without a leak", "when");
      static constexpr std::array ordinals{"first", "second", "third", "fourth", "fifth", "sixth"};
      const std::int64_t before = std::ranges::find_if(calls_, fails)->arguments.front().number;
      made_.topic = made_.input.empty() ? opaque_input() : made_.input;
      made_.category = "an allocation fails";
      made_.input = before < std::ssize(ordinals)
                        ? fmt::format("the {} allocation fails", ordinals.at(before))
                        : made_.category;
      made_.setting = "";
      return;
    }
    speak_of_receiver();
    const bool has_error =
        has_failed() || (subject_.has_word({"apply"}) && result_ != nullptr && result_->number > 0);
    say(has_error ? "fail" : "leak", has_error ? "without a leak" : "nothing");
    if (made_.input.empty()) made_.input = opaque_input();
  }

  /// False unless the scenario checks which error an object has met.
  bool describe_error() {
    if (scenario_.error >= 0 && scenario_.error < scenario_.subject) {
      say("ignore", "", "");
      if (made_.input.empty()) made_.input = noun_in_name(subject_);
      made_.setting = "after an error";
      made_.category = "further input";
      made_.is_vague = !scenario_.is_ignored;
      return true;
    }
    for (int call = scenario_.subject + 1; call < std::ssize(calls_); ++call) {
      const Value* told = tells_error(callable_of(call)) ? observed(call, Observation::result) : nullptr;
      if (told == nullptr || (scenario_.error < 0 && !is_failure(*told, callable_of(call)))) continue;
      const std::string words =
          told->text.empty() ? result_word(*told, callable_of(call).result) : message_words(told->text);
      say("report", words.empty() ? "an error" : words);
      if (made_.input.empty()) made_.input = opaque_input();
      made_.is_failure = true;
      return true;
    }
    return false;
  }

  /// What there is to say of plain arguments.
  std::string plain_input() const {
    for (std::size_t at = 0; at < call_.arguments.size(); ++at) {
      const Operand& parameter = subject_.parameters[at];
      if (parameter.shape != Shape::scalar || parameter.length_of >= 0) continue;
      if (parameter.holds_text() && has_failed() && receiver_.whole().empty()) return "invalid text";
      if (parameter.holds_text() && has_failed() && receiver_.history.empty() && only_looks(subject_))
        return "missing " + noun_for(parameter, "key");
      if (parameter.scalars.front().kind == ScalarKind::integer &&
          !parameter.scalars.front().is_truth_value())
        return noun_for(parameter, "value") + " 1";
    }
    return opaque_input();
  }

  /// False unless the call's own result is the point.
  bool describe_result() {
    if (result_ == nullptr) return false;
    const Verb verb = verb_of(subject_);
    const std::string word = result_word(*result_, subject_.result);
    const bool is_last = std::cmp_equal(scenario_.subject + 1, calls_.size());
    if (has_failed() && std::ranges::any_of(subject_.parameters, &Operand::is_buffer) &&
        main_.weight != Weight::null && !main_.words.starts_with("negative")) {
      say("return", word + " when buffer is too small");
      made_.input = scenario_.kinds.empty() || scenario_.kinds.front().empty() ? receiver_.words
                                                                               : scenario_.kinds.front();
      made_.setting = "";
      made_.category = "the output";
      return true;
    }
    if (word.empty() ||
        (!has_failed() && (!is_last || (verb == Verb::write && !subject_.has_word({"size"})))))
      return false;
    say("return", word);
    // An error code says more of what is wrong with a text than its punctuation does.
    const bool is_code =
        has_failed() && !result_->is_null && subject_.result.scalars.front().kind == ScalarKind::enumeration;
    if (has_failed() && verb == Verb::read && main_.weight < Weight::value)
      made_.input =
          is_code && made_.topic.empty() ? "" : "malformed " + (made_.topic.empty() ? "text" : made_.topic);
    else if (const std::string plain = plain_input();
             made_.input.empty() ||
             (main_.weight == Weight::object && is_receiver(0) && has_failed() && !plain.empty()))
      made_.input = plain;
    if ((verb == Verb::store || verb == Verb::add) && is_among(word, {"true", "false"}) &&
        !made_.input.empty())
      say(word == "true" ? "accept" : "reject", "", "");
    // A status other than 0 from a call that changes an object.
    if (const Operand& last = subject_.parameters.empty() ? subject_.result : subject_.parameters.back();
        subject_.has_word({"apply"}) && result_->number > 0 && last.shape == Shape::object &&
        main_.weight != Weight::null && !made_.input.empty()) {
      say("reject", "", "");
      made_.input += " as " + noun_for(last, "argument");
    }
    if (verb != Verb::read) speak_of_receiver();
    made_.is_vague =
        has_failed() && ((!is_last && is_code) || (verb == Verb::read && is_code && calls_.size() > 2));
    return true;
  }

  void describe_look() {
    const Value* last = observed(static_cast<int>(calls_.size()) - 1, Observation::result);
    const std::string noun = noun_in_name(subject_);
    if (subject_.result.shape != Shape::object) {
      say("return", "the " + (noun.empty() ? "value" : identifier_words(noun).back()), "of");
      return speak_of_receiver();
    }
    const bool finds_nothing = last != nullptr && last->is_null;
    say("find", finds_nothing ? "nothing" : "the " + (noun.starts_with("to ") ? noun.substr(3) : noun));
    if (finds_nothing) speak_of_receiver();
  }

  /// For a text that comes out changed in a known way.
  bool name_conversion() {
    const Value* output = observed(static_cast<int>(calls_.size()) - 1, Observation::result);
    for (const ScenarioCall& call : calls_)
      for (std::size_t at = 0; output != nullptr && at < call.arguments.size(); ++at) {
        const Operand& parameter = api_.callables[call.callable].parameters[at];
        const InputWords input = call.arguments[at].variable < 0 ? value_words(call, at, api_) : InputWords();
        if (input.weight < Weight::punctuation || parameter.shape != Shape::scalar) continue;
        const std::string text = parameter.scalars.front().is_byte()
                                     ? std::string(1, static_cast<char>(call.arguments[at].number))
                                     : call.arguments[at].text;
        const std::string verb = verb_between(text, output->text);
        if (verb.empty()) continue;
        say(verb, "", "");
        if (verb != "quote") made_.input = input.words;
        if (&call != &call_)
          made_.setting =
              subject_.operator_symbol().empty() ? "" : "in " + noun_in_name(api_.callables[call.callable]);
        return true;
      }
    return false;
  }

  /// For a test that ends in one number or flag of an object, or of an output.
  bool name_observed_value() {
    const int last = static_cast<int>(calls_.size()) - 1;
    const Callable& observer = callable_of(last);
    const std::vector<Observation>& all = scenario_.recorded.observations;
    if (all.empty() || all.back().call != last || shows_object(observer) || subject_.constructs())
      return false;
    const bool is_output = all.back().source >= 0;
    const Operand& seen = is_output ? observer.parameters[all.back().source] : observer.result;
    const std::string value =
        result_word(all.back().value, is_output && seen.shape == Shape::output
                                          ? Operand{.shape = Shape::scalar, .scalars = seen.scalars}
                                          : seen);
    if (seen.scalars.empty() || seen.scalars.front().is_textual() || seen.shape == Shape::array ||
        (!is_output && last == scenario_.subject) || seen.shape == Shape::container)
      return false;
    const std::string name = is_output ? seen.name : observer.own_name();
    if (is_output || observer.form == CallForm::field || value.empty())
      say("set", phrase({name, value.empty() ? "" : "to " + value}));
    else
      say("make", name + " return " + value);
    return true;
  }

  std::string effect_verb(Verb verb) const {
    static const std::map<Verb, const char*> verbs{{Verb::read, "read"},
                                                   {Verb::write, "write"},
                                                   {Verb::make, "make"},
                                                   {Verb::copy, "copy"},
                                                   {Verb::add, "add"}};
    if (scenario_.is_ignored || (result_ == nullptr && main_.weight == Weight::null && calls_.size() == 1))
      return "ignore";
    if (verbs.contains(verb)) return verbs.at(verb);
    const auto own = std::ranges::find_if(subject_.words, is_verb);
    if (own == subject_.words.end()) return verb == Verb::store ? "take" : "handle";
    return *own == "set" ? "store" : *own;
  }

  void describe_effect() {
    const Verb verb = shows_object(subject_) ? Verb::write : verb_of(subject_);
    if (verb == Verb::other && only_looks(subject_)) return describe_look();
    say(effect_verb(verb), "", "");
    const std::string noun = subject_.constructs() ? "" : noun_in_name(subject_);
    const bool is_about_receiver =
        shows_object(subject_) || verb == Verb::copy || subject_.has_word({"sort"});
    const bool gives_thing = main_.weight == Weight::type ||
                             std::ranges::count(subject_.parameters, Shape::object, &Operand::shape) > 1;
    if (name_conversion() || name_observed_value() || (scenario_.is_ignored && !made_.input.empty())) return;
    if (scenario_.is_ignored) {
      speak_of_receiver();
      made_.setting = "unchanged";
      return say("leave", "", "");
    }
    if (is_about_receiver && !receiver_.whole().empty())
      say(made_.verb, phrase({receiver_.words, std::exchange(made_.setting, "")}), "with");
    else if (verb == Verb::add && main_.category == "boundary values")
      say(made_.verb, "an item", "at");
    else if (verb == Verb::make && !noun.empty())
      say(made_.verb, noun, "from");
    else if ((verb == Verb::add || verb == Verb::remove) && (!gives_thing || made_.input.empty()))
      say(made_.verb, is_among(noun, {"", "back", "front"}) ? "an item" : noun, "with");
    if (verb == Verb::read && !scenario_.kinds.empty() && !scenario_.kinds.back().empty() &&
        main_.words.starts_with("text "))
      made_.setting = "as " + scenario_.kinds.back();
    if ((!made_.is_member ||
         (verb == Verb::add && (receiver_.weight == Weight::value || !receiver_.history.empty()))) &&
        !is_about_receiver && !receiver_.words.empty() && !is_plain_object(0, receiver_) &&
        !contains(made_.input, " from "))
      made_.setting = (verb == Verb::add ? "to " : "in ") + receiver_.whole();
    if (made_.input.empty() && made_.object.empty()) made_.input = made_.topic.empty() ? noun : made_.topic;
    if (made_.input.empty() && made_.object.empty()) made_.object = "its input";
    if (verb == Verb::store && main_.words.starts_with("index ")) say(made_.verb, "the item", "at");
  }

  /// With its overloads.
  int uses_of(const std::string& function) const {
    int uses = 0;
    for (const Callable& callable : api_.callables) uses += callable.name == function ? callable.uses : 0;
    return uses;
  }

  /// An input that a well tested reader accepts, and of which only the punctuation can be named.
  bool reads_odd_text() const {
    return !made_.is_failure && std::ranges::any_of(calls_, [&](const ScenarioCall& call) {
      const Callable& reader = api_.callables[call.callable];
      const std::string kind =
          &call == &call_ && !scenario_.kinds.empty() ? scenario_.kinds.back() : "document";
      const bool is_markup =
          std::ranges::any_of(call.arguments, [](const Value& it) { return it.text.starts_with('<'); });
      return verb_of(reader) == Verb::read && uses_of(reader.name) >= uses_of_a_well_tested_reader &&
             !is_markup && words_for_reading(call, kind, api_).weight == Weight::punctuation;
    });
  }

  const KillingScenario& scenario_;
  const Api& api_;
  const Scenario& calls_;
  const ScenarioCall& call_;
  const Callable& subject_;
  /// Null if the test does not check it.
  const Value* result_;
  InputWords receiver_;
  /// The argument that matters most, apart from that.
  InputWords main_;
  Behaviour made_;
};

} // namespace

Behaviour behaviour_of(const KillingScenario& scenario, const Api& api) {
  return Describer(scenario, api).describe();
}

} // namespace cmutate::writer
