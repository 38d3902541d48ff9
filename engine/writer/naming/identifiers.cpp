#include "engine/writer/naming/identifiers.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace cmutate::writer {

std::vector<std::string> identifier_words(std::string name) {
  for (std::size_t at = 0; at + 2 < name.size(); ++at)
    if ((at == 0 || name[at - 1] == ' ') && llvm::isUpper(name[at + 1]) && llvm::isUpper(name[at + 2]))
      name[at] = llvm::toUpper(name[at]);
  return name_words(name);
}

std::string class_noun(const ObjectClass& type) {
  std::vector<std::string> words = identifier_words(last_part(type.spelling));
  std::erase(words, "t");
  return words.empty() ? "object" : words.back();
}

std::string noun_in_name(const Callable& callable) {
  if (!callable.operator_symbol().empty()) return "";
  std::vector<std::string> noun;
  for (const std::string& word : identifier_words(callable.own_name())) {
    if (!noun.empty() && is_among(word, {"to", "from", "in", "into", "with", "via", "case"})) break;
    noun.push_back(word);
    if (is_verb(word) || word == "get") noun.clear();
  }
  return join(noun, " ");
}

std::string phrase(std::vector<std::string> pieces, std::string_view between) {
  std::erase(pieces, "");
  return join(pieces, between);
}

std::string number_word(std::int64_t number) {
  constexpr std::array words{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"};
  return number >= 0 && number < std::ssize(words) ? words.at(number) : std::to_string(number);
}

} // namespace cmutate::writer
