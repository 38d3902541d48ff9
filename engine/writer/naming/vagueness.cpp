// When a `Behaviour` would not tell a reader what its scenario is for.
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/describer.hpp"
#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/object_words.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <algorithm>
#include <set>

namespace cmutate::writer {
namespace {

/// Where tests give a reader this many inputs, those that are left to find are mostly odd ones.
constexpr int uses_of_a_well_tested_reader = 20;
constexpr std::ptrdiff_t most_conditions = 1;
constexpr std::size_t most_calls_for_a_helper = 7;
constexpr std::size_t most_bytes = 11;
constexpr std::ptrdiff_t most_further_items = 2;

bool has_unprintable_byte(const std::string& text) {
  return std::ranges::any_of(
      text, [](unsigned char byte) { return std::isprint(byte) == 0 && std::isspace(byte) == 0; });
}

bool has_odd_byte_and_capital(const std::string& text) {
  return has_unprintable_byte(text) && to_lower(text) != text;
}

bool is_unsaid(const std::string& words, const std::string& said) {
  return !words.empty() && !words.starts_with("empty ") && words != "string" && !contains(said, words) &&
         !(words.starts_with("capital ") &&
           (contains(said, "in upper case") || contains(said, "only in case")));
}

} // namespace

bool Describer::is_well_tested(const Callable& reader) const {
  if (verb_of(reader) != Verb::read) return false;
  int uses = 0;
  for (const Callable& overload : api_.callables) uses += overload.name == reader.name ? overload.uses : 0;
  return uses >= uses_of_a_well_tested_reader;
}

bool Describer::reads_odd_text(const ScenarioCall& call) const {
  const Callable& reader = api_.callables[call.callable];
  const auto has_text = [](const Operand& it) { return it.shape == Shape::scalar && it.holds_text(); };
  const auto parameter = std::ranges::find_if(reader.parameters, has_text);
  if (!is_well_tested(reader) || parameter == reader.parameters.end() ||
      (made_.is_direct && made_.is_plain && subject_.result.shape != Shape::object))
    return false;
  const std::string& text = call.arguments[parameter - reader.parameters.begin()].text;
  const std::string kind = &call == &call_ && !scenario_.kinds.empty() ? scenario_.kinds.back() : "document";
  const InputWords input = words_for_reading(call, kind, api_);
  if (has_unprintable_byte(text) && (!made_.message.empty() || contains(input.words, "escape"))) return true;
  if (!made_.is_failure && text.starts_with('{') && text.size() > 2 && !contains(text, ":")) return true;
  if (text.starts_with('<') || input.weight == Weight::object) return false;
  if (made_.is_failure) return !made_.message.empty() && marks_in(text).size() > 2;
  const std::size_t most_marks = text.find_first_of("\r\t") == std::string::npos ? 1 : 0;
  return input.weight == Weight::punctuation || marks_in(text).size() > most_marks;
}

bool Describer::leaves_input_unsaid() const {
  const std::string said = phrase({made_.object, made_.input, made_.setting});
  for (const ScenarioCall& call : calls_)
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      const Callable& callable = api_.callables[call.callable];
      const Operand& parameter = callable.parameters[at];
      const Value& value = call.arguments[at];
      if (parameter.shape != Shape::scalar || value.is_null) continue;
      const bool is_document =
          verb_of(callable) == Verb::read && !document_words(value.text, "document").empty();
      const bool is_setting = callable.constructs() && !parameter.scalars.front().enumerators.empty();
      if (!is_setting && (!parameter.holds_text() || (&call == &call_ && made_.is_failure))) continue;
      const std::string words =
          is_document ? oddity_in_document(value.text) : value_words(call, at, api_).words;
      if (is_unsaid(words, said)) return true;
    }
  return false;
}

