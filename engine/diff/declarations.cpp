#include "engine/diff/declarations.hpp"

namespace cmutate {
namespace {

/// Whether one of these keywords opens the definition that the brace belongs to.
bool is_brace_of(const Tokens& tokens, TokenIndex brace, std::initializer_list<std::string_view> keywords) {
  if (tokens[brace] != "{") return false;
  for (TokenIndex index = brace - 1; tokens.is_word(index) || tokens.is(index, {":", "::"}); --index)
    if (tokens.is(index, keywords)) return true;
  return false;
}

/// The `<` that a `>` or `>>` closes, if the statement has one.
TokenIndex start_of_arguments(const Tokens& tokens, TokenIndex first, TokenIndex closing) {
  int depth = 0;
  for (TokenIndex index = closing; index != no_token && index >= first; --index) {
    if (tokens.is(index, {">", ">>"})) depth += static_cast<int>(tokens[index].size());
    if (tokens[index] == "<" && --depth == 0) return index;
    if (tokens.is(index, {";", "||", "(", "="})) break;
    if (tokens[index] == ")") index = std::min(index, tokens.partner(index));
  }
  return no_token;
}

/// Where the type begins that ends at `last`; `no_token` if what ends there is no type.
TokenIndex start_of_type(const Tokens& tokens, TokenIndex first, TokenIndex last) {
  TokenIndex start = no_token;
  for (TokenIndex index = last; index != no_token && index >= first; --index) {
    if (tokens.is(index, {">", ">>", ")"})) {
      index = tokens[index] == ")" ? tokens.partner(index) : start_of_arguments(tokens, first, index);
      if (index == no_token || !is_name(tokens, index - 1)) return no_token;
    } else if (is_name(tokens, index)) {
      start = index;
    } else if (!tokens.is(index, {"*", "&", "&&", "::", "..."})) {
      break;
    }
  }
  return start;
}

/// In a body, `(a * b)` is a product unless the parentheses are those of a loop, a handler or a lambda.
bool can_start_declaration(const Tokens& tokens, const CodeStatement& statement, TokenIndex start) {
  if (start == statement.tokens.first) return true;
  if (!statement.is_in_body) return tokens.is(start - 1, {"(", ",", "<", "]"}) || tokens.is_string(start - 1);
  const TokenIndex bracket = tokens.enclosing(start);
  return tokens[bracket] == "(" &&
         (tokens[bracket - 1] == "]" || (start - 1 == bracket && tokens.is(bracket - 1, {"for", "catch"})));
}

/// For a name after a comma or an opening bracket: an enumerator, a structured binding or a later declarator.
bool is_declared_in_list(const Tokens& tokens, const CodeStatement& statement, TokenIndex index) {
  const TokenIndex bracket = tokens.enclosing(index);
  if (tokens[bracket] == "[") return tokens.is(bracket - 1, {"auto", "&", "&&"});
  const TokenIndex first = statement.tokens.first;
  return is_brace_of(tokens, bracket, {"enum"}) ||
         (bracket == tokens.enclosing(first) && tokens[statement.tokens.last] == ";" &&
          is_name(tokens, first) && (is_name(tokens, first + 1) || tokens.is(first + 1, {"*", "::"})));
}

} // namespace

bool is_declared_at(const Tokens& tokens, const CodeStatement& statement, TokenIndex index) {
  if (tokens[index - 1] == "define") return true;
  if (!tokens.is(index + 1, {"(", ")", "[", "]", "{", "}", "=", ";", ",", ":", ">"})) return false;
  TokenIndex before = index - 1;
  while (tokens[before] == "::") before -= 2;
  if (is_name(tokens, before)) return true;
  if (tokens.is(before, {",", "{", "["})) return is_declared_in_list(tokens, statement, index);
  if (tokens[before] == "}")
    return is_brace_of(tokens, tokens.partner(before), {"struct", "union", "enum", "class"});
  const TokenIndex start = start_of_type(tokens, statement.tokens.first, before);
  return start != no_token && can_start_declaration(tokens, statement, start);
}

} // namespace cmutate
