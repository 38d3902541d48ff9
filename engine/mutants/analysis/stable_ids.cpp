#include "engine/mutants/analysis/merge.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::string joined_tokens(const Tokens& tokens, TokenRange range) {
  std::string text;
  for (TokenIndex index = range.first; range.is_valid() && index <= range.last; ++index)
    text.append(tokens[index]).append(" ");
  std::erase(text, '\r');
  return text;
}

std::string without_layout(std::string_view code) {
  const Tokens tokens(code);
  return joined_tokens(tokens, {0, tokens.size() - 1});
}

struct OwnedLine {
  TokenIndex first = no_token;
  /// A digest of the line's tokens, and of the number of identical lines before it in its owner.
  std::string digest;
};

std::vector<OwnedLine> lines_of(Span owner, const Tokens& tokens, const LineIndex& index) {
  std::vector<OwnedLine> lines;
  std::map<std::string, int> repeats;
  const TokenIndex end = tokens.from(owner.end);
  for (TokenIndex first = tokens.from(owner.begin); first < end;) {
    const std::uint32_t line = index.position(tokens.span(first).begin).line;
    const TokenIndex next =
        line < index.line_count() ? std::min(end, tokens.from(index.line_start(line + 1))) : end;
    const std::string text = joined_tokens(tokens, {first, next - 1});
    lines.push_back({first, digest_of(text + std::to_string(repeats[text]++))});
    first = next;
  }
  return lines;
}

} // namespace

void assign_ids(std::vector<Site>& sites, std::string_view file_name, const Tokens& tokens) {
  constexpr std::size_t id_length = 16;
  const LineIndex index(tokens.text());
  std::map<Span, std::vector<OwnedLine>> lines_by_owner;
  std::map<std::string, int> repeats;
  for (Site& site : sites) {
    const Mutant& mutant = site.mutant;
    const Span owner = site.owner_span.contains(mutant.span) ? site.owner_span : mutant.span;
    const auto [entry, is_new] = lines_by_owner.try_emplace(owner);
    if (is_new) entry->second = lines_of(owner, tokens, index);
    const TokenIndex first = tokens.from(mutant.span.begin);
    const auto after = std::ranges::upper_bound(entry->second, first, {}, &OwnedLine::first);

    Key key("mutant/1");
    key.add("file", file_name).add("owner", site.owner);
    if (after != entry->second.begin())
      key.add("line", std::prev(after)->digest).add("token", std::to_string(first - std::prev(after)->first));
    key.add("before", joined_tokens(tokens, tokens.within(mutant.span)))
        .add("after", without_layout(mutant.replacement));
    // Owners can share a signature: templates that differ in a constraint, or the branches of an `#if`.
    key.add("repeat", std::to_string(repeats[key.finish()]++));
    site.mutant.id = key.finish().substr(0, id_length);
  }
}

} // namespace cmutate