bool Describer::has_too_many_conditions() const {
  // Two settings in a row are read as one.
  const std::string conditions = replace_all(
      phrase({made_.object, made_.link == "with" && contains(made_.object, " with ") ? "with" : "",
              made_.input, replace_all(made_.setting, " and ", " ")}),
      "string with ", "");
  return made_.category != failing_allocation &&
         std::ranges::count_if(split(conditions, ' '), [](std::string_view word) {
           return is_among(word, {"with", "after", "and"});
         }) > most_conditions + (made_.is_direct && !made_.counts_allocations ? 1 : 0);
}

bool Describer::hides_its_effect() const {
  const int last = static_cast<int>(calls_.size()) - 1;
  const Value* shown = shows_object(callable_of(last)) ? observed(last, Observation::result) : nullptr;
  return made_.verb == "store" && shown != nullptr && callable_of(last).result.holds_text() &&
         !subject_.parameters.empty() && subject_.parameters.back().holds_text() &&
         !contains(shown->text, call_.arguments.back().text) &&
         // A setter may change the case of a text, or trim it.
         (!made_.is_direct || call_.arguments.back().text == "a");
}

bool Describer::checks_from_afar() const {
  const int last = static_cast<int>(calls_.size()) - 1;
  const int part = calls_.back().arguments.empty() ? -1 : calls_.back().arguments.front().variable;
  const Callable& check = callable_of(last);
  const bool is_of_part = part > scenario_.subject || (part == scenario_.subject && only_looks(subject_));
  return is_of_part && only_looks(callable_of(part)) && check.result.shape == Shape::scalar &&
         !check.result.holds_text() && !shows_object(check) &&
         (check.result.scalars.front().is_truth_value() || (part > scenario_.subject && !made_.is_direct));
}

bool Describer::prepares_another_object() const {
  for (int call = 0; call < scenario_.subject; ++call) {
    const Verb verb = verb_of(callable_of(call));
    const int object = calls_[call].arguments.empty() ? -1 : calls_[call].arguments.front().variable;
    if (object < 0 || only_looks(callable_of(call)) || verb == Verb::make || verb == Verb::copy) continue;
    // What the subject is given may be that object, or come from it.
    std::set<int> related{object, call};
    for (int later = object + 1; later < scenario_.subject; ++later)
      if (std::ranges::any_of(related, [&](int it) { return calls_[later].uses(it); })) {
        related.insert(later);
        if (verb_of(callable_of(later)) != Verb::make && calls_[later].arguments.front().variable >= 0)
          related.insert(calls_[later].arguments.front().variable);
      }
    if (std::ranges::none_of(related, [&](int it) { return call_.uses(it); })) return true;
  }
  return false;
}

bool Describer::borrows_setup(int call) const {
  const Callable& step = callable_of(call);
  const int object = calls_[call].arguments.empty() ? -1 : calls_[call].arguments.front().variable;
  if (step.form != CallForm::function || verb_of(step) != Verb::add || object < 0) return false;
  return (verb_of(callable_of(object)) == Verb::read && step.result.shape == Shape::object &&
          !call_.uses(call)) ||
         Path(step.header).stem().native().starts_with(Path(subject_.header).stem().native() + "_util");
}

bool Describer::takes_a_detour() const {
  const auto converts = [&](const ScenarioCall& it) {
    const Callable& step = api_.callables[it.callable];
    return step.result.shape == Shape::object && only_looks(step) && step.has_word({"to"});
  };
  if (scenario_.subject > 0 && converts(calls_[scenario_.subject - 1]) &&
      std::ranges::count_if(calls_, converts) > 1)
    return true;
  const auto finds = [&](const ScenarioCall& it) {
    return api_.callables[it.callable].result.shape == Shape::object &&
           only_looks(api_.callables[it.callable]);
  };
  if (const auto setup = std::span(calls_).first(scenario_.subject);
      std::ranges::any_of(setup, converts) && std::ranges::count_if(setup, finds) > 1)
    return true;
  for (int call = 0; call < scenario_.subject; ++call) {
    const Callable& step = callable_of(call);
    const bool combines_objects =
        step.form == CallForm::function && verb_of(step) == Verb::make && objects_taken_by(step) > 1;
    if (combines_objects && step.has_word({"generate", "diff"}) &&
        !(call_.uses(call) && subject_.has_word({"apply", "merge"})))
      return true;
    if (!made_.is_direct && borrows_setup(call)) return true;
    if (shows_object(step) && objects_taken_by(step) > 1 && !only_looks(subject_)) return true;
    if (verb_of(step) == Verb::remove && subject_.has_word({"reference"}) && !made_.is_direct) return true;
    if (step.has_word({"reference"}) &&
        !contains(phrase({made_.function, made_.input, made_.setting}), "eference"))
      return true;
  }
  return false;
}

