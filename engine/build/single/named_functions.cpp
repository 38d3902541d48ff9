#include "engine/build/single/named_functions.hpp"

#include <map>

namespace cmutate {

std::string_view short_name(const Function& function) {
  const std::size_t scope = function.name.rfind("::");
  return std::string_view(function.name).substr(scope == std::string::npos ? 0 : scope + 2);
}

void add_used_names(const Tokens& tokens, std::span<const Function> skipped, Names& names) {
  for (TokenIndex token = 0; token < tokens.size(); ++token) {
    const Span span = tokens.span(token);
    while (!skipped.empty() && skipped.front().body.end <= span.begin) skipped = skipped.subspan(1);
    if (!tokens.is_word(token) || (!skipped.empty() && skipped.front().body.contains(span))) continue;
    TokenIndex brace = tokens.enclosing(token);
    while (brace != no_token && tokens[brace] != "{") brace = tokens.enclosing(brace);
    const bool is_in_code = brace != no_token && tokens[brace - 1] != R"("C")";
    if (is_in_code || tokens[token + 1] != "(" || tokens.directive_around(token).is_valid())
      names.emplace(tokens[token]);
  }
}

void add_names_of_callees(std::span<const SourceFile* const> files, Names& names) {
  std::multimap<std::string_view, std::string_view> bodies;
  for (const SourceFile* file : files)
    for (const Function& function : file->functions)
      bodies.emplace(short_name(function), function.body.in(file->text));
  for (std::vector<std::string_view> open(names.begin(), names.end()); !open.empty();) {
    const auto [first, last] = bodies.equal_range(open.back());
    open.pop_back();
    for (auto body = first; body != last; ++body) {
      const Tokens tokens(body->second);
      for (TokenIndex token = 0; token < tokens.size(); ++token)
        if (tokens.is_word(token) && names.emplace(tokens[token]).second) open.push_back(tokens[token]);
    }
  }
}

} // namespace cmutate
