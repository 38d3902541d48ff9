#include "engine/mutants/exemptions/ignore_patterns.hpp"

#include "engine/support/error.hpp"
#include "engine/tokens/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace cmutate {
namespace {

/// `std::regex` recurses once for each character, so longer texts could overflow the stack.
constexpr std::size_t longest_searched = 2000;

/// A statement that is a macro's argument counts as part of the macro's use.
Span with_enclosing_calls(Span statement, const Tokens& tokens) {
  for (TokenIndex opening = tokens.enclosing(tokens.from(statement.begin));
       tokens[opening] == "(" && tokens.partner(opening) != no_token && !tokens.is(opening - 1, {"for"});
       opening = tokens.enclosing(opening))
    if (tokens.is_word(opening - 1))
      statement = tokens.span(TokenRange{opening - 1, tokens.partner(opening)});
  return statement;
}

} // namespace

struct IgnorePatterns::Compiled {
  std::string text;
  std::regex expression;
};

IgnorePatterns::IgnorePatterns(const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    if (pattern.size() > longest_searched)
      throw Error(fmt::format("It is longer than {} characters.", longest_searched));
    try {
      patterns_.push_back({pattern, std::regex(pattern)});
    } catch (const std::regex_error& error) {
      throw Error(error.what());
    }
  }
}

IgnorePatterns::~IgnorePatterns() = default;

void IgnorePatterns::apply_to(SourceFile& file) const {
  if (patterns_.empty()) return;
  const Tokens tokens(file.text);
  for (Mutant& mutant : file.mutants) {
    // A whole block is not ignored for one statement in it.
    if (mutant.exemption || file.text[mutant.statement.begin] == '{') continue;
    std::string statement(
        with_enclosing_calls(mutant.statement, tokens).in(file.text).substr(0, longest_searched));
    std::erase(statement, '\r');
    const auto found = std::ranges::find_if(
        patterns_, [&](const Compiled& each) { return std::regex_search(statement, each.expression); });
    if (found != patterns_.end())
      mutant.exemption = {Verdict::ignored,
                          fmt::format("its statement matches '{}' of ignore_patterns", found->text)};
  }
}

} // namespace cmutate
