#include "engine/tokens/tokens.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// The length of the backslash and line break at the start of `text`, or 0.
std::size_t splice_length(std::string_view text) {
  if (!text.starts_with('\\')) return 0;
  const std::size_t end = text.find_first_not_of(" \t\r", 1);
  return end != std::string_view::npos && text[end] == '\n' ? end + 1 : 0;
}

/// The length of the blank, splice or comment at the start of `text`; 0 at a token or a line break.
std::size_t blank_length(std::string_view text) {
  const char first = text.front();
  if (first == ' ' || first == '\t' || first == '\r' || first == '\f' || first == '\v') return 1;
  if (first != '/') return splice_length(text);
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (!text.starts_with("//")) return 0;
  std::size_t end = 2;
  while (end < text.size() && text[end] != '\n')
    end += std::max<std::size_t>(splice_length(text.substr(end)), 1);
  return end;
}

std::size_t word_end(std::string_view text, std::size_t end) {
  while (end < text.size() && is_word_letter(text[end])) ++end;
  return end;
}

std::size_t quoted_end(std::string_view text, std::size_t quote) {
  if (quote > 0 && text[quote] == '"' && text[quote - 1] == 'R') {
    const std::string closing = ")" + std::string(text.substr(quote + 1, text.find('(') - quote - 1)) + "\"";
    const std::size_t end = text.find(closing, quote);
    return end == std::string_view::npos ? text.size() : word_end(text, end + closing.size());
  }
  std::size_t end = quote + 1;
  while (end < text.size() && text[end] != text[quote] && text[end] != '\n')
    end += text[end] == '\\' ? std::max<std::size_t>(splice_length(text.substr(end)), 2) : 1;
  // Prose in an inactive branch may hold a lone apostrophe.
  return end < text.size() && text[end] == text[quote] ? word_end(text, end + 1) : quote + 1;
}

std::size_t number_end(std::string_view text) {
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const char letter = text[end];
    const bool is_sign = (letter == '+' || letter == '-') &&
                         std::string_view("eEpP").find(text[end - 1]) != std::string_view::npos;
    const bool is_separator = letter == '\'' && end + 1 < text.size() && is_word_letter(text[end + 1]);
    if (!is_word_letter(letter) && letter != '.' && !is_sign && !is_separator) break;
  }
  return end;
}

std::size_t punctuator_length(std::string_view text) {
  static constexpr std::array<std::string_view, 27> longest_first = {
      "<=>", "<<=", ">>=", "->*", "...", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
      "!=",  "&&",  "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", ".*"};
  for (const std::string_view punctuator : longest_first)
    if (punctuator[0] == text[0] && text.starts_with(punctuator)) return punctuator.size();
  return 1;
}

std::size_t token_length(std::string_view text) {
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) return number_end(text);
  const std::size_t end = word_end(text, 0);
  if (end < text.size() && (text[end] == '"' || text[end] == '\'')) {
    static constexpr std::array<std::string_view, 10> prefixes = {"",  "L",  "u",  "U",  "u8",
                                                                  "R", "LR", "uR", "UR", "u8R"};
    if (std::ranges::count(prefixes, text.substr(0, end)) > 0) return quoted_end(text, end);
  }
  return end > 0 ? end : punctuator_length(text);
}

} // namespace

bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || is_digit(letter) ||
         letter == '_' || letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
}

Tokens::Tokens(std::string_view text) : text_(text) {
  bool at_line_start = true;
  bool in_directive = false;
  std::size_t at = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  while (at < text.size()) {
    if (text[at] == '\n') {
      at_line_start = true;
      in_directive = false;
      ++at;
    } else if (const std::size_t blank = blank_length(text.substr(at))) {
      if (text[at] == '/')
        comments_.push_back({static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + blank)});
      at += blank;
    } else {
      if (at_line_start && text[at] == '#') {
        in_directive = true;
        directives_.push_back({size(), size()});
      }
      if (in_directive) directives_.back().last = size();
      at_line_start = false;
      const std::size_t end = at + token_length(text.substr(at));
      tokens_.push_back({.span = {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)}});
      at = end;
    }
  }
  pair_brackets();
}

/// Each branch of an `#if` starts from the brackets that were open before it, and a directive from none.
void Tokens::pair_brackets() {
  std::vector<TokenIndex> open_at_if;
  TokenIndex open = no_token;
  TokenIndex index = 0;
  for (const TokenRange directive : directives_) {
    for (; index < directive.first; ++index) open = pair_bracket(index, open);
    for (TokenIndex open_inside = no_token; index <= directive.last; ++index)
      open_inside = pair_bracket(index, open_inside);
    const std::string_view name = directive_name(directive);
    if (name.starts_with("if")) open_at_if.push_back(open);
    if (name.starts_with("el") && !open_at_if.empty()) open = open_at_if.back();
    if (name == "endif" && !open_at_if.empty()) open_at_if.pop_back();
  }
  for (; index < size(); ++index) open = pair_bracket(index, open);
}

