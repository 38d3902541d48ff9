#include "engine/mutants/analysis/parsed_tree.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// libclang gives the start of a node in a macro's body, but never its end. So this class matches the tree
/// with the body's tokens from the top down. Where they differ, as at a parameter or another macro, the node
/// gets a span but `is_written` stays false.
class BodyMatcher {
public:
  explicit BodyMatcher(const MacroDefinition& macro) : macro_(macro), tokens_(macro.file->tokens()) {}

  std::vector<ParsedNode*> match(ParsedNode& anchor, TokenIndex first) {
    if (anchor.is_statement())
      statement(anchor, first);
    else if (anchor.kind == NodeKind::parentheses && begins_at(anchor, first))
      expression(anchor, {first, tokens_.partner(first)}, true);
    else
      expression(anchor, macro_.body, false);
    return std::move(placed_);
  }

private:
  bool begins_at(const ParsedNode& node, TokenIndex token) const {
    return node.spelled.file == macro_.file && node.spelled.token() == token;
  }

  bool place(ParsedNode& node, TokenRange range) {
    if (!range.is_valid() || !macro_.body.contains(range.first) || !macro_.body.contains(range.last))
      return false;
    set_span(node, *macro_.file, range);
    node.leading_macro = {};
    placed_.push_back(&node);
    return true;
  }

  /// The `;` that ends the statement, or the token after the body.
  TokenIndex statement_end(TokenIndex index) const {
    while (index <= macro_.body.last && !tokens_.is(index, {";", "}"})) index = tokens_.after(index);
    return index;
  }

  /// Returns the token after the statement, or `no_token` if that is not known.
  TokenIndex statement(ParsedNode& node, TokenIndex first) {
    if (!macro_.body.contains(first)) return no_token;
    if (node.is_expression() || node.kind == NodeKind::declaration_statement)
      return simple_statement(node, first);
    if (!begins_at(node, first)) return no_token;
    const TokenIndex next = compound_statement(node, first);
    const TokenIndex last =
        next == no_token ? first : next - (tokens_[next - 1] == ";" && next - 1 > first ? 2 : 1);
    node.is_written = place(node, {first, std::min(last, macro_.body.last)});
    return next;
  }

  TokenIndex simple_statement(ParsedNode& node, TokenIndex first) {
    const TokenIndex end = statement_end(first);
    if (node.is_expression()) {
      expression(node, {first, end - 1}, end <= macro_.body.last);
      return node.is_written ? end + 1 : no_token;
    }
    TokenIndex equals = first;
    while (equals < end && tokens_[equals] != "=") equals = tokens_.after(equals);
    if (node.children.size() == 1 && equals < end && node.left().child(Role::initializer) != nullptr)
      expression(parsed(node.left().children.back()), {equals + 1, end - 1}, end <= macro_.body.last);
    return end + 1;
  }

  TokenIndex compound_statement(ParsedNode& node, TokenIndex first) {
    switch (node.kind) {
    case NodeKind::block: {
      TokenIndex next = first + 1;
      for (Node* child : node.children) next = statement(parsed(child), next);
      return tokens_.partner(first) == no_token ? no_token : tokens_.after(first);
    }
    case NodeKind::do_loop: {
      const TokenIndex keyword = statement(parsed(node.children.front()), first + 1);
      if (tokens_[keyword] != "while") return no_token;
      head(node, keyword + 1);
      return tokens_.after(keyword + 1) + 1;
    }
    case NodeKind::if_statement:
    case NodeKind::while_loop:
    case NodeKind::for_loop:
      return headed_statement(node, first + 1);
    case NodeKind::return_statement:
      if (const TokenIndex end = statement_end(first); !node.children.empty())
        expression(parsed(node.children.front()), {first + 1, end - 1}, true);
      [[fallthrough]];
    case NodeKind::break_statement:
    case NodeKind::continue_statement:
    case NodeKind::goto_statement:
      return statement_end(first) + 1;
    default:
      return tokens_[first] == ";" ? first + 1 : no_token;
    }
  }

  TokenIndex headed_statement(ParsedNode& node, TokenIndex opening) {
    if (tokens_[opening] != "(") return no_token;
    head(node, opening);
    TokenIndex next = tokens_.after(opening);
    for (Node* child : node.children) {
      if (child->role == Role::body) next = statement(parsed(child), next);
      if (child->role == Role::otherwise)
        next = tokens_[next] == "else" ? statement(parsed(child), next + 1) : no_token;
    }
    return next;
  }

  void head(ParsedNode& node, TokenIndex opening) {
    std::vector<TokenRange> parts = tokens_.pieces(opening, ";");
    std::erase_if(parts, [](TokenRange part) { return !part.is_valid(); });
    if (node.child(Role::initializer) != nullptr) return;
    std::size_t next = 0;
    for (Node* child : node.children) {
      if ((child->role != Role::condition && child->role != Role::step) || next == parts.size()) continue;
      if (child->is_expression()) expression(parsed(child), parts[next], true);
      ++next;
    }
  }

