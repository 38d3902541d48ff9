#include "engine/mutants/analysis/declarations.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// What the tokens of a declaration show, outside its brackets.
struct DeclarationShape {
  TokenRange range;
  /// The `(` of a function's parameters.
  TokenIndex parameters = no_token;
  /// The `{` of a function's body, and that of a namespace or class.
  TokenIndex body = no_token;
  TokenIndex scope = no_token;
  bool is_class = false;
  bool is_namespace = false;
  bool has_initializer = false;
};

bool opens_parameters(const Tokens& tokens, TokenIndex token) {
  return tokens[token] == "(" && !tokens.is(token - 1, {"__attribute__", "alignas", "_Alignas", "decltype",
                                                        "typeof", "__typeof__", "requires", "explicit"});
}

/// The `>` of a template's parameters, whose words and defaults say nothing of the declaration.
TokenIndex end_of_template_head(const Tokens& tokens, TokenIndex opening) {
  int depth = 0;
  TokenIndex at = opening;
  for (; at < tokens.size() && !tokens.is(at, {";", "}"}); at = tokens.after(at)) {
    if (tokens.is(at, {"<", ">", ">>"}))
      depth += tokens[at] == "<" ? 1 : -static_cast<int>(tokens[at].size());
    if (depth <= 0) return at;
  }
  return opening;
}

/// Returns true if the brace's pair ends the declaration.
bool read_brace(DeclarationShape& shape, const Tokens& tokens, TokenIndex brace) {
  if (shape.has_initializer) return false;
  if (shape.is_namespace || tokens.is_string(brace - 1) || tokens[brace - 1] == "export") {
    shape.scope = brace;
    return true;
  }
  // The body of an old-style definition follows the `;` of its last parameter.
  if (shape.parameters != no_token || brace == shape.range.first) {
    if (tokens.is(tokens.after(brace), {",", "{"})) return false; // it initialises a member
    shape.body = brace;
    return true;
  }
  if (shape.is_class) shape.scope = brace;
  return false;
}

DeclarationShape shape_from(const Tokens& tokens, TokenIndex first, TokenIndex end) {
  DeclarationShape shape{.range = {first, end - 1}};
  bool is_operator = false;
  for (TokenIndex at = first; at < end; at = tokens.after(at)) {
    if (tokens.directive_around(at).is_valid()) continue;
    if (tokens[at] == "template" && tokens[at + 1] == "<") at = end_of_template_head(tokens, at + 1);
    is_operator |= tokens[at] == "operator";
    shape.is_namespace |= tokens[at] == "namespace";
    shape.is_class |= tokens.is(at, {"class", "struct", "union"});
    shape.has_initializer |= tokens[at] == "=" && !is_operator;
    if (shape.parameters == no_token && !shape.has_initializer && opens_parameters(tokens, at))
      shape.parameters = at;
    if (tokens[at] == ";" || (tokens[at] == "{" && read_brace(shape, tokens, at))) {
      shape.range.last = tokens.after(at) - 1;
      break;
    }
  }
  return shape;
}

std::string function_named_before(const Tokens& tokens, const DeclarationShape& shape) {
  if (shape.parameters == no_token || shape.parameters == shape.range.first) return {};
  const TokenIndex last = shape.parameters - 1;
  TokenIndex first = tokens.is(last - 1, {"operator", "~"}) ? last - 1 : last;
  while (first >= shape.range.first + 2 && tokens[first - 1] == "::" && tokens.is_word(first - 2)) first -= 2;
  return std::string(tokens.span(TokenRange{first, last}).in(tokens.text()));
}

/// The declaration around a token, among those from `first` to `end`.
std::optional<DeclarationShape> shape_around(const Tokens& tokens, TokenIndex token, TokenIndex first,
                                             TokenIndex end) {
  while (first <= token && first < end) {
    if (tokens.directive_around(first).is_valid() ||
        tokens.is(first, {"public", "protected", "private", ":"})) {
      ++first;
      continue;
    }
    const DeclarationShape shape = shape_from(tokens, first, end);
    if (token <= shape.range.last) return shape;
    first = shape.range.last + 1;
  }
  return std::nullopt;
}

} // namespace

std::optional<DeclarationText> declaration_around(const Tokens& tokens, std::uint32_t offset) {
  if (tokens.size() == 0) return std::nullopt;
  // A missing token is reported just behind the one before it.
  TokenIndex token = tokens.from(offset);
  if (token > 0 && (token >= tokens.size() || tokens.span(token).begin > offset)) --token;
  std::optional<DeclarationShape> shape = shape_around(tokens, token, 0, tokens.size());
  while (shape && shape->scope < token && tokens.partner(shape->scope) != no_token) {
    std::optional<DeclarationShape> inner =
        shape_around(tokens, token, shape->scope + 1, tokens.partner(shape->scope));
    if (shape->is_class && (!inner || (inner->parameters == no_token && inner->scope == no_token))) break;
    shape = inner;
  }
  if (!shape) return std::nullopt;
  DeclarationText declaration{.whole = tokens.span(shape->range)};
  if (shape->body == no_token || tokens.partner(shape->body) == no_token) return declaration;
  declaration.body = {tokens.span(shape->body).end, tokens.span(tokens.partner(shape->body)).begin};
  declaration.function = function_named_before(tokens, *shape);
  return declaration;
}

} // namespace cmutate
