// When a scenario would pin what the code happens to do, and not what it is meant to.
#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/describer.hpp"
#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr std::size_t most_refused_bytes = 4;

bool is_unround(const Value& value, int digits) {
  const double rounded = std::strtod(fmt::format("{:.{}g}", value.real, digits).c_str(), nullptr);
  const bool is_round = value.real == rounded || value.real == static_cast<float>(rounded);
  return !is_round ||
         std::ranges::any_of(value.items, [&](const Value& item) { return is_unround(item, digits); });
}

bool has_quirky_part(const std::string& text) {
  const auto is_odd = [](const std::string& it) { return is_quirky(it) || contains(it, " "); };
  return is_quirky(text) || (is_in_brackets(text) && std::ranges::any_of(quoted_texts(text), is_odd));
}

bool has_more_than_one_odd_byte(const std::string& text) {
  return to_valid_utf8(text) != text &&
         std::ranges::count_if(text, [](unsigned char it) { return std::isalnum(it) == 0; }) > 1;
}

bool takes_enumerator(const Callable& callable) {
  return !callable.parameters.empty() && callable.parameters.back().shape == Shape::scalar &&
         !callable.parameters.back().scalars.front().enumerators.empty();
}

} // namespace

bool Describer::accepts_quirky_text() const {
  // A writer must do something with every value.
  return !made_.is_failure && (verb_of(subject_) != Verb::write || made_.verb == "replace") &&
         std::ranges::any_of(calls_, [&](const ScenarioCall& call) {
           // To other functions, a text such as a pattern or a file name means something else.
           const bool has_format =
               verb_of(api_.callables[call.callable]) == Verb::read ||
               (&call == &call_ && !call.arguments.empty() && call.arguments[0].variable >= 0 &&
                verb_of(callable_of(call.arguments[0].variable)) == Verb::read);
           return has_format && std::ranges::any_of(call.arguments, has_quirky_part, &Value::text);
         });
}

bool Describer::half_decodes() const {
  std::string given;
  for (const ScenarioCall& call : calls_)
    for (const Value& argument : call.arguments) given += argument.text;
  const Value* shown = last_result();
  const auto tildes_in = [](const std::string& text) {
    return std::ranges::count(replace_all(text, "~1", ""), '~');
  };
  return shown != nullptr && contains(given, "~1") && tildes_in(shown->text) > tildes_in(given);
}

bool Describer::passes_a_placeholder() const {
  for (std::size_t at = 0; at < call_.arguments.size() && !made_.is_failure && !scenario_.is_ignored; ++at)
    if (takes_keyword(subject_.parameters[at]) && call_.arguments[at].text.size() == 1 &&
        std::isalpha(static_cast<unsigned char>(call_.arguments[at].text[0])) != 0)
      return true;
  return false;
}

bool Describer::has_unround_number() const {
  // A function's own limit, such as -273.15, may well have more digits.
  const int digits = made_.is_direct ? 12 : 4;
  return std::ranges::any_of(calls_, [&](const ScenarioCall& call) {
    return std::ranges::any_of(call.arguments, [&](const Value& it) { return is_unround(it, digits); });
  });
}

bool Describer::checks_a_detail() const {
  const Callable& check = api_.callables[calls_.back().callable];
  const auto shows_result = [&](const Callable& it) {
    return shows_object(it) && api_.fits(subject_.result, it.parameters.front());
  };
  // Without a function that shows the whole, details are all that a test can check.
  if (std::ranges::none_of(api_.callables, shows_result)) return false;
  const bool is_made = &calls_.back() != &call_ && calls_.back().uses(scenario_.subject);
  if (verb_of(subject_) != Verb::read)
    return is_made && verb_of(subject_) == Verb::make && objects_taken_by(subject_) > 1 &&
           !shows_object(check);
  if (!has_failed()) return is_made && check.form == CallForm::field && !check.result.holds_text();
  // Where a reader stops is its own affair, unless that is the end of the text.
  return std::ranges::any_of(subject_.parameters, &Operand::is_written) &&
         subject_.result.shape == Shape::object &&
         std::ranges::all_of(call_.arguments, [](const Value& it) { return balanced(it.text) == it.text; });
}