bool Describer::depends_on_a_size() const {
  if (made_.category == any_output && !made_.is_plain && scenario_.recorded.rounds == 0)
    return std::ranges::any_of(call_.arguments,
                               [](const Value& it) { return std::ssize(it.text) > largest_plain_size; });
  for (std::size_t at = 0; made_.category == failing_allocation && at < call_.arguments.size(); ++at)
    if (call_.arguments[at].number >
        (is_initial_size(subject_.parameters[at], subject_) ? 1 : largest_plain_size))
      return true;
  return false;
}

bool Describer::clears_nothing() const {
  for (int call = 1; call <= scenario_.subject; ++call) {
    // With more than a flag, such a call may fill its object or refuse an index.
    const bool takes_only_flags = std::ranges::all_of(callable_of(call).parameters, [](const Operand& it) {
      return it.shape == Shape::object || (it.shape == Shape::scalar && it.scalars.front().is_truth_value());
    });
    const int object = takes_only_flags && objects_taken_by(callable_of(call)) == 1
                           ? calls_[call].arguments.front().variable
                           : -1;
    if (callable_of(call).has_word({"clear"}) && object >= 0 && makes_empty_object(callable_of(object)) &&
        std::ranges::none_of(std::span(calls_).first(call),
                             [&](const ScenarioCall& it) { return it.uses(object); }))
      return true;
  }
  return false;
}

bool Describer::equates_different_things() const {
  return verb_of(subject_) == Verb::compare && made_.object == "true" && contains(made_.input, " and ") &&
         !contains(made_.input, "copy");
}

bool Describer::has_large_input() const {
  std::ptrdiff_t items = 0;
  for (const ScenarioCall& call : calls_)
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      const Operand& parameter = api_.callables[call.callable].parameters[at];
      const std::string& text = call.arguments[at].text;
      if (parameter.holds_bytes() && !parameter.is_written() && !parameter.is_terminated() &&
          text.size() > most_bytes && (&call != &call_ || !made_.is_direct))
        return true;
      // Its length is the point, and no name says so.
      if (is_in_brackets(text) && (contains(text, "aaa") || contains(text, "111"))) return true;
      // The fields of one record are as easy to take in as one item.
      if (is_in_brackets(text))
        items += std::ranges::count(text, ',') -
                 std::min<std::ptrdiff_t>(std::ssize(fields_in(text)), most_further_items);
    }
  return items > most_further_items;
}

bool Describer::looks_elsewhere() const {
  const int seen = calls_.back().arguments.empty() ? -1 : calls_.back().arguments.front().variable;
  // The count of a part includes the reference by which the test holds that.
  return (!made_.is_direct || contains(made_.object, "refcount")) && made_.verb == "make" &&
         contains(made_.object, " return ") && seen != scenario_.subject && !call_.uses(seen);
}

bool Describer::sees_nothing() const {
  const int last = static_cast<int>(calls_.size()) - 1;
  const Value* seen = observed(last, Observation::result);
  return last > scenario_.subject && scenario_.error < 0 && seen != nullptr && !seen->is_null &&
         seen->text.empty() && callable_of(last).result.holds_text() &&
         (tells_error(callable_of(last)) || verb_of(subject_) == Verb::read);
}

