#include "engine/writer/naming/document_words.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <set>

namespace cmutate::writer {
namespace {

/// Each key or position, after those that lead to it.
std::set<std::string> places_in(const std::string& document) {
  std::set<std::string> places;
  std::vector<std::string> path;
  for (std::size_t at = 0; at < document.size(); ++at) {
    const char mark = document[at];
    if (mark == '[' || mark == '{') path.emplace_back();
    if (path.empty()) continue;
    if (mark == ']' || mark == '}') {
      path.pop_back();
    } else if (mark == '"') {
      const std::size_t end = std::min(end_of_quote(document, at), document.size() - 1);
      if (document[end + 1] == ':') path.back() = document.substr(at, end - at);
      if (document[end + 1] == ':') places.insert(join(path, "/"));
      at = end;
    } else if ((mark == '[' && document[at + 1] != ']') || (mark == ',' && !path.back().starts_with('"'))) {
      path.back() += '#';
      places.insert(join(path, "/"));
    }
  }
  return places;
}

/// "added key", for what only `more` has.
std::string surplus_words(const char* change, const std::set<std::string>& more,
                          const std::set<std::string>& fewer) {
  std::vector<std::string> surplus;
  for (const std::string& place : more)
    if (!fewer.contains(place) && (surplus.empty() || !place.starts_with(surplus.back() + "/")))
      surplus.push_back(place);
  if (surplus.empty()) return "";
  const std::string noun = surplus.front().ends_with('#') ? "item" : "key";
  return phrase(
      {change, contains(surplus.front(), "/") ? "nested" : "", surplus.size() > 1 ? noun + "s" : noun});
}

} // namespace

std::string tag_of_document(const std::string& document) {
  // Shrinking has replaced the words that do not matter by single letters.
  for (const Field& field : fields_in(document))
    if (field.text.size() > 2 && std::ranges::all_of(field.text, llvm::isLower))
      return field.key + " " + field.text;
  return "";
}

std::string oddity_in_document(const std::string& document) {
  if (llvm::Regex(R"([,:[]-?[0-9.]+[eE]\+?[0-9]{3})").match(document)) return "huge number";
  if (contains(document, "/\"")) return "empty step in a path";
  for (const std::string& text : quoted_texts(document)) {
    // Shrinking leaves whole words only where the code looks for them.
    if (text.size() > 1 && std::ranges::all_of(text, llvm::isAlpha) &&
        std::ranges::any_of(text, llvm::isUpper))
      return word_of_mixed_case;
    // A path is as plain as its parts.
    const bool is_path = text.starts_with('/') && !contains(document, text + "\":");
    const std::string rest = is_path ? replace_all(text, "/", "") : text;
    if (std::ranges::all_of(rest, llvm::isAlnum)) continue;
    const std::string words = text_words(text);
    return words.empty() ? punctuation_words(rest) : words;
  }
  return "";
}

std::string document_words(const std::string& text, const std::string& kind) {
  const auto matches = [&](const char* pattern) { return llvm::Regex(pattern).match(text); };
  if (kind.empty() || !is_in_brackets(text) || matches("[\n?!&*]|:[]},]|[[{,][:,]| :")) return "";
  if (text.size() == 2) return "empty " + kind;
  std::string tag = tag_of_document(text);
  if (const std::string oddity = oddity_in_document(text); !oddity.empty())
    return (tag.empty() ? kind : tag) + " with " + oddity;
  for (const Field& field : tag.empty() ? std::vector<Field>() : fields_in(text))
    if (field.text.empty() && text[field.offset - 1] == '"') return tag + " with empty " + field.key;
  if (!tag.empty()) return tag;
  if (matches(R"re("[A-Z][a-zA-Z]*":)re")) return kind + upper_case_key;
  if (const std::size_t inner = text.find_first_of("[{", 1); inner != std::string::npos)
    return text[inner] == text.front() ? "nested " + kind
                                       : kind + (text[inner] == '[' ? " with an array" : " with an object");
  const auto items = std::ranges::count(text, ',') + 1;
  if (const std::string item = text.substr(1, text.size() - 2);
      item.size() > 2 && std::ranges::all_of(item, llvm::isAlpha))
    return kind + " with " + item;
  if (items == 1 && contains(text, ":null")) return kind + " with a null member";
  return items == 1 ? kind : kind + " of " + number_word(items) + " items";
}

std::string difference_words(const std::string& first, const std::string& second) {
  if (first == second || !is_in_brackets(first) || !is_in_brackets(second) || first.front() != second.front())
    return "";
  const std::set<std::string> before = places_in(first);
  const std::set<std::string> after = places_in(second);
  if (before != after)
    return phrase({surplus_words("added", after, before), surplus_words("removed", before, after)}, " and ");
  if (before.empty() || std::ranges::is_permutation(first, second)) return "";
  // Only where each place leads to the last one is it known that this is the one.
  const std::string& last = *before.rbegin();
  if (!std::ranges::all_of(before, [&](const std::string& it) { return (last + "/").starts_with(it + "/"); }))
    return "changed value";
  return phrase({"changed", contains(last, "/") ? "nested" : "", last.ends_with('#') ? "item" : "value"});
}

std::string special_difference(const std::string& first, const std::string& second) {
  const auto is_beyond_int = [](const std::string& text) {
    const auto [start, size] = large_number_in(text);
    return size > 0 && text.substr(start, size) != std::to_string(INT32_MAX);
  };
  if (first != second && is_beyond_int(first) && is_beyond_int(second))
    return "different numbers beyond int range";
  if (llvm::Regex(R"(^-?[0-9]+(\.[0-9]+)? -?[0-9]+(\.[0-9]+)?$)").match(first + " " + second) &&
      first != second && split(first, '.').front() == split(second, '.').front())
    return "numbers that differ only in their fraction";
  const bool have_same_keys = places_in(to_lower(first)) == places_in(to_lower(second));
  return have_same_keys && places_in(first) != places_in(second) ? keys_in_another_case : "";
}

} // namespace cmutate::writer
