#include "engine/writer/naming/text_words.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/identifiers.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>
#include <bit>

namespace cmutate::writer {
namespace {

constexpr std::size_t longest_word = 12;
constexpr std::size_t most_message_words = 9;

struct Feature {
  const char* pattern;
  const char* words;
  /// True if what code does with such a text, other than refuse it, is more often an accident than a promise.
  bool is_quirky = false;
};

/// In each list the first that matches counts.
constexpr auto details = std::to_array<Feature>({
    {R"(^-?[1-9][0-9.]*[eE]\+?([4-9][0-9]{2}|[1-9][0-9]{3}))", "infinite number", true},
    {R"(^-?[0-9.]+[eE]\+?[0-9]{3})", "huge number", true},
    {R"(^-?[0-9.]+[eE][-+]?[0-9]+$)", "number with exponent"},
    {R"(^0[xX][0-9a-fA-F]+$)", "hex number"},
    {R"(^-?[0-9]+\.[0-9]+$)", "decimal fraction"},
    {R"(^-[0-9]+$)", "negative number"},
    {R"(^[0-9]+[a-zA-Z]+$)", number_with_letter},
    {R"(\\[uU][0-9a-fA-F]{0,3}([^0-9a-fA-F]|$))", "incomplete Unicode escape"},
    {R"(\\[uU][dD][89abAB]..\\[uU][dD][c-fC-F])", "surrogate pair"},
    {R"(\\[uU][dD][89abAB])", "unpaired high surrogate"},
    {R"(\\[uU][dD][c-fC-F])", "unpaired low surrogate"},
    {R"(\\U)", "eight digit Unicode escape"},
    {R"(\\u)", "Unicode escape"},
    {R"(\\x)", "hex escape"},
    {R"(\\")", "escaped quote"},
    {R"(\\\\)", "escaped backslash"},
    {R"(\\$)", "trailing backslash"},
    {R"(\\b)", "backspace escape"},
    {R"(\\f)", "form feed escape"},
    {R"(\\n)", "newline escape"},
    {R"(\\r)", "carriage return escape"},
    {R"(\\t)", "tab escape"},
    {R"(\\/)", "escaped slash"},
    {R"(\\[a-zA-Z])", "unknown escape", true},
    {R"(&#x[0-9a-fA-F]+;)", "hex character reference"},
    {R"(&#[0-9]+;)", "character reference"},
    {R"(&#x)", "malformed hex character reference"},
    {R"(&#)", "malformed character reference"},
    {R"(&(amp|lt|gt|quot|apos);)", "entity"},
    {R"(&[a-z]+;)", "unknown entity"},
    {R"(<[a-z]+ [a-z]+=$)", "missing attribute value"},
    {R"(&([a-z]+) .*\*\1)", "anchor and its alias"},
    {R"(^/.*~[01][A-Z])", "capital after path escape", true},
    {R"(^/.*~[01])", "path escape"},
    {R"(^/.*~)", "invalid path escape", true},
    {R"(^/[A-Z]$)", "path in upper case"},
    {R"(^/[0-9]+$)", "path with an index"},
    {R"(^\.[0-9]+$)", "number without leading digit", true},
    {"\r\n", "CRLF"},
    {"\n\r", "LF before CR"},
    {"\r", "carriage return"},
    {"\t", "tab"},
    {"\b", "backspace"},
    {"\f", "form feed"},
    {"\x7F", "DEL character"},
    {"[\x01-\x09\x0B-\x1F]", "control character"},
});

constexpr auto constructs = std::to_array<Feature>({
    {R"(/\*.*\*/|<!--.*-->)", "comment"},
    {R"(/\*|<!--)", "unclosed comment"},
    {R"(^//)", "line comment"},
    {R"(<!\[CDATA\[)", "CDATA"},
    {R"(<\?.*\?>)", "declaration"},
    {R"(<\?)", "unclosed declaration"},
});

Feature first_match(std::span<const Feature> features, const std::string& text) {
  const auto found =
      std::ranges::find_if(features, [&](const Feature& it) { return llvm::Regex(it.pattern).match(text); });
  return found == features.end() ? Feature{"", ""} : *found;
}

constexpr auto marks = std::to_array<std::pair<char, const char*>>({{'!', "exclamation mark"},
                                                                    {'#', "hash"},
                                                                    {'$', "dollar sign"},
                                                                    {'%', "percent sign"},
                                                                    {'&', "ampersand"},
                                                                    {'\'', "apostrophe"},
                                                                    {'*', "asterisk"},
                                                                    {'+', "plus sign"},
                                                                    {'-', "dash"},
                                                                    {'.', "dot"},
                                                                    {'/', "slash"},
                                                                    {';', "semicolon"},
                                                                    {'=', "equals sign"},
                                                                    {'>', "greater than sign"},
                                                                    {'?', "question mark"},
                                                                    {'@', "at sign"},
                                                                    {'^', "caret"},
                                                                    {'_', "underscore"},
                                                                    {'`', "backtick"},
                                                                    {'|', "vertical bar"},
                                                                    {'~', "tilde"},
                                                                    {':', "colon"},
                                                                    {',', "comma"},
                                                                    {'\n', "line break"}});

bool is_utf16(const std::string& text) {
  return text.starts_with("\xFE\xFF") || text.starts_with("\xFF\xFE");
}

std::string non_ascii_words(const std::string& text) {
  const auto lead = std::ranges::find_if_not(text, [](char byte) { return llvm::isASCII(byte); });
  if (lead == text.end()) return "";
  if (text == byte_order_mark) return "nothing but a byte order mark";
  if (text.starts_with(byte_order_mark)) return "byte order mark";
  if (text.front() == byte_order_mark.front() && text.size() == byte_order_mark.size() &&
      (text[1] == byte_order_mark[1] || text[2] == byte_order_mark[2]))
    return "damaged byte order mark";
  if (is_utf16(text)) return "UTF16 with byte order mark";
  if (text == byte_order_mark.substr(0, 2)) return "truncated byte order mark";
  if (to_valid_utf8(text) != text) return "invalid UTF8";
  if (*lead == '\xC2' && lead[1] < '\xA0') return "C1 control character";
  return number_word(std::countl_one(static_cast<unsigned char>(*lead))) + " byte UTF8 character";
}

std::string unbalanced_words(const std::string& text) {
  const std::string whole = balanced(text);
  if (whole == text) return "";
  const bool lacks_end = whole.starts_with(text);
  const char mark = lacks_end ? whole[text.size()] : whole.front();
  const char* noun = "tag";
  if (mark == '<' && lacks_end)
    return llvm::Regex("<[a-zA-Z]+>").match(text) ? "unclosed element" : "malformed tag";
  for (const auto& [pair, name] :
       {std::pair{"\"", "quote"}, {"[]", "bracket"}, {"{}", "brace"}, {"()", "parenthesis"}})
    if (contains(pair, {&mark, 1})) noun = name;
  return std::string(lacks_end ? "unclosed " : "stray closing ") + noun;
}

} // namespace

std::string text_words(const std::string& text) {
  if (text.empty() || (text.size() == 1 && llvm::isLower(text.front()))) return "";
  std::string detail = contains(text, "\\u") ? "" : non_ascii_words(text);
  if (detail.empty()) detail = first_match(details, text).words;
  const std::string construct = first_match(constructs, text).words;
  if (!construct.empty()) return detail.empty() ? construct : detail + " in " + construct;
  if (!detail.empty()) return detail;
  if (!std::ranges::all_of(text, llvm::isAlnum)) return unbalanced_words(text);
  if (text.size() == 1 && llvm::isUpper(text.front())) return "capital " + text;
  const bool is_filler = text.size() > 1 && text.find_first_not_of(text.front()) == std::string::npos;
  if (text.size() > longest_word || (is_filler && llvm::isAlpha(text.front())))
    return number_word(std::ssize(text)) + " characters";
  const bool is_word =
      is_among(to_lower(text), {"true", "false", "null", "yes", "no", "on", "off", "nan", "inf"}) ||
      text.size() > 3;
  if (std::ranges::all_of(text, llvm::isDigit)) return "number " + text;
  return is_word ? "text " + text : "";
}

bool is_quirky(const std::string& text) {
  // A C string cannot hold the zeros of most UTF-16, and a markup declaration needs a name.
  return first_match(details, text).is_quirky || is_utf16(text) || llvm::Regex("<![^-[a-zA-Z]").match(text);
}

std::vector<std::string> marks_in(const std::string& text) {
  std::vector<std::string> found;
  for (const auto& [mark, name] : marks)
    if (text.find(mark) != std::string::npos) found.emplace_back(name);
  return found;
}

std::string punctuation_words(const std::string& text) {
  std::vector<std::string> found = marks_in(text);
  if (text == " ") return "space";
  if (found.empty() && text.starts_with(' ')) return "leading space";
  if (found.empty() && contains(text, " ")) return text.ends_with(' ') ? "trailing space" : "inner space";
  found.resize(std::min<std::size_t>(found.size(), 2));
  return join(found, " and ");
}

std::string verb_between(const std::string& input, const std::string& output) {
  if (input.empty() || output.empty()) return "";
  if (contains(output, "\xEF\xBF\xBD") && !contains(input, "\xEF\xBF\xBD")) return "replace";
  if (contains(output, '"' + input + '"') || contains(output, "'" + input + "'")) return "quote";
  if (input == "&" && contains(output, "&amp;")) return "escape";
  if (contains(output, input) || std::ranges::count(input, '\n') > 1) return "";
  if (!llvm::isAlnum(input.front()) && input.substr(1) == output) return "drop";
  if (contains(input, "\\u") && !non_ascii_words(output).empty()) return "decode";
  if (contains(input, "\r") && contains(output, "\n") && !contains(output, "\r")) return "normalise";
  const bool gains_escape =
      llvm::Regex(R"(\\|&[a-z]+;)").match(output) && !llvm::Regex(R"(\\|&[a-z]+;)").match(input);
  return gains_escape ? "escape" : "";
}

std::string message_words(const std::string& message) {
  std::vector<std::string> best;
  for (const std::string_view part : split(message, ':'))
    if (std::vector<std::string> words = identifier_words(std::string(part));
        words.size() >= best.size() && !words.empty() && std::ranges::none_of(part, llvm::isDigit))
      best = std::move(words);
  // Such a word has led to a part of the input.
  if (!best.empty() && is_among(best.back(), {"after", "before", "in", "at", "for"})) best.pop_back();
  return best.size() > most_message_words ? "" : join(best, " ");
}

} // namespace cmutate::writer
