#include "engine/select/lexical/lexemes.hpp"

#include "engine/tokens/tokens.hpp"

namespace cmutate {

std::vector<Lexeme> lex(std::string_view text) {
  const Tokens tokens(text);
  std::vector<Lexeme> lexemes;
  lexemes.reserve(tokens.size());
  for (TokenIndex index = 0; index < tokens.size(); ++index) {
    const Span span = tokens.span(index);
    const bool in_directive = tokens.directive_around(index).is_valid();
    if (!tokens.is_string(index)) {
      lexemes.push_back(
          {tokens.is_word(index) ? LexemeKind::identifier : LexemeKind::other, span, in_directive});
      continue;
    }
    const std::uint32_t end = span.begin + static_cast<std::uint32_t>(tokens[index].rfind('"')) + 1;
    lexemes.push_back({LexemeKind::string, {span.begin, end}, in_directive});
    if (end < span.end) lexemes.push_back({LexemeKind::identifier, {end, span.end}, in_directive});
  }
  return lexemes;
}

} // namespace cmutate
