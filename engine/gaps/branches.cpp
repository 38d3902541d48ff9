#include "engine/gaps/branches.hpp"

#include <algorithm>
#include <map>

namespace cmutate {
namespace {

/// Goes backwards, so that the end of each inner or later statement is known without recursion.
class BranchFinder {
public:
  explicit BranchFinder(const Tokens& tokens) : tokens_(tokens), ends_(tokens.size(), no_token) {
    for (TokenIndex token = tokens.size(); token-- > 0;) ends_[token] = read_statement(token);
    std::ranges::sort(branches_, {},
                      [](const Branch& each) { return std::pair(each.begin, ~each.body.end); });
  }

  std::vector<Branch> take() { return std::move(branches_); }

private:
  /// The last token of the statement that begins or goes on at `token`. `no_token` if it has no end.
  TokenIndex end_from(TokenIndex token) const { return token < ends_.size() ? ends_[token] : no_token; }
  TokenIndex end_after(TokenIndex token) const { return token == no_token ? no_token : end_from(token + 1); }

  Span inside(TokenIndex opening) const {
    const TokenRange range{opening + 1, tokens_.partner(opening) - 1};
    return tokens_.partner(opening) != no_token && range.is_valid() ? tokens_.span(range) : Span();
  }

  void add(Branch branch, TokenIndex before, TokenIndex last) {
    if (before == no_token || !TokenRange{before + 1, last}.is_valid()) return;
    branch.body = tokens_.span({before + 1, last});
    if (branch.begin == 0) branch.begin = branch.body.begin;
    branches_.push_back(branch);
  }

  /// The token before the next label of a block, or before its closing brace.
  TokenIndex end_of_rest(TokenIndex token) const {
    const TokenIndex block = tokens_.enclosing(token);
    if (tokens_[block] != "{" || tokens_.partner(block) == no_token) return no_token;
    const auto label = next_labels_.find(block);
    return (label == next_labels_.end() ? tokens_.partner(block) : label->second) - 1;
  }

  bool leaves(TokenIndex first, TokenIndex last) const {
    const auto is_jump = [&](TokenIndex token) {
      return tokens_.is(token, {"return", "throw", "goto", "break", "continue"});
    };
    if (tokens_[first] != "{") return is_jump(first);
    for (TokenIndex token = first + 1; token < last; token = std::max(token, end_from(token)) + 1) {
      if (is_jump(token)) return true;
      if (end_from(token) == no_token) break;
    }
    return false;
  }

  TokenIndex read_if(TokenIndex keyword) {
    const TokenIndex opening = keyword + (tokens_[keyword + 1] == "constexpr" ? 2 : 1);
    const TokenIndex closing = tokens_.partner(opening);
    const TokenIndex last = end_after(closing);
    if (tokens_[opening] != "(" || last == no_token) return no_token;
    add({Branch::Kind::if_true, inside(opening)}, closing, last);
    if (tokens_[last + 1] == "else") {
      add({Branch::Kind::if_false, inside(opening)}, last + 1, end_after(last + 1));
      return end_after(last + 1);
    }
    if (tokens_.is(keyword - 1, {";", "{", "}", ":"}) && leaves(closing + 1, last))
      add({Branch::Kind::if_false, inside(opening)}, last, end_of_rest(keyword));
    return last;
  }

  TokenIndex read_headed(TokenIndex keyword) {
    const TokenIndex closing = tokens_.partner(keyword + 1);
    const TokenIndex last = end_after(closing);
    Branch branch{tokens_[keyword] == "catch" ? Branch::Kind::handler : Branch::Kind::if_true,
                  inside(keyword + 1)};
    branch.is_loop = tokens_.is(keyword, {"while", "for"});
    if (tokens_[keyword] == "for" && closing != no_token) {
      const std::vector<TokenRange> parts = tokens_.pieces(keyword + 1, ";");
      branch.condition = parts.size() == 3 && parts[1].is_valid() ? tokens_.span(parts[1]) : Span();
      branch.begin = branch.condition.end;
    }
    if (tokens_[keyword] != "switch" && branch.condition.size() > 0) add(branch, closing, last);
    return last;
  }

  void read_label(TokenIndex keyword) {
    constexpr TokenIndex longest_label = 40;
    const TokenIndex block = tokens_.enclosing(keyword);
    TokenIndex colon = keyword + 1;
    while (colon < keyword + longest_label && tokens_[colon] != ":") ++colon;
    if (tokens_[colon] != ":" || block == no_token || tokens_[block - 1] != ")") return;
    const Span value = colon > keyword + 1 ? tokens_.span({keyword + 1, colon - 1}) : Span();
    add({.kind = Branch::Kind::case_label, .condition = value, .subject = inside(tokens_.partner(block - 1))},
        colon, end_of_rest(keyword));
    next_labels_[block] = keyword;
  }

  TokenIndex read_statement(TokenIndex token) {
    if (const TokenRange directive = tokens_.directive_around(token); directive.first == token)
      return end_after(directive.last);
    if (tokens_[token - 1] == "#") return no_token;
    if (tokens_[token] == "if") return read_if(token);
    if (tokens_.is(token, {"while", "for", "switch", "catch"}) && tokens_[token + 1] == "(")
      return read_headed(token);
    if (tokens_[token] == "case" || (tokens_[token] == "default" && tokens_[token + 1] == ":"))
      read_label(token);
    if (tokens_[token] == "do") return end_after(end_after(token));
    if (tokens_[token] == ";") return token;
    if (tokens_.is(token, {"}", ")", "]"})) return token - 1;
    if (!tokens_.is(token, {"{", "(", "["})) return end_after(token);
    const TokenIndex closing = tokens_.partner(token);
    return tokens_[token] == "{" && !tokens_.is(closing + 1, {";", ",", "."}) ? closing : end_after(closing);
  }

  const Tokens& tokens_;
  std::vector<TokenIndex> ends_;
  /// By the opening brace of a `switch`, the last label that was read.
  std::map<TokenIndex, TokenIndex> next_labels_;
  std::vector<Branch> branches_;
};

} // namespace

std::vector<Branch> find_branches(const Tokens& tokens) {
  return BranchFinder(tokens).take();
}

const Branch* branch_decided_by(const std::vector<Branch>& branches, Span code) {
  const auto decides = [&](const Branch& branch) {
    return branch.kind == Branch::Kind::if_true &&
           Span{branch.condition.begin, branch.body.begin}.contains(code);
  };
  // The branch of a `for` begins before its step, and any other after the code.
  const auto next = std::ranges::lower_bound(branches, code.end, {}, &Branch::begin);
  if (next != branches.end() && decides(*next)) return &*next;
  return next != branches.begin() && decides(*std::prev(next)) ? &*std::prev(next) : nullptr;
}

} // namespace cmutate
