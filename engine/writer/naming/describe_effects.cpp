// What a `Behaviour` says of a call whose work a later call shows.
#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/describer.hpp"
#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/object_words.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <algorithm>
#include <map>

namespace cmutate::writer {

void Describer::describe_look() {
  const Value* last = last_result();
  const std::string noun = noun_in_name(subject_);
  if (subject_.result.shape != Shape::object) {
    say("return", "the " + (noun.empty() ? "value" : identifier_words(noun).back()), "of");
    return speak_of_receiver();
  }
  const bool finds_nothing = last != nullptr && last->is_null;
  // As in `get_path(tree, path)`, the name may say by what it searches.
  const bool names_key = std::ranges::count(subject_.parameters, noun, &Operand::name) > 0;
  const std::string found = noun.starts_with("to ") ? noun.substr(3) : noun;
  say("find", finds_nothing ? "nothing" : "the " + (names_key ? "item" : found));
  if (finds_nothing) speak_of_receiver();
  if (!finds_nothing && made_.setting.starts_with("with ") && !receiver_.words.empty())
    made_.setting = "in " + receiver_.whole();
}

int Describer::first_shower() const {
  for (int call = scenario_.subject; call < std::ssize(calls_); ++call)
    if (shows_object(callable_of(call))) return call;
  return scenario_.subject;
}

void Describer::say_conversion(const std::string& verb, const std::string& input, int source) {
  const bool is_operator = !subject_.operator_symbol().empty();
  say(verb, "", "");
  if (verb != "quote") made_.input = input;
  // Such a setting is not why the text is in quotes.
  if (verb == "quote" && contains(to_lower(made_.setting), "escape") &&
      !contains(to_lower(made_.setting), "quote")) {
    say("leave", input + " unescaped", "");
    made_.input = "";
  }
  if (source != scenario_.subject)
    made_.setting = is_operator ? "in " + noun_in_name(callable_of(source)) : "";
  // A reader decodes, and a writer escapes, whichever call reaches the mutant.
  const int doer = is_among(verb, {"decode", "normalise"}) ? source : first_shower();
  if (doer != scenario_.subject && !is_operator && callable_of(doer).operator_symbol().empty() &&
      verb_of(subject_) != Verb::add && (doer == source || !callable_of(doer).has_word({"str", "cstr"})))
    name_callable(callable_of(doer));
}

bool Describer::is_quoted_anyway(const ScenarioCall& source) const {
  return verb_of(subject_) == Verb::add ||
         (subject_.operator_symbol().empty() && (&source != &call_ || objects_taken_by(subject_) > 1));
}

bool Describer::name_conversion() {
  const Value* output = last_result();
  if (calls_.size() == 1 && subject_.result.shape == Shape::nothing) output = observed(0, 0);
  for (const ScenarioCall& call : calls_)
    for (std::size_t at = 0; output != nullptr && at < call.arguments.size(); ++at) {
      const Operand& parameter = api_.callables[call.callable].parameters[at];
      const InputWords input = call.arguments[at].variable < 0 ? value_words(call, at, api_) : InputWords();
      if (input.weight < Weight::punctuation ||
          (parameter.shape != Shape::scalar &&
           !(parameter.holds_text() && parameter.is_terminated() && parameter.is_written())))
        continue;
      const std::string text = !parameter.holds_text() && parameter.scalars.front().is_byte()
                                   ? std::string(1, static_cast<char>(call.arguments[at].number))
                                   : call.arguments[at].text;
      const std::string verb = verb_between(text, output->text);
      if (verb.empty() || (verb == "quote" && is_quoted_anyway(call)) ||
          (verb == "drop" && input.weight != Weight::punctuation))
        continue;
      say_conversion(verb, input.words, static_cast<int>(&call - calls_.data()));
      return true;
    }
  return false;
}

bool Describer::name_observed_value() {
  const int last = static_cast<int>(calls_.size()) - 1;
  const Callable& observer = callable_of(last);
  const std::vector<Observation>& all = scenario_.recorded.observations;
  if (all.empty() || all.back().call != last || shows_object(observer) || subject_.constructs()) return false;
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
  const Scalar& type = seen.scalars.front();
  const std::int64_t number = all.back().value.number;
  if (value.empty() && type.kind == ScalarKind::integer &&
      (number == type.highest() || number == ~type.highest()))
    say("set", name + " to its limit");
  else if (is_output || observer.form == CallForm::field || value.empty())
    say("set", phrase({name, value.empty() ? "" : "to " + value}));
  else
    say("make", name + " return " + value);
  return true;
}

std::string Describer::effect_verb(Verb verb) const {
  static const std::map<Verb, const char*> verbs{{Verb::read, "read"},
                                                 {Verb::write, "write"},
                                                 {Verb::make, "make"},
                                                 {Verb::copy, "copy"},
                                                 {Verb::add, "add"}};
  if (scenario_.is_ignored || (result_ == nullptr && main_.weight == Weight::null && calls_.size() == 1))
    return "ignore";
  if (verb == Verb::add && objects_taken_by(subject_) > 1 && made_.is_member &&
      call_.arguments.back().variable >= 0 &&
      verb_of(callable_of(call_.arguments.back().variable)) == Verb::add)
    return "move";
  if (verbs.contains(verb)) return verbs.at(verb);
  const auto own = std::ranges::find_if(subject_.words, is_verb);
  if (own == subject_.words.end() && verb == Verb::store) return "take";
  // An object such as a printer shows what it has been given.
  if (own == subject_.words.end())
    return made_.is_member && subject_.operator_symbol().empty() && call_.arguments.size() > 1 &&
                   call_.arguments.back().variable >= 0 && calls_.back().uses(call_.arguments[0].variable) &&
                   shows_object(api_.callables[calls_.back().callable])
               ? "write"
               : "handle";
  return *own == "set" ? "store" : *own;
}

bool Describer::name_discarding(Verb verb) {
  const Callable* before = scenario_.subject > 0 ? &callable_of(scenario_.subject - 1) : nullptr;
  if (before != nullptr && before->name == scenario_.function && before->has_word({"clear", "reset"})) {
    name_callable(*before);
    say("discard", "what came before");
  } else if (verb == Verb::copy && subject_.result.shape == Shape::nothing && receiver_.history.empty() &&
             !main_.history.empty()) {
    say("discard", "the contents of its target");
  } else {
    return false;
  }
  made_.input = made_.setting = "";
  return true;
}

bool Describer::name_special_effect(Verb verb, const std::string& noun) {
  const Value* output = last_result();
  if (subject_.has_word({"sort"}) && contains(receiver_.words, upper_case_key) && !scenario_.is_ignored) {
    say("order", keys_of_mixed_case);
  } else if (verb == Verb::store && made_.input == keys_in_another_case && output != nullptr) {
    say(scenario_.is_ignored || has_empty_or_repeated_key(to_lower(output->text)) ? "distinguish" : "match",
        "", "");
  } else if (scenario_.is_ignored && main_.weight != Weight::null) {
    say("leave", phrase({subject_.has_word({"sort"}) ? "sorted" : "", receiver_.words, "unchanged"}));
    made_.setting = "";
  } else if (subject_.has_word({"mark"}) && subject_.words.back() != "mark" && !made_.input.empty()) {
    say("mark", std::exchange(made_.input, subject_.words.back()), "as");
  } else if (verb == Verb::add && scenario_.checks_result && subject_.result.shape == Shape::object &&
             (!made_.is_member || calls_.back().uses(scenario_.subject))) {
    say("return", made_.is_member && !noun.empty() ? "the added " + noun : "the added item");
  } else if (verb == Verb::make && output != nullptr && is_among(output->text, {"[]", "{}"}) &&
             !noun.empty() && !made_.input.empty()) {
    say("make", "empty " + noun, call_.arguments.front().variable >= 0 ? "for" : "from");
  } else {
    return scenario_.is_ignored;
  }
  return true;
}

std::string Describer::unremarkable_input(Verb verb, const std::string& noun) const {
  if (!made_.topic.empty()) return made_.topic;
  if (objects_taken_by(subject_) > 1 && verb == Verb::other) return made_.varied;
  return noun.empty() || verb == Verb::other ? "plain " + made_.varied : noun;
}

bool Describer::ends_at_its_length() const {
  for (std::size_t at = 0; at < call_.arguments.size(); ++at)
    if (const int text = subject_.parameters[at].length_of;
        text >= 0 && length_in(call_, subject_, at) == std::ssize(call_.arguments[text].text))
      return true;
  return false;
}

void Describer::name_setting(Verb verb) {
  if (verb == Verb::read && !scenario_.kinds.empty() && !scenario_.kinds.back().empty() &&
      main_.words.starts_with("text "))
    made_.setting = ends_at_its_length() ? "that ends at the given length" : "as " + scenario_.kinds.back();
  const bool stands_out =
      verb == Verb::add && (receiver_.weight == Weight::value || !receiver_.history.empty());
  if ((!made_.is_member || stands_out) && !receiver_.words.empty() && !is_plain_object(0, receiver_) &&
      !contains(made_.input, " from "))
    made_.setting = (verb == Verb::add ? "to " : "in ") + receiver_.whole();
  if (made_.setting.starts_with("with ") && !receiver_.words.empty())
    made_.setting = "in " + receiver_.whole();
  // What its constructor was given may show in the output.
  if (made_.is_member && receiver_.weight == Weight::value && contains(receiver_.words, " with "))
    made_.setting = "on " + receiver_.whole();
}

bool Describer::is_past_the_end() const {
  if (!is_receiver(0) || !receiver_.history.empty() ||
      !makes_empty_object(callable_of(call_.arguments[0].variable)))
    return false;
  for (std::size_t at = 1; at < call_.arguments.size(); ++at)
    if (noun_for(subject_.parameters[at], "") == "index" && call_.arguments[at].number == 1) return true;
  return false;
}

bool Describer::name_flags_that_are_off() {
  std::string flags;
  for (std::size_t at = 0; at < call_.arguments.size(); ++at)
    if (const Operand& flag = subject_.parameters[at]; flag.shape == Shape::scalar &&
                                                       flag.scalars.front().is_truth_value() &&
                                                       call_.arguments[at].number == 0)
      flags = phrase({flags, noun_for(flag, "flag") + " off"}, " with ");
  if (flags.empty()) return false;
  const Value* copy = last_result();
  const int source = call_.arguments[0].variable;
  const bool has_items = main_.history.empty()
                             ? source >= 0 && !makes_empty_object(callable_of(source)) &&
                                   !contains(main_.words, "empty") &&
                                   !is_among(document_given(calls_, scenario_.subject, 0, api_), {"[]", "{}"})
                             : main_.history.starts_with("with ");
  const bool omits_items = has_items && copy != nullptr && is_among(copy->text, {"[]", "{}"});
  made_.input = omits_items ? flags : phrase({made_.input, flags}, " with ");
  if (omits_items) say("omit", "the items", "with");
  return omits_items;
}

bool Describer::has_tight_buffer() const {
  // Only a result that can tell of failure tells that there was none.
  if (result_ == nullptr || !fills_buffer(subject_) || has_failed() || !is_failure({}, subject_))
    return false;
  for (std::size_t at = 0; at < call_.arguments.size(); ++at)
    if (const Operand& buffer = subject_.parameters[at];
        buffer.is_buffer() && buffer.scalars.front().kind == ScalarKind::character &&
        !call_.arguments[at].is_null) {
      const Value* written = observed(scenario_.subject, static_cast<int>(at));
      const std::size_t room = call_.arguments[at].text.size();
      if (room < ample_buffer || (written != nullptr && written->text.size() + least_spare_room > room))
        return true;
    }
  return false;
}

void Describer::name_thing(Verb verb, const std::string& noun) {
  const bool takes_objects = objects_taken_by(subject_) > 1;
  const bool gives_thing =
      main_.weight == Weight::type || (main_.weight != Weight::null && takes_objects &&
                                       std::ranges::none_of(subject_.parameters, takes_keyword));
  if (verb == Verb::add && main_.category == "boundary values")
    say(made_.verb, "an item", "at");
  else if (subject_.constructs() && subject_.parameters.size() == 1 &&
           subject_.parameters[0].shape == Shape::scalar &&
           subject_.parameters[0].scalars.front().enumerator(call_.arguments[0].number) != nullptr)
    say("use", "the given " + noun_for(subject_.parameters[0], "value"), "");
  else if (verb == Verb::make && !noun.empty())
    say(made_.verb, noun, takes_objects ? "for" : "from");
  else if ((verb == Verb::add || verb == Verb::remove) && (!gives_thing || made_.input.empty()))
    say(made_.verb, is_among(noun, {"", "back", "front"}) ? "an item" : noun, "with");
  else if (verb == Verb::store && main_.words.starts_with("index "))
    say(made_.verb, "the item", "at");
  else if (made_.verb == "replace" && gives_thing)
    say(made_.verb, "an item", "with");
}

void Describer::name_special_setting(Verb verb) {
  // A value that a format cannot hold comes out as a word.
  if (verb == Verb::write && result_ != nullptr && contains(result_->text, "null") &&
      (contains(made_.input + made_.object, "huge") || contains(made_.input + made_.object, "infinite")))
    made_.setting = "as null";
  if (verb == Verb::add && is_past_the_end()) made_.setting = "at an index past the end";
  if (has_tight_buffer()) made_.setting = "into a tight buffer";
}

void Describer::describe_effect() {
  const Verb verb = shows_object(subject_) ? Verb::write : verb_of(subject_);
  if (verb == Verb::other && only_looks(subject_)) return describe_look();
  say(effect_verb(verb), "", "");
  const std::string noun = subject_.constructs() ? "" : noun_in_name(subject_);
  const bool is_about_receiver = shows_object(subject_) || verb == Verb::copy || subject_.has_word({"sort"});
  if (name_discarding(verb) || name_conversion() || name_observed_value() || name_special_effect(verb, noun))
    return;
  if (verb == Verb::copy && name_flags_that_are_off()) return;
  if (is_about_receiver && !receiver_.whole().empty())
    say(made_.verb, phrase({receiver_.words, std::exchange(made_.setting, "")}),
        verb == Verb::copy && main_.weight == Weight::object ? "into" : "with");
  else
    name_thing(verb, noun);
  if (!is_about_receiver) name_setting(verb);
  if (made_.verb == "replace" && made_.link == "with") made_.setting = "";
  if (made_.input.empty() && made_.object.empty()) made_.input = unremarkable_input(verb, noun);
  name_special_setting(verb);
}

} // namespace cmutate::writer
