// What a `Behaviour` says of the arguments.
#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/describer.hpp"
#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/object_words.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace cmutate::writer {
namespace {

constexpr std::size_t most_bytes_in_a_name = 3;

/// Whether two objects come from the same calls, with the same values.
bool are_twins(const Scenario& calls, int first, int second, const Api& api) {
  const Callable& maker = api.callables[calls[first].callable];
  const auto are_alike = [&](const Value& one, const Value& other) {
    if (one.variable < 0 || other.variable < 0) return one == other;
    // A call such as `pop` gives something else each time.
    return one == other ? verb_of(maker) == Verb::make || verb_of(maker) == Verb::copy ||
                              maker.parameters.front().is_const
                        : are_twins(calls, one.variable, other.variable, api);
  };
  return calls[first].callable == calls[second].callable &&
         std::ranges::equal(calls[first].arguments, calls[second].arguments, are_alike);
}

} // namespace

bool Describer::is_receiver(std::size_t at) const {
  const Verb verb = verb_of(subject_);
  return at == 0 && !call_.arguments.empty() && call_.arguments[0].variable >= 0 &&
         !subject_.has_word({"merge"}) &&
         (subject_.form != CallForm::function || !subject_.operator_symbol().empty() || verb == Verb::add ||
          verb == Verb::remove || verb == Verb::store ||
          (only_looks(subject_) && call_.arguments.size() > 1));
}

bool Describer::is_plain_object(std::size_t at, const InputWords& input) const {
  const int object = call_.arguments[at].variable;
  return object >= 0 && input.history.empty() &&
         ((callable_of(object).constructs() && callable_of(object).parameters.empty() &&
           !subject_.is_overloaded && subject_.operator_symbol().empty() &&
           verb_of(subject_) != Verb::compare) ||
          (input.words == subject_.parameters[at].name && call_.arguments.size() > 1));
}

void Describer::read_inputs() {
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
  // What its constructor was given decides what the call does.
  if (made_.setting.empty() && !made_.input.empty() && receiver_.weight == Weight::value &&
      callable_of(call_.arguments[0].variable).constructs() &&
      calls_[call_.arguments[0].variable].arguments.size() == 1)
    made_.setting = "on " + receiver_.words;
  if (repeats_key_in_capitals()) made_.input = "key that differs only in case";
  if (lengthens_text()) made_.input = "a longer string";
  if (inputs.size() > 1) add_second_input(inputs[1]);
  name_initial_size();
  const std::optional<ScenarioCall> closer = closer_of(call_, api_);
  if (closer && std::cmp_less(scenario_.subject + 1, calls_.size()) &&
      closes(calls_[scenario_.subject + 1], *closer, api_))
    made_.input = "empty " + identifier_words(made_.function.empty() ? main_.words : made_.function).back();
  else if (subject_.operator_symbol() == "<<" && subject_.parameters.back().holds_text() &&
           main_.weight >= Weight::punctuation && !main_.words.starts_with("text ") &&
           !main_.words.starts_with("empty "))
    made_.input = "string with " + made_.input;
}

void Describer::name_initial_size() {
  for (std::size_t at = 0; at < call_.arguments.size() && result_ != nullptr && !has_failed(); ++at) {
    if (!is_initial_size(subject_.parameters[at], subject_)) continue;
    const std::int64_t size = call_.arguments[at].number;
    if (size > 0 && size <= std::min(std::ssize(result_->text), largest_plain_size))
      made_.input = noun_for(subject_.parameters[at], "buffer") + " smaller than the output";
    else
      made_.is_vague = true; // also for 0, since `malloc(0)` may give null
  }
}

bool Describer::repeats_key_in_capitals() const {
  if (!is_receiver(0) || !main_.words.starts_with("capital ")) return false;
  const std::string key = to_lower(main_.words.substr(main_.words.find(' ') + 1));
  return std::ranges::any_of(std::span(calls_).first(scenario_.subject), [&](const ScenarioCall& call) {
    return std::ranges::any_of(call.arguments, [&](const Value& it) {
      return it.text == key || contains(it.text, '"' + key + "\":");
    });
  });
}

bool Describer::lengthens_text() const {
  if (verb_of(subject_) != Verb::store || !is_receiver(0) || call_.arguments.size() != 2 || has_failed() ||
      subject_.form != CallForm::function || !subject_.has_word({"set"}))
    return false;
  const std::vector<Value>& given = calls_[call_.arguments[0].variable].arguments;
  if (given.size() != 1 || !callable_of(call_.arguments[0].variable).parameters[0].holds_text()) return false;
  if (call_.arguments[1].text.find_first_not_of("ab") != std::string::npos) return false;
  const std::vector<std::string> quoted = quoted_texts(given[0].text);
  return (quoted.empty() ? given[0].text : quoted.front()).size() < call_.arguments[1].text.size();
}