/// Returns the innermost bracket that is open after this token.
TokenIndex Tokens::pair_bracket(TokenIndex index, TokenIndex open) {
  Token& token = tokens_[index];
  token.enclosing = open;
  const char sign = text_[token.span.begin];
  if (sign == '(' || sign == '[' || sign == '{') return index;
  if ((sign != ')' && sign != ']' && sign != '}') || open == no_token) return open;
  token.partner = open;
  token.enclosing = tokens_[open].enclosing;
  tokens_[open].partner = index;
  return token.enclosing;
}

std::string_view Tokens::operator[](TokenIndex index) const {
  return index < size() ? tokens_[index].span.in(text_) : std::string_view();
}

bool Tokens::is(TokenIndex index, std::initializer_list<std::string_view> spellings) const {
  return is_among((*this)[index], spellings);
}

bool Tokens::is_word(TokenIndex index) const {
  const std::string_view token = (*this)[index];
  return !token.empty() && !is_digit(token[0]) && word_end(token, 0) == token.size();
}

bool Tokens::is_string(TokenIndex index) const {
  const std::string_view token = (*this)[index];
  const std::size_t quote = word_end(token, 0);
  return quote + 1 < token.size() && token[quote] == '"';
}

TokenIndex Tokens::from(std::uint32_t offset) const {
  const auto found =
      std::ranges::partition_point(tokens_, [&](const Token& token) { return token.span.begin < offset; });
  return static_cast<TokenIndex>(found - tokens_.begin());
}

TokenRange Tokens::within(Span span) const {
  return {from(span.begin), from(span.end) - 1};
}

TokenIndex Tokens::after(TokenIndex index) const {
  const TokenIndex other = partner(index);
  return (other != no_token && other > index ? other : index) + 1;
}

std::vector<TokenRange> Tokens::pieces(TokenIndex opening, std::string_view separator) const {
  const TokenIndex closing = partner(opening);
  if (closing == no_token || closing < opening) return {};
  std::vector<TokenRange> found;
  TokenIndex first = opening + 1;
  for (TokenIndex index = first; index < closing; index = after(index)) {
    if ((*this)[index] != separator) continue;
    found.push_back({first, index - 1});
    first = index + 1;
  }
  found.push_back({first, closing - 1});
  return found;
}

TokenRange Tokens::directive_around(TokenIndex index) const {
  const auto found = std::ranges::lower_bound(directives_, index, {}, &TokenRange::last);
  return found != directives_.end() && found->contains(index) ? *found : TokenRange{};
}

std::string_view Tokens::directive_name(TokenRange directive) const {
  return directive.last > directive.first ? (*this)[directive.first + 1] : "";
}

bool Tokens::holds_directive(TokenRange range) const {
  const auto found = std::ranges::lower_bound(directives_, range.first, {}, &TokenRange::first);
  return found != directives_.end() && found->first <= range.last;
}

std::uint32_t Tokens::line_after(TokenRange directive) const {
  std::size_t at = span(directive.last).end;
  while (at < text_.size() && text_[at] != '\n')
    at += std::max<std::size_t>(blank_length(text_.substr(at)), 1);
  return static_cast<std::uint32_t>(std::min(at + 1, text_.size()));
}

std::optional<Include> include_in(const Tokens& tokens, TokenRange directive) {
  if (directive.last < directive.first + 2 || tokens.directive_name(directive) != "include")
    return std::nullopt;
  const std::string_view rest =
      tokens.span(TokenRange{directive.first + 2, directive.last}).in(tokens.text());
  if (rest.size() <= 2 || (rest.front() != '"' && rest.front() != '<')) return std::nullopt;
  return Include{std::string(rest.substr(1, rest.size() - 2)), rest.front() == '"'};
}

std::optional<std::string> on_one_line(std::string_view code) {
  // After another token, a leading `#` is the stringifying operator that it was in its macro.
  const std::string continued = ";" + std::string(code);
  const Tokens tokens(continued);
  if (!tokens.directives().empty()) return std::nullopt;
  std::string line;
  for (TokenIndex index = 1; index < tokens.size(); ++index) {
    if (index > 1 && tokens.span(index - 1).end != tokens.span(index).begin) line += ' ';
    line += tokens[index];
  }
  if (line.find('\n') != std::string::npos) return std::nullopt;
  return line;
}

bool would_fuse(char left, char right) {
  if (is_word_letter(left)) return is_word_letter(right) || right == '"' || right == '\'';
  if (left == '"') return is_word_letter(right);
  const std::string pair{left, right};
  return pair == "/*" || pair == "//" || punctuator_length(pair) == 2;
}

} // namespace cmutate