bool Describer::checks_a_side_effect() const {
  const Callable& check = api_.callables[calls_.back().callable];
  if (&calls_.back() == &call_) return false;
  // How much room a copy or a parsed object has is up to the code.
  if (check.has_word({"allocated", "capacity"}))
    return verb_of(subject_) == Verb::copy || verb_of(subject_) == Verb::read;
  return returns_status(subject_) && check.form == CallForm::field && !check.result.holds_text();
}

bool Describer::leaves_blanks() const {
  const Value* output = observed(scenario_.subject, 0);
  if (output == nullptr) output = result_;
  return subject_.has_word({"minify"}) && output != nullptr && balanced(output->text) == output->text &&
         (output->text.starts_with(' ') || output->text.ends_with(' '));
}

bool Describer::ends_in_setting() const {
  return takes_enumerator(subject_) && !made_.is_failure && scenario_.error < 0 && !closer_of(call_, api_) &&
         !subject_.constructs() && &calls_.back() != &call_ &&
         ((subject_.operator_symbol() == "<<" && !made_.setting.empty()) ||
          (receiver_.weight == Weight::value && takes_enumerator(callable_of(call_.arguments[0].variable))));
}

bool Describer::refuses_without_cause() const {
  if (!made_.is_failure || verb_of(subject_) != Verb::read || !made_.message.empty() ||
      made_.category == failing_allocation)
    return false;
  // Such a text is refused for what follows its mark, or for being short.
  if (main_.weight >= Weight::value) return main_.words.ends_with("byte order mark");
  // What the mutant's function is about is a fair guess only for a very short input.
  return scenario_.faulty_character.empty() &&
         (made_.topic.empty() || std::ranges::any_of(call_.arguments, [](const Value& it) {
            return it.text.size() > most_refused_bytes;
          }));
}

bool Describer::has_second_fault() const {
  if (made_.message.empty() || verb_of(subject_) != Verb::read || made_.is_direct) return false;
  const std::vector<std::string> words = identifier_words(made_.message);
  const auto speaks_of = [&](std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(words, [&](const std::string& word) {
      return std::ranges::any_of(stems, [&](std::string_view it) { return word.starts_with(it); });
    });
  };
  if (speaks_of({"bracket", "brace", "paren", "quot", "unbalanced", "unmatched", "unexpected", "trailing"}))
    return false;
  const bool is_about_end = speaks_of({"end", "eof", "unclosed", "unterminated", "missing", "expected"});
  return std::ranges::any_of(call_.arguments, [&](const Value& it) {
    // Beside a bracket that is closed, the one that is not is easy to miss.
    return (balanced(it.text) != it.text &&
            (!is_about_end || it.text.find_first_of("]}") != std::string::npos)) ||
           llvm::Regex(R"("[a-z]+"[a-z])").match(it.text);
  });
}

bool Describer::has_second_cause() const {
  if (main_.weight == Weight::null) {
    for (std::size_t at = 0; at < call_.arguments.size(); ++at)
      if ((call_.arguments[at].number > 2 || call_.arguments[at].number < -2) &&
          subject_.parameters[at].shape == Shape::scalar && subject_.parameters[at].length_of < 0 &&
          subject_.parameters[at].scalars.front().kind == ScalarKind::integer)
        return true;
    return !scenario_.faulty_field.empty();
  }
  // Which bytes belong to a broken character is a matter of taste, and a space may decide how a text is
  // written.
  if (made_.verb == "replace" && std::ranges::any_of(calls_, [&](const ScenarioCall& call) {
        // What a stream gets in a wrapper is a name, in which a replaced character may clash with another.
        return std::ranges::any_of(call.arguments, has_more_than_one_odd_byte, &Value::text) ||
               (subject_.operator_symbol() == "<<" && &call != &call_ &&
                objects_taken_by(api_.callables[call.callable]) == 0 &&
                std::ranges::any_of(call.arguments,
                                    [](const Value& it) { return to_valid_utf8(it.text) != it.text; }));
      }))
    return true;
  // A setting may count for nothing in the part of a document that it comes to.
  if (subject_.operator_symbol() == "<<" && !made_.setting.empty() && call_.arguments.back().variable >= 0 &&
      verb_of(callable_of(call_.arguments.back().variable)) == Verb::read)
    return true;
  // Most settings make no difference to an empty list.
  const bool writes_empty_list = (closer_of(call_, api_) && made_.input.starts_with("empty ")) ||
                                 (last_result() != nullptr && (last_result()->text.ends_with("[]") ||
                                                               last_result()->text.ends_with("{}")));
  if (!made_.is_direct && writes_empty_list && made_.verb == "write" &&
      contains(phrase({made_.verb, made_.object, made_.input, made_.setting}), " after "))
    return true;
  // The whole text would be refused too.
  if (made_.input == text_cut_short && has_failed() &&
      std::ranges::any_of(call_.arguments, is_malformed, &Value::text))
    return true;
  // Shrinking turns off the flags that do not matter, so one that is off may or may not.
  const auto is_flag = [](const Operand& it) {
    return it.shape == Shape::scalar && it.scalars.front().is_truth_value();
  };
  return !made_.is_direct && std::ranges::any_of(calls_, [&](const ScenarioCall& call) {
    const Callable& maker = api_.callables[call.callable];
    return maker.constructs() && takes_enumerator(maker) && std::ranges::any_of(maker.parameters, is_flag);
  });
}