std::string Describer::difference_of_documents(const InputWords& second_input) const {
  const std::string first = document_given(calls_, scenario_.subject, 0, api_);
  const std::string second = document_given(calls_, scenario_.subject, 1, api_);
  if (std::string special = special_difference(first, second); !special.empty()) return special;
  if (returns_status(subject_) || !oddity_in_document(first + second).empty() ||
      contains(made_.input + second_input.whole(), upper_case_key))
    return "";
  std::string words = difference_words(first, second);
  if (!subject_.has_word({"merge"}) || verb_of(subject_) != Verb::store) return words;
  if (contains(second, ":null")) return "null member";
  // A merge keeps what its second document does not mention.
  return contains(words, "removed") ? "" : words;
}

std::string Describer::shared_kind() const {
  return scenario_.kinds.size() > 2 && scenario_.kinds[0] == scenario_.kinds[1] ? scenario_.kinds[0] : "";
}

bool Describer::finds_difference() const {
  return verb_of(subject_) == Verb::compare && has_failed();
}

std::string Describer::words_for_alike_pair(bool are_made_alike) const {
  std::string words = made_.input;
  const std::size_t end = std::min({words.find(" of "), words.find(" with "), words.size()});
  words.insert(end,
               end == 0 || std::isdigit(static_cast<unsigned char>(words[end - 1])) != 0 ? " values" : "s");
  if (!are_made_alike) return finds_difference() ? "different " + words : words;
  const int first = call_.arguments[0].variable;
  if (!are_twins(calls_, first, call_.arguments[1].variable, api_)) return "different " + words;
  const bool are_new =
      makes_empty_object(callable_of(first)) && main_.history.empty() && !contains(words, "empty ");
  return (are_new ? "equal new " : "equal ") + words;
}

std::string Describer::words_for_one_object_twice() const {
  if (verb_of(subject_) == Verb::compare && !shared_kind().empty())
    return shared_kind() + " compared to itself";
  return subject_.form == CallForm::function && subject_.parameters[0].passing == Passing::pointer
             ? "the same pointer twice"
             : "the same object";
}

std::string Describer::pair_words(const InputWords& second) const {
  if (call_.arguments[0] == call_.arguments[1]) return words_for_one_object_twice();
  const ScenarioCall& other = calls_[call_.arguments[1].variable];
  const bool have_one_maker = calls_[call_.arguments[0].variable].callable == other.callable;
  const bool are_made_alike = have_one_maker && second.history.empty();
  const std::string& words = made_.input;
  if (std::string difference = difference_of_documents(second); !difference.empty()) return difference;
  const bool only_one_has_items = have_one_maker && makes_empty_object(api_.callables[other.callable]) &&
                                  main_.history.empty() != second.history.empty() &&
                                  (main_.history + second.history).starts_with("with ");
  // Two histories make too long a name.
  if ((finds_difference() || (!main_.history.empty() && !second.history.empty())) &&
      main_.history != second.history && !shared_kind().empty())
    return shared_kind() + (only_one_has_items ? "s of different length" : "s with different items");
  if (second.whole() == words) return words_for_alike_pair(are_made_alike);
  if (second.words.starts_with("generated ")) return second.words;
  if (!other.arguments.empty() && other.arguments.front() == call_.arguments[0] &&
      verb_of(api_.callables[other.callable]) == Verb::add)
    return verb_of(subject_) == Verb::compare ? words + " and its child" : "a direct member";
  if (contains(words + second.whole(), upper_case_key)) return keys_of_mixed_case;
  if (const std::string noun = second.words.substr(0, second.words.find(" with "));
      are_made_alike && words.starts_with(noun + " with ") && main_.history.empty())
    return "different " + noun + " values";
  if (const std::string plain = second.whole(); words.starts_with(plain + " with "))
    return plain + "s with and without " + words.substr(plain.size() + std::strlen(" with "));
  if (main_.words == "its copy") return second.whole() + " and its copy";
  if (second.words == "its copy") return words + " and its copy";
  const bool differ_unseen =
      finds_difference() && !shared_kind().empty() && (main_.history + second.history).empty();
  return differ_unseen ? "different " + shared_kind() + "s" : "";
}

void Describer::add_second_input(const InputWords& second) {
  const std::vector<Value>& arguments = call_.arguments;
  const bool has_two_objects = arguments[0].variable >= 0 && arguments[1].variable >= 0 &&
                               main_.weight != Weight::null &&
                               (!is_receiver(0) || verb_of(subject_) == Verb::compare);
  if (const std::string pair = has_two_objects ? pair_words(second) : ""; !pair.empty()) {
    made_.input = pair;
  } else if (main_.words == text_cut_short || second.words == text_cut_short) {
    made_.input = text_cut_short;
  } else if (second.weight == Weight::flag && main_.weight != Weight::null) {
    made_.input += " with " + second.words;
  } else if (has_two_objects || (main_.weight != Weight::null && second.weight >= Weight::value &&
                                 main_.category == second.category)) {
    made_.input += " and " + second.whole();
  }
}

