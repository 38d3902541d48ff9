#include "engine/writer/text/fixtures.hpp"

namespace cmutate::writer {
namespace {

/// For `void Name(T expected) { ... EXPECT_EQ(expected, actual); ... }`, whose name is here.
void read_helper(const Tokens& tokens, TokenIndex name, Fixture& fixture) {
  const TokenIndex close = tokens.partner(name + 1);
  if (close == no_token || tokens[close + 1] != "{" || tokens.partner(close + 1) == no_token ||
      tokens.pieces(name + 1, ",").size() != 1)
    return;
  for (TokenIndex check = close + 2; check < tokens.partner(close + 1); check = tokens.after(check)) {
    if (!tokens[check].ends_with("EQ") || tokens[check + 1] != "(") continue;
    const std::vector<TokenRange> compared = tokens.pieces(check + 1, ",");
    for (std::size_t side = 0; compared.size() == 2 && side < 2; ++side)
      if (compared[side].first == compared[side].last && tokens[compared[side].first] == tokens[close - 1] &&
          compared[1 - side].is_valid())
        fixture.checks.emplace(tokens.span(compared[1 - side]).in(tokens.text()), tokens[name]);
  }
}

} // namespace

Fixture fixture_in(const Tokens& tokens, std::string_view name) {
  TokenIndex open = 1;
  while (open < tokens.size() && (tokens[open] != name || !tokens.is(open - 1, {"class", "struct"}))) ++open;
  bool is_open = tokens[open - 1] == "struct";
  while (open < tokens.size() && !tokens.is(open, {"{", ";"})) ++open;
  Fixture fixture;
  if (tokens[open] != "{" || tokens.partner(open) == no_token) return fixture;
  for (TokenIndex at = open + 1; at < tokens.partner(open); at = tokens.after(at)) {
    // Its objects are no longer what their constructors have made.
    if (tokens.is(at, {"SetUp", name})) return {};
    if (tokens.is(at, {"public", "protected", "private"})) is_open = tokens[at] != "private";
    if (!is_open || !tokens.is_word(at) || !tokens.is_word(at - 1)) continue;
    if (tokens[at + 1] == ";") fixture.objects.emplace(tokens[at - 1], tokens[at]);
    if (tokens[at + 1] == "(") read_helper(tokens, at, fixture);
  }
  return fixture;
}

} // namespace cmutate::writer
