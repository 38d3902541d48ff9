#include "engine/lexical/tokens.hpp"

#include "engine/support/text.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace cmutate {
namespace {

bool is_word_character(char letter) {
  return llvm::isAlnum(letter) || letter == '_' || letter == '$' || !llvm::isASCII(letter);
}

class Lexer {
public:
  explicit Lexer(std::string_view text)
      : text_(text), at_(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) {}

  std::vector<Lexeme> run() {
    std::vector<Lexeme> tokens;
    while (skip_blanks()) {
      const std::size_t begin = at_;
      in_directive_ = in_directive_ || text_[at_] == '#';
      const LexemeKind kind = read_token();
      tokens.push_back(
          {kind, {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)}, in_directive_});
    }
    return tokens;
  }

private:
  bool sees(std::string_view text) const { return text_.substr(at_).starts_with(text); }

  bool skip(std::string_view text) {
    const bool seen = sees(text);
    if (seen) at_ += text.size();
    return seen;
  }

  bool skip_splice() { return skip("\\\n") || skip("\\\r\n"); }

  void skip_past(std::string_view end) {
    const std::size_t found = text_.find(end, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + end.size();
  }

  /// Tells whether a token follows.
  bool skip_blanks() {
    while (at_ < text_.size()) {
      if (skip_splice()) continue;
      if (skip("/*")) {
        skip_past("*/");
      } else if (skip("//")) {
        while (at_ < text_.size() && !sees("\n"))
          if (!skip_splice()) ++at_;
      } else if (llvm::isSpace(text_[at_])) {
        in_directive_ = in_directive_ && !sees("\n");
        ++at_;
      } else {
        return true;
      }
    }
    return false;
  }

  LexemeKind read_token() {
    const std::size_t begin = at_;
    const char first = text_[at_++];
    if (first == '"' || first == '\'') return read_quoted(first);
    if (!is_word_character(first)) return LexemeKind::other;
    const bool is_number = llvm::isDigit(first);
    while (at_ < text_.size() && (is_word_character(text_[at_]) || (is_number && sees("'")))) ++at_;
    if (is_number) return LexemeKind::other;

    std::string_view prefix = text_.substr(begin, at_ - begin);
    const bool raw = prefix.ends_with('R');
    if (raw) prefix.remove_suffix(1);
    const bool is_prefix =
        prefix.empty() || prefix == "L" || prefix == "u" || prefix == "U" || prefix == "u8";
    if (!is_prefix || !skip("\"")) return LexemeKind::identifier;
    return raw ? read_raw_string() : read_quoted('"');
  }

  /// A lone quote, as in `#error don't`, ends with its line.
  LexemeKind read_quoted(char quote) {
    while (at_ < text_.size() && !sees("\n")) {
      if (skip_splice()) continue;
      const char letter = text_[at_++];
      if (letter == quote) return quote == '"' ? LexemeKind::string : LexemeKind::other;
      if (letter == '\\') at_ = std::min(at_ + 1, text_.size());
    }
    return LexemeKind::other;
  }

  LexemeKind read_raw_string() {
    const std::string_view rest = text_.substr(at_);
    skip_past(")" + std::string(rest.substr(0, rest.find('('))) + "\"");
    return LexemeKind::string;
  }

  std::string_view text_;
  std::size_t at_;
  bool in_directive_ = false;
};

} // namespace

std::vector<Lexeme> lex(std::string_view text) {
  return Lexer(text).run();
}

std::string string_value(std::string_view literal) {
  const std::size_t quote = literal.find('"');
  const std::string_view inner = literal.substr(quote + 1, literal.size() - quote - 2);
  if (literal.substr(0, quote).ends_with('R')) {
    const std::size_t open = inner.find('(') + 1;
    return std::string(inner.substr(open, inner.size() - 2 * open));
  }
  std::string value;
  for (std::size_t at = 0; at < inner.size(); ++at) {
    if (inner.substr(at).starts_with("\\\"") || inner.substr(at).starts_with("\\\\")) ++at;
    value += inner[at];
  }
  return value;
}

} // namespace cmutate