bool Describer::depends_on_word_size() const {
  // A size that just fits 32 bits overflows there once the code adds to it.
  const auto is_too_large = [](std::uint64_t size) {
    return size > INT32_MAX && size != UINT64_MAX && size != (UINT64_MAX / 2) + 1;
  };
  for (const ScenarioCall& call : calls_)
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
      if (const Operand& size = api_.callables[call.callable].parameters[at];
          size.shape == Shape::scalar && size.length_of < 0 &&
          last_part(size.scalars.front().spelling) == "size_t" &&
          is_too_large(static_cast<std::uint64_t>(call.arguments[at].number)))
        return true;
  return false;
}

bool Describer::pads_its_input() const {
  for (std::size_t at = 0; at < call_.arguments.size(); ++at)
    if (const int array = subject_.parameters[at].length_of;
        array >= 0 && subject_.parameters[array].shape == Shape::array &&
        subject_.parameters[array].is_const && call_.arguments[at].number < 0 &&
        length_in(call_, subject_, at) > 0)
      return true;
  return false;
}

bool Describer::pins_an_accident() const {
  const bool reads_number = made_.input == number_with_letter && result_ != nullptr && !has_failed() &&
                            subject_.result.shape == Shape::scalar &&
                            subject_.result.scalars.front().is_truth_value() &&
                            std::ranges::count(subject_.parameters, Shape::output, &Operand::shape) > 0;
  const bool differs_from_copy =
      finds_difference() && !subject_.has_word({"not"}) &&
      (made_.input.starts_with("equal ") ||
       (scenario_.subject > 0 && verb_of(callable_of(scenario_.subject - 1)) == Verb::copy));
  const bool loses_content =
      made_.verb == "drop" && subject_.has_word({"minify", "compact"}) && !made_.input.ends_with("space");
  const bool ignores_case =
      made_.input == keys_in_another_case && verb_of(subject_) == Verb::make && has_failed();
  const bool stops_anywhere =
      made_.has_outputs && !made_.is_failure &&
      (made_.input.starts_with("malformed ") ||
       (made_.input.ends_with(" characters") && subject_.result.holds_text() && subject_.result.is_const));
  if (reads_number || stops_anywhere || differs_from_copy || ignores_case || half_decodes() ||
      has_second_cause() || has_second_fault() || leaves_blanks() || loses_content ||
      depends_on_word_size() ||
      // The order in which a function goes through keys is seldom promised.
      made_.input == keys_of_mixed_case)
    return true;
  if (!(made_.is_direct && made_.is_plain) &&
      (accepts_quirky_text() || has_unround_number() || passes_a_placeholder()))
    return true;
  return !made_.is_direct && (checks_a_detail() || checks_a_side_effect() || ends_in_setting() ||
                              refuses_without_cause() || has_tight_buffer() || pads_its_input());
}

} // namespace cmutate::writer
