#include "engine/writer/naming/input_words.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cmutate::writer {
namespace {

constexpr const char* boundary_values = "boundary values";

std::string number_words(const Value& value, const Scalar& type, const std::string& name) {
  if (value.number == 0 && value.real == 0) return name.empty() ? "zero" : name + " 0";
  const std::string noun = name.empty() ? "value" : name;
  if (value.real < -largest_in_a_name) return "large negative " + noun;
  if (value.real < 0 || (type.is_signed && value.number < 0)) return "negative " + noun;
  if (type.kind == ScalarKind::real) {
    if (value.real < 1e-3 || value.real > largest_in_a_name)
      return (value.real < 1 ? "tiny " : "large ") + noun;
    return value.real == std::trunc(value.real) ? "" : "fractional " + noun;
  }
  if (value.number == 1) return "";
  if (value.number == type.highest()) return "largest " + noun;
  if (value.number > 0 && value.number <= largest_in_a_name) return noun + " " + std::to_string(value.number);
  return std::to_string(std::bit_width(static_cast<std::uint64_t>(value.number))) + " bit " + noun;
}

std::string type_words(const Scalar& type) {
  if (type.is_textual()) return "string";
  std::vector<std::string> words = identifier_words(last_part(type.spelling));
  std::erase(words, "t");
  return join(words, " ");
}

bool is_short_escape(const std::string& words) {
  return is_among(words, {"backspace escape", "form feed escape", "newline escape", "carriage return escape",
                          "tab escape", "escaped slash"});
}

/// Even a short name tells one of several numbers from the others. `a` and `b` only count them.
std::string short_name_of(const Operand& parameter, const Callable& callable) {
  const bool are_counted = callable.parameters.size() == 2 && callable.parameters[0].name == "a" &&
                           callable.parameters[1].name == "b";
  if (!are_counted) return phrase(identifier_words(parameter.name));
  return parameter.name == "a" ? "first value" : "second value";
}

InputWords words_for_text(const std::string& text, const Operand& parameter) {
  const char* category = parameter.holds_text() ? "" : "special characters";
  if (text.empty()) return {"empty " + noun_for(parameter, "string"), Weight::value};
  if (!parameter.holds_text() && std::isalpha(static_cast<unsigned char>(text.front())) != 0 && text != "a")
    return {(std::isupper(static_cast<unsigned char>(text.front())) != 0 ? "capital " : "letter ") + text,
            Weight::value, "letters"};
  if (takes_keyword(parameter) && text.size() > 1 && is_plain_word_or_path(text) && !text.starts_with('/'))
    return {parameter.name + " " + text, Weight::value};
  if (std::string words = text_words(text); !words.empty())
    return {words, Weight::value, is_short_escape(words) ? "backslash escapes" : category};
  return {punctuation_words(text), Weight::punctuation, category};
}

InputWords scalar_words(const Value& value, const Operand& parameter, const Callable& callable) {
  const Scalar& type = parameter.scalars.front();
  const auto is_alike = [&](const Operand& other) {
    return other.shape == Shape::scalar && other.scalars.front().kind == type.kind;
  };
  const bool is_one_of_several = std::ranges::count_if(callable.parameters, is_alike) > 1;
  const std::string name = noun_for(parameter, is_one_of_several ? short_name_of(parameter, callable) : "");
  if (parameter.holds_text() && type.kind != ScalarKind::integer)
    return words_for_text(value.text, parameter);
  if (parameter.holds_text())
    return verb_of(callable) == Verb::read || value.text.size() < 2
               ? InputWords()
               : InputWords{number_word(std::ssize(value.text)) + " bytes", Weight::value};
  if (type.kind == ScalarKind::character && (value.number < 0 || value.number > INT8_MAX))
    return {"non ASCII byte", Weight::value};
  if (type.kind == ScalarKind::character || (type.is_byte() && callable.operator_symbol() == "<<"))
    return words_for_text({static_cast<char>(value.number)}, parameter);
  if (const Enumerator* enumerator = type.enumerator(value.number))
    return {last_part(enumerator->name), Weight::value};
  if (!type.is_truth_value()) return {number_words(value, type, name), Weight::value, boundary_values};
  // Shrinking has turned off the flags that do not matter.
  return value.number == 0 ? InputWords() : InputWords{name.empty() ? "true" : name + " on", Weight::flag};
}

InputWords length_words(const ScenarioCall& call, const Callable& callable, std::size_t at) {
  const Operand& measured = callable.parameters[callable.parameters[at].length_of];
  const std::int64_t length = length_in(call, callable, at);
  if (length < 0)
    return {"negative " + noun_for(callable.parameters[at], "length"), Weight::value, boundary_values};
  if (length == 0)
    return {measured.holds_text() ? "length 0" : "zero " + noun_for(measured, "items"), Weight::value,
            boundary_values};
  if (call.arguments[at].number >= 0 || !measured.holds_text() || measured.is_buffer()) return {};
  return {measured.shape == Shape::scalar ? text_cut_short : "data cut short by its length", Weight::value};
}

InputWords words_for_value(const ScenarioCall& call, const Callable& callable, std::size_t at) {
  const Operand& parameter = callable.parameters[at];
  const Value& value = call.arguments[at];
  if (value.is_null && parameter.shape == Shape::pointer && parameter.gets_null) return {};
  if (value.is_null)
    return {"null " + noun_for(parameter, parameter.name == "value" ? "value" : "argument"), Weight::null,
            null_arguments};
  if (parameter.length_of >= 0) return length_words(call, callable, at);
  if (parameter.is_buffer() || parameter.shape == Shape::output ||
      (parameter.is_written() && value.text.starts_with('\0')))
    return {};
  if (parameter.shape == Shape::scalar || parameter.holds_bytes())
    return scalar_words(value, parameter, callable);
  const auto count = static_cast<std::int64_t>(value.items.size() / parameter.scalars.size());
  if (count == 0) return {"empty " + noun_for(parameter, "list"), Weight::value};
  if (count > 1) return {number_word(count) + " " + noun_for(parameter, "items"), Weight::object};
  const Scalar& item = parameter.scalars.front();
  return {item.is_textual() ? "" : number_words(value.items.front(), item, ""), Weight::flag};
}

} // namespace

std::string noun_for(const Operand& parameter, const std::string& otherwise) {
  std::string name = join(words_of_name(parameter.name), " ");
  if (name.starts_with("in ")) name.erase(0, 3);
  if (is_among(name, {"which", "idx", "pos"})) return "index";
  return name.size() < 3 || is_among(name, {"value", "from", "val", "num", "str", "rhs", "lhs"}) ? otherwise
                                                                                                 : name;
}

std::string InputWords::whole() const {
  return phrase({words, history});
}

InputWords value_words(const ScenarioCall& call, std::size_t at, const Api& api) {
  const Callable& callable = api.callables[call.callable];
  const Operand& parameter = callable.parameters[at];
  if (InputWords found = words_for_value(call, callable, at); !found.words.empty()) return found;
  const auto differs_in_type = [&](const Callable& other) {
    return other.name == callable.name && at < other.parameters.size() &&
           !other.parameters[at].scalars.empty() &&
           other.parameters[at].scalars.front().canonical != parameter.scalars.front().canonical;
  };
  if (parameter.scalars.empty() || parameter.length_of >= 0 ||
      std::ranges::none_of(api.callables, differs_in_type))
    return {};
  return {type_words(parameter.scalars.front()), Weight::type, each_type};
}

} // namespace cmutate::writer
