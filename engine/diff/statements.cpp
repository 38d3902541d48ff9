#include "engine/diff/statements.hpp"

#include <algorithm>

namespace cmutate {
namespace {

bool ends_statement(const Tokens& tokens, TokenIndex first, TokenIndex index) {
  if (tokens.is(index, {"{", "}", "else", "do"}) || tokens.is(index + 1, {"{", "}"})) return true;
  if (tokens[index] == ";") return tokens[tokens.enclosing(index)] != "(";
  if (tokens[index] == ":") return tokens.is(first, {"case", "default", "public", "protected", "private"});
  return tokens[index] == ")" && tokens.partner(index) != no_token &&
         tokens.is(tokens.partner(index) - 1, {"if", "constexpr", "for", "while", "switch"});
}

std::vector<TokenRange> split_statements(const Tokens& tokens) {
  std::vector<TokenRange> ranges;
  for (TokenIndex first = 0; first < tokens.size(); first = ranges.back().last + 1) {
    TokenRange range = tokens.directive_around(first);
    if (!range.is_valid()) {
      range = {first, first};
      while (range.last + 1 < tokens.size() && !ends_statement(tokens, first, range.last) &&
             !tokens.directive_around(range.last + 1).is_valid())
        ++range.last;
    }
    ranges.push_back(range);
  }
  return ranges;
}

/// Empty unless the statement is the head of a function's definition.
std::string_view defined_function(const Tokens& tokens, TokenRange head) {
  if (tokens[head.last + 1] != "{" || tokens.partner(head.last + 1) == no_token || tokens[head.first] == "#")
    return {};
  std::string_view name;
  for (TokenIndex index = head.first + 1; index <= head.last; index = tokens.after(index)) {
    if (tokens[index] != "(") continue;
    name = tokens[index - 1];
    // An attribute or a macro may come first, as in `API(int) size()`.
    if (!name.starts_with("__") &&
        std::ranges::any_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
      break;
  }
  return name;
}

bool ends_clause(const Tokens& tokens, TokenIndex index) {
  return tokens.is(index, {"&&", "||", "and", "or", "?", ":", ",", ";", "=", "return", "case"});
}

/// `#define F (x)` and `#define F(x)` have the same tokens.
bool has_parameters(const Tokens& tokens, TokenRange directive) {
  const TokenIndex name = directive.first + 2;
  return tokens.directive_name(directive) == "define" && name < directive.last &&
         tokens.span(name).end == tokens.span(name + 1).begin;
}

} // namespace

void StatementList::add_file(std::string_view name, std::string_view text) {
  const auto file_index = static_cast<std::uint32_t>(files.size());
  File& file = files.emplace_back(File{name, Tokens(text)});
  const Tokens& tokens = file.tokens;
  const auto outside_functions = static_cast<std::uint32_t>(functions.size());
  functions.emplace_back();
  std::uint32_t function = outside_functions;
  TokenIndex function_end = 0;
  for (const TokenRange range : split_statements(tokens)) {
    if (range.first > function_end) function = outside_functions;
    const bool is_in_body = function != outside_functions;
    if (const std::string_view defined = is_in_body ? "" : defined_function(tokens, range);
        !defined.empty()) {
      function = static_cast<std::uint32_t>(functions.size());
      function_end = tokens.partner(range.last + 1);
      functions.push_back({defined});
    }
    CodeStatement statement{
        .file = file_index, .function = function, .tokens = range, .is_in_body = is_in_body};
    for (TokenIndex index = range.first; index <= range.last; ++index) {
      const std::size_t hash = std::hash<std::string_view>()(tokens[index]);
      statement.text = combined_hash(statement.text, hash);
      statement.shape = combined_hash(statement.shape, is_name(tokens, index) ? 1 : hash);
      file.statement_of.push_back(static_cast<std::uint32_t>(statements.size()));
    }
    functions[function].shape = combined_hash(functions[function].shape, statement.shape);
    statements.push_back(statement);
  }
}

std::size_t combined_hash(std::size_t first, std::size_t second) {
  constexpr std::size_t odd_multiplier = 0x9E3779B97F4A7C15;
  return ((first ^ (first >> 29U)) * odd_multiplier) + second + 1;
}

bool is_name(const Tokens& tokens, TokenIndex index) {
  return tokens.is_word(index) &&
         !tokens.is(index,
                    {"if",    "else",  "for",      "while", "do",     "switch", "case",   "default",
                     "break", "goto",  "continue", "throw", "return", "new",    "delete", "sizeof",
                     "true",  "false", "nullptr",  "NULL",  "and",    "or",     "not",    "co_return"});
}

TokenRange clause_around(const Tokens& tokens, TokenRange range, TokenRange statement) {
  while (range.first > statement.first && !ends_clause(tokens, range.first - 1) &&
         !tokens.is(range.first - 1, {"(", "[", "{"}))
    range.first = std::max(statement.first, std::min(range.first - 1, tokens.partner(range.first - 1)));
  while (range.last < statement.last && !ends_clause(tokens, range.last + 1) &&
         !tokens.is(range.last + 1, {")", "]", "}"}))
    range.last = std::min(statement.last, tokens.after(range.last + 1) - 1);
  return range;
}

bool is_same_code(std::string_view first, std::string_view second) {
  const Tokens one(first);
  const Tokens other(second);
  if (one.size() != other.size() || one.directives() != other.directives()) return false;
  for (TokenIndex index = 0; index < one.size(); ++index)
    if (one[index] != other[index]) return false;
  return std::ranges::all_of(one.directives(), [&](TokenRange directive) {
    return has_parameters(one, directive) == has_parameters(other, directive);
  });
}

} // namespace cmutate