  void expression(ParsedNode& node, TokenRange range, bool is_delimited) {
    if (!place(node, range)) return;
    node.is_written = recognise_literal(node) || match_parts(node, range);
    const bool holds_together = node.kind != NodeKind::binary && node.kind != NodeKind::conditional &&
                                node.kind != NodeKind::prefix && node.kind != NodeKind::cast;
    node.is_delimited = is_delimited || (node.is_written && holds_together);
  }

  bool match_parts(ParsedNode& node, TokenRange range) {
    if (node.children.empty())
      return range.first == range.last && begins_at(node, range.first) &&
             node.kind != NodeKind::string_literal;
    ParsedNode& first = parsed(node.children.front());
    ParsedNode& last = parsed(node.children.back());
    switch (node.kind) {
    case NodeKind::parentheses:
      if (!begins_at(node, range.first) || tokens_.partner(range.first) != range.last) return false;
      expression(first, {range.first + 1, range.last - 1}, true);
      return true;
    case NodeKind::prefix:
      return begins_at(node, range.first) &&
             match_operator(node, range.first, {}, {range.first + 1, range.last});
    case NodeKind::postfix:
      return match_operator(node, range.last, {range.first, range.last - 1}, {});
    case NodeKind::binary: {
      const TokenIndex symbol = find_infix(node.symbol, range, last);
      return match_operator(node, symbol, {range.first, symbol - 1}, {symbol + 1, range.last});
    }
    case NodeKind::conditional:
      return match_conditional(node, range);
    case NodeKind::cast:
      if (!begins_at(node, range.first) || tokens_[range.first] != "(") return false;
      expression(last, {tokens_.after(range.first), range.last}, false);
      return true;
    case NodeKind::subscript:
      if (tokens_[range.last] != "]") return false;
      expression(last, {tokens_.partner(range.last) + 1, range.last - 1}, true);
      return true;
    case NodeKind::call:
      return match_call(node, range);
    default:
      return false;
    }
  }

  bool match_operator(ParsedNode& node, TokenIndex symbol, TokenRange left, TokenRange right) {
    if (symbol == no_token || !spells_operator(tokens_[symbol], node.symbol)) return false;
    node.symbol_span = tokens_.span(symbol);
    if (left.is_valid()) expression(parsed(node.children.front()), left, false);
    if (right.is_valid()) expression(parsed(node.children.back()), right, node.symbol == "=");
    return (node.kind == NodeKind::prefix || left.is_valid()) &&
           (node.kind == NodeKind::postfix || right.is_valid());
  }

  /// The operator before the right operand, where that is known to begin; otherwise the one that binds last.
  TokenIndex find_infix(const std::string& symbol, TokenRange range, const ParsedNode& right) const {
    TokenIndex found = no_token;
    for (TokenIndex index = tokens_.after(range.first); index < range.last; index = tokens_.after(index)) {
      if (!spells_operator(tokens_[index], symbol)) continue;
      if (begins_at(right, index + 1)) return index;
      const bool follows_operand =
          tokens_.is(index - 1, {")", "]", "++", "--"}) || would_fuse(tokens_[index - 1].back(), 'a');
      if (follows_operand && (found == no_token || symbol != "=")) found = index;
    }
    const bool begins_here = right.spelled.file == macro_.file && range.contains(right.spelled.token());
    return begins_here ? no_token : found;
  }

  bool match_conditional(ParsedNode& node, TokenRange range) {
    TokenIndex question = range.first;
    while (question < range.last && tokens_[question] != "?") question = tokens_.after(question);
    TokenIndex colon = question;
    for (int open = 0; colon < range.last; colon = tokens_.after(colon)) {
      if (tokens_[colon] == "?") ++open;
      if (tokens_[colon] == ":" && --open == 0) break;
    }
    if (colon >= range.last || node.children.size() != 3) return false;
    expression(parsed(node.children[0]), {range.first, question - 1}, false);
    expression(parsed(node.children[1]), {question + 1, colon - 1}, true);
    expression(parsed(node.children[2]), {colon + 1, range.last}, false);
    return true;
  }

  bool match_call(ParsedNode& node, TokenRange range) {
    const TokenIndex opening = tokens_.partner(range.last);
    const Entity* callee = node.left().entity;
    if (tokens_[range.last] != ")" || callee == nullptr || tokens_[opening - 1] != callee->name) return false;
    const std::vector<TokenRange> arguments = tokens_.pieces(opening, ",");
    if (arguments.size() + 1 != node.children.size()) return true;
    for (std::size_t index = 0; index < arguments.size(); ++index)
      if (tokens_[arguments[index].last] != "__VA_ARGS__")
        expression(parsed(node.children[index + 1]), arguments[index], true);
    return true;
  }

  const MacroDefinition& macro_;
  const Tokens& tokens_;
  std::vector<ParsedNode*> placed_;
};

} // namespace

std::vector<ParsedNode*> place_in_macro(ParsedNode& anchor, const MacroDefinition& macro, TokenIndex first) {
  return BodyMatcher(macro).match(anchor, first);
}

} // namespace cmutate