void Describer::speak_of_receiver() {
  if (!made_.input.empty() || receiver_.whole().empty()) return;
  const Callable& maker = callable_of(call_.arguments[0].variable);
  const bool is_new = made_.is_member && receiver_.history.empty() && verb_of(maker) == Verb::make &&
                      receiver_.weight == Weight::object &&
                      (only_looks(subject_) || maker.parameters.empty());
  made_.input = (is_new ? "new " : "") + (receiver_.words.empty()
                                              ? class_noun(api_.class_of(subject_.parameters[0].class_key))
                                              : receiver_.words);
}

std::string Describer::opaque_input() const {
  if (!made_.topic.empty()) return made_.topic;
  for (std::size_t at = 0; at < call_.arguments.size(); ++at) {
    std::string bytes = call_.arguments[at].text;
    if (at + 1 < call_.arguments.size() && std::cmp_equal(subject_.parameters[at + 1].length_of, at))
      bytes.resize(std::max<std::int64_t>(length_in(call_, subject_, at + 1), 0));
    if (!subject_.parameters[at].holds_bytes() || subject_.parameters[at].is_written() ||
        bytes.size() > most_bytes_in_a_name)
      continue;
    std::string words = "bytes";
    for (const unsigned char byte : bytes) words += fmt::format(" {:02x}", byte);
    return words;
  }
  return "";
}

std::string Describer::plain_input() const {
  for (std::size_t at = 0; at < call_.arguments.size(); ++at) {
    const Operand& parameter = subject_.parameters[at];
    if (parameter.shape != Shape::scalar || parameter.length_of >= 0) continue;
    if (parameter.holds_text() && has_failed() && receiver_.whole().empty()) return "invalid text";
    if (parameter.holds_text() && has_failed() && receiver_.history.empty() && only_looks(subject_))
      return "missing " + noun_for(parameter, "key");
    if (parameter.holds_text() && at > 1 && has_failed() && only_looks(subject_))
      return parameter.name + " that does not match";
    if (parameter.scalars.front().kind == ScalarKind::integer && !parameter.scalars.front().is_truth_value())
      return noun_for(parameter, "value") + " 1";
  }
  return opaque_input();
}

std::string Describer::missing_input() const {
  if (subject_.parameters.size() < 2) return "";
  const Operand& key = subject_.parameters[1];
  if (result_->is_null && only_looks(subject_) && subject_.parameters.size() == 2 && key.holds_text() &&
      main_.weight == Weight::value && !made_.input.starts_with("invalid "))
    return "missing key with " + made_.input;
  if (main_.weight <= Weight::object && is_past_the_end()) return "index past the end";
  if (!is_receiver(0) || !receiver_.history.empty() || main_.weight > Weight::object ||
      !subject_.has_word({"remove", "replace", "detach", "erase"}))
    return "";
  if (key.holds_text()) return "missing key";
  return key.shape == Shape::object ? "missing " + noun_for(key, "item") : "";
}

std::string Describer::refused_input() const {
  if (!scenario_.faulty_character.empty()) return scenario_.faulty_character;
  return "malformed " + (made_.topic.empty() ? "text" : made_.topic);
}

std::string Describer::input_for_result() {
  if (has_failed() && verb_of(subject_) == Verb::read && is_among(made_.input, {"comment", "declaration"}))
    return "misplaced " + made_.input;
  for (std::size_t at = 0; has_failed() && at < call_.arguments.size(); ++at)
    if (const std::string flag = noun_for(subject_.parameters[at], "");
        flag.starts_with("require ") && flag.ends_with("ed") && call_.arguments[at].number != 0) {
      made_.is_vague = main_.weight == Weight::value && !is_among(made_.input, {text_cut_short}) &&
                       !main_.words.starts_with("number ");
      return "input that is not " + flag.substr(flag.find(' ') + 1) + " when that is required";
    }
  if (has_failed() && verb_of(subject_) == Verb::read && main_.weight < Weight::value) return refused_input();
  const std::string plain = plain_input();
  if (plain.starts_with("missing ") && main_.weight == Weight::type) return plain + " read as " + made_.input;
  if (has_failed() && main_.weight == Weight::type && made_.setting.starts_with("with "))
    return std::exchange(made_.setting, "").substr(5) + " read as " + made_.input;
  if (plain.ends_with("does not match")) made_.setting = "";
  if (std::string missing = has_failed() ? missing_input() : ""; !missing.empty()) return missing;
  if (!has_failed() && made_.object == "true" && only_looks(subject_) &&
      subject_.has_word({"has", "contains"}) && subject_.parameters.size() == 2 &&
      subject_.parameters[1].holds_text() && main_.weight < Weight::punctuation) {
    made_.setting = "";
    return "existing key";
  }
  const bool says_more = main_.weight == Weight::object && is_receiver(0) && has_failed() && !plain.empty();
  return made_.input.empty() || says_more ? plain : made_.input;
}

} // namespace cmutate::writer
