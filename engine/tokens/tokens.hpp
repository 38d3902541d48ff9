#pragma once

#include "engine/model/mutant.hpp"

#include <limits>

namespace cmutate {

using TokenIndex = std::uint32_t;
inline constexpr TokenIndex no_token = std::numeric_limits<TokenIndex>::max();

/// Both ends are included.
struct TokenRange {
  TokenIndex first = no_token;
  TokenIndex last = no_token;

  bool is_valid() const { return last != no_token && first <= last; }
  bool contains(TokenIndex token) const { return first <= token && token <= last; }
  auto operator<=>(const TokenRange&) const = default;
};

/// A text's preprocessing tokens, from all `#if` branches. libclang lexes only what it has parsed, and files
/// are also needed before and after parsing. The text must outlive this object.
class Tokens {
public:
  explicit Tokens(std::string_view text);

  std::string_view text() const { return text_; }
  TokenIndex size() const { return static_cast<TokenIndex>(tokens_.size()); }
  /// Empty beyond either end.
  std::string_view operator[](TokenIndex index) const;
  bool is(TokenIndex index, std::initializer_list<std::string_view> spellings) const;
  bool is_word(TokenIndex index) const;
  bool is_string(TokenIndex index) const;

  Span span(TokenIndex index) const { return tokens_.at(index).span; }
  Span span(TokenRange range) const { return {span(range.first).begin, span(range.last).end}; }
  /// The first token that begins at or after the offset.
  TokenIndex from(std::uint32_t offset) const;
  TokenRange within(Span span) const;

  /// The other bracket of a pair.
  TokenIndex partner(TokenIndex index) const { return index < size() ? tokens_[index].partner : no_token; }
  /// The innermost opening bracket around the token; for a bracket, around its pair.
  TokenIndex enclosing(TokenIndex index) const {
    return index < size() ? tokens_[index].enclosing : no_token;
  }
  /// The next token that is not inside a bracket opened by this one.
  TokenIndex after(TokenIndex index) const;
  /// Splits the tokens between a pair of brackets at `separator`. An empty piece is a range that is not
  /// valid.
  std::vector<TokenRange> pieces(TokenIndex opening, std::string_view separator) const;

  /// The directives, each from its `#` to the end of its line.
  const std::vector<TokenRange>& directives() const { return directives_; }
  /// Not valid for a token outside any directive.
  TokenRange directive_around(TokenIndex index) const;
  /// The word after the `#`, such as "include"; empty for a lone `#`.
  std::string_view directive_name(TokenRange directive) const;
  /// Whether a directive begins within the range.
  bool holds_directive(TokenRange range) const;
  /// Where the line after a directive begins.
  std::uint32_t line_after(TokenRange directive) const;

  /// The comments, in order. A `//` comment ends before its line break.
  const std::vector<Span>& comments() const { return comments_; }

private:
  struct Token {
    Span span;
    TokenIndex enclosing = no_token;
    TokenIndex partner = no_token;
  };

  void pair_brackets();
  TokenIndex pair_bracket(TokenIndex index, TokenIndex open);

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<TokenRange> directives_;
  std::vector<Span> comments_;
};

struct Include {
  std::string name;
  bool is_quoted = false;
};

/// Empty unless the directive is an `#include` that spells out its file.
std::optional<Include> include_in(const Tokens& tokens, TokenRange directive);

/// The same code without comments or line breaks. Empty if the line breaks are needed, for a directive or a
/// raw string.
std::optional<std::string> on_one_line(std::string_view code);

/// Whether the character can be part of an identifier.
bool is_word_letter(char letter);

/// Whether these two characters would be read as part of one token, or open a comment.
bool would_fuse(char left, char right);

} // namespace cmutate
