#include "engine/support/shell.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace cmutate {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("_-+=/.,:@%").contains(letter);
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

} // namespace

// LLVM's tokenizer follows GCC's response files: it drops empty words, and every backslash inside quotes.
std::vector<std::string> shell_split(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (quote == 0 && llvm::isSpace(letter)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const bool escapes = letter == '\\' && at + 1 < line.size() &&
                         (quote == 0 || (quote == '"' && llvm::StringRef("\"\\$`").contains(line[at + 1])));
    if (escapes)
      words.back() += line[++at];
    else if (quote == 0 && (letter == '\'' || letter == '"'))
      quote = letter;
    else if (quote != 0 && letter == quote)
      quote = 0;
    else
      words.back() += letter;
  }
  return words;
}

std::string shell_join(std::span<const std::string> words) {
  return llvm::join(llvm::map_range(words, shell_word), " ");
}

} // namespace cmutate