bool Describer::names_a_place_in_vain() const {
  const auto setup = std::span(calls_).first(scenario_.subject);
  const auto has_step = [&](Verb verb) {
    return std::ranges::any_of(
        setup, [&](const ScenarioCall& it) { return verb_of(api_.callables[it.callable]) == verb; });
  };
  // What was only stored is both the first and the last.
  if (made_.verb == "find" && subject_.has_word({"last"}) && made_.object != "nothing")
    return has_step(Verb::store) && !has_step(Verb::add) && !has_step(Verb::read);
  const bool starts_from_null = std::ranges::any_of(
      setup, [](const ScenarioCall& it) { return it.arguments.size() == 1 && it.arguments[0].is_null; });
  return (made_.input.starts_with("first ") || made_.input.starts_with("last ")) &&
         (starts_from_null || (made_.object == "false" && subject_.has_word({"value"})));
}

bool Describer::names_no_cause() const {
  const auto is_longer = [](const Value& it) { return it.text.size() > 1; };
  // One letter would be as invalid, so the others are there for a helper.
  if (made_.input == "invalid text" && scenario_.function != subject_.name &&
      std::ranges::any_of(call_.arguments, is_longer))
    return true;
  if (made_.category == failing_allocation)
    return made_.topic.starts_with("generated ") && !contains(made_.topic, " of ") &&
           (contains(made_.topic, "patch") || contains(made_.topic, "diff"));
  if (verb_of(subject_) == Verb::copy && contains(made_.object + made_.input, "the same item twice"))
    return true;
  if (made_.setting.starts_with("on ") && contains(made_.setting, " in ")) return true;
  if (made_.object == "empty string" && made_.has_outputs && made_.input.empty()) return true;
  // The name lists the settings, and not what they do to a plain text.
  if (!made_.is_direct && made_.verb == "write" && made_.input == "string" &&
      contains(made_.setting, " and "))
    return true;
  // A writer never sees the escape that a reader has decoded.
  if (made_.verb == "write" && !subject_.operator_symbol().empty() && made_.input.ends_with("Unicode escape"))
    return true;
  // A key that is not found may differ in case, whatever else it holds.
  if (has_failed() && is_receiver(0) &&
      std::ranges::any_of(call_.arguments, has_odd_byte_and_capital, &Value::text))
    return true;
  // A backslash means nothing in a key.
  return contains(made_.input, word_of_mixed_case) || made_.input == "missing key with unknown escape";
}

bool Describer::is_vague() const {
  const bool goes_on = std::cmp_less(scenario_.subject + 1, calls_.size());
  const bool refuses_document =
      returns_status(subject_) && has_failed() && made_.category != failing_allocation &&
      std::ranges::any_of(calls_, [](const ScenarioCall& call) {
        return !call.arguments.empty() && !quoted_texts(call.arguments.front().text).empty();
      });
  if (made_.is_vague ||
      std::ranges::any_of(calls_, [&](const ScenarioCall& it) { return reads_odd_text(it); }) ||
      hides_its_effect() || checks_from_afar() || (returns_status(subject_) && has_failed() && goes_on) ||
      (refuses_document && (scenario_.faulty_field.empty() || leaves_input_unsaid())) ||
      (scenario_.is_noisy && is_well_tested(subject_) && !made_.input.ends_with(" escape")))
    return true;
  if (!made_.is_direct && !made_.counts_allocations && calls_.size() > most_calls_for_a_helper) return true;
  if (takes_a_detour() || clears_nothing() || depends_on_a_size() || names_no_cause() ||
      names_a_place_in_vain() || looks_elsewhere())
    return true;
  if (!made_.is_direct && (prepares_another_object() || sees_nothing() || equates_different_things()))
    return true;
  if (!made_.is_direct && made_.verb == "handle" && !subject_.operator_symbol().empty()) return true;
  // An object that is only made to look at another one is not what a test is about.
  if (subject_.constructs() && !made_.is_direct && goes_on && scenario_.subject > 0) return true;
  // The mutant's own function is worth a test under almost any name.
  return ((!made_.is_direct || made_.counts_allocations) && leaves_input_unsaid()) ||
         (!(made_.is_direct && made_.is_plain) && (has_too_many_conditions() || has_large_input()));
}

} // namespace cmutate::writer
