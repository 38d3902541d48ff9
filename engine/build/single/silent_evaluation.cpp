#include "engine/build/single/silent_evaluation.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// Adds the functions that are called within the angle brackets which open at this token.
void add_calls_in_brackets(const Tokens& tokens, TokenIndex token, Names& names) {
  for (int depth = 0; token < tokens.size() && !tokens.is(token, {";", "{"}); ++token) {
    if (tokens.is_word(token) && tokens.is(token + 1, {"(", "<"})) names.emplace(tokens[token]);
    if (tokens.is(token, {"<"}) && tokens.is_word(token - 1)) ++depth;
    if (tokens.is(token, {">", ">>"}) && tokens[tokens.enclosing(token)] != "(")
      depth -= static_cast<int>(tokens[token].size());
    if (depth <= 0) return;
  }
}

bool asks_if_evaluated(std::string_view body) {
  return contains(body, "is_constant_evaluated") || contains(body, "IS_CONSTANT_EVALUATED") ||
         contains(body, "consteval") || contains(body, "__builtin_constant_p");
}

} // namespace

SilentEvaluation::SilentEvaluation(std::span<const AnalysedFile> files) {
  std::vector<const SourceFile*> sources;
  for (const AnalysedFile& file : files)
    if (std::ranges::any_of(file.bodies, &Body::may_be_constant)) sources.push_back(&file.source);
  if (sources.empty()) return;
  for (const AnalysedFile& file : files) {
    const Tokens tokens(file.source.text);
    for (TokenIndex token = 0; token < tokens.size(); ++token)
      if (tokens[token + 1] == "<" && (contains(tokens[token], "enable_if") || tokens[token] == "void_t"))
        add_calls_in_brackets(tokens, token + 1, names_);
    for (const Function& function : file.source.functions)
      if (asks_if_evaluated(function.body.in(file.source.text))) names_.emplace(short_name(function));
  }
  add_names_of_callees(sources, names_);
}

} // namespace cmutate
