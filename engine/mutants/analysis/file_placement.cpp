#include "engine/mutants/analysis/parsed_tree.hpp"

#include <algorithm>

namespace cmutate {
namespace {

void widen_to(TokenRange& range, TokenRange use) {
  range = {std::min(range.first, use.first), std::max(range.last, use.last)};
}

/// Whether two operands come from the same text, as they do when a macro uses an argument twice.
bool has_overlapping_operands(const ParsedNode& node) {
  if (node.kind != NodeKind::binary && node.kind != NodeKind::conditional) return false;
  const auto overlap = [](const Node* left, const Node* right) {
    return parsed(*left).range.last >= parsed(*right).range.first;
  };
  return std::ranges::adjacent_find(node.children, overlap) != node.children.end();
}

/// Finds the tokens that a node comes from, widened to whole macro uses until both ends lie in the same macro
/// argument, or in none.
void find_range(ParsedNode& node, UnitFiles& files) {
  for (Node* child : node.children) find_range(parsed(child), files);
  const Place begin = files.used(clang_getRangeStart(node.extent));
  const Place end = files.used(clang_getRangeEnd(node.extent));
  if (begin.file == nullptr || begin.file != end.file) return;
  UnitFile& file = *begin.file;
  // An end within a macro's body shows as the start of that macro's use.
  const bool ends_in_macro = end != files.spelled(clang_getRangeEnd(node.extent));
  TokenRange range{begin.token(), ends_in_macro ? file.use_from(end.token()).last : end.token() - 1};
  if (range.last == no_token || range.first >= file.tokens().size()) return;

  const UnitFile::Argument argument = file.argument_around(range.first);
  const bool is_out_of_order = range.first > range.last || has_overlapping_operands(node);
  if (is_out_of_order && argument.start != no_token && argument == file.argument_around(range.last) &&
      !file.use_from(range.first).contains(range.last))
    range = argument.use;
  while (true) {
    const UnitFile::Argument left = file.argument_around(range.first);
    const UnitFile::Argument right = file.argument_around(range.last);
    if (left == right) break;
    const bool left_is_deeper =
        right.start == no_token || (left.start != no_token && right.use.contains(left.use.first));
    widen_to(range, left_is_deeper ? left.use : right.use);
  }
  if (!range.is_valid()) return;
  node.file = &file;
  node.range = range;
}

bool is_in_same_text(const ParsedNode& one, const ParsedNode& other) {
  return one.file == other.file &&
         one.file->argument_around(one.range.first) == one.file->argument_around(other.range.first);
}

/// Whether a parent may end with its last child, having no closing token of its own.
bool is_open_ended(const Node& node) {
  return node.kind == NodeKind::binary || node.kind == NodeKind::prefix ||
         node.kind == NodeKind::conditional || node.kind == NodeKind::throw_expression ||
         kind_of(parsed(node).cursor) == CXCursor_CStyleCastExpr ||
         (!node.is_expression() && node.kind != NodeKind::block);
}

/// A macro at a node's edge may expand to more than that node. It cannot if a written token separates the
/// node from its neighbour, or if the parent has the same edge and passed this check.
void check_edges(ParsedNode& node, const ParsedNode* before, const ParsedNode* behind) {
  UnitFile& file = *node.file;
  const ParsedNode* parent = node.parent == nullptr ? nullptr : &parsed(node.parent);
  node.begins_cleanly = node.ends_cleanly = true;
  if (parent == nullptr || !is_in_same_text(node, *parent)) return;
  const bool stands_apart =
      node.role == Role::statement || node.role == Role::body || node.role == Role::otherwise;
  const TokenIndex gap = stands_apart || parent->kind == NodeKind::string_literal ? 0 : 1;

  if (node.begins_in_macro()) {
    if (before != nullptr && is_in_same_text(node, *before) && before->range.last + gap >= node.range.first)
      node.begins_cleanly = false;
    if (parent->range.first == node.range.first)
      node.begins_cleanly =
          parent->begins_cleanly &&
          clang_equalLocations(clang_getRangeStart(node.extent), clang_getRangeStart(parent->extent)) != 0;
  }
  if (file.use_until(node.range.last).is_valid()) {
    if (behind != nullptr && is_in_same_text(node, *behind) && node.range.last + gap >= behind->range.first)
      node.ends_cleanly = false;
    if (parent->range.last == node.range.last)
      node.ends_cleanly = parent->ends_cleanly && behind == nullptr && is_open_ended(*parent);
    // The macro may bring its own `;`.
    if (node.is_expression() && (stands_apart || parent->kind == NodeKind::return_statement) &&
        file.tokens()[node.range.last + 1] != ";")
      node.ends_cleanly = false;
  }
}

bool find_written_operator(ParsedNode& node) {
  const Tokens& tokens = node.file->tokens();
  const auto is_exact = [&](const Node* operand) {
    return operand->span && is_in_same_text(node, parsed(*operand));
  };
  if (!std::ranges::all_of(node.children, is_exact)) return false;
  const TokenRange left = parsed(node.left()).range;
  const TokenRange right = parsed(node.right()).range;
  const TokenIndex symbol = node.kind == NodeKind::prefix ? node.range.first : left.last + 1;
  if (node.kind != NodeKind::postfix && right.first != symbol + 1) return false;
  if (!spells_operator(tokens[symbol], node.symbol)) return false;
  node.symbol_span = tokens.span(symbol);
  return true;
}

/// libclang does not expose fold expressions, so their tokens tell: `(a + ...)`, `(... + a)`, `(a + ... +
/// 0)`.
void find_fold_operator(ParsedNode& node) {
  const Tokens& tokens = node.file->tokens();
  if (tokens[node.range.first] != "(" || tokens.partner(node.range.first) != node.range.last) return;
  const std::vector<TokenRange> sides = tokens.pieces(node.range.first, "...");
  if (sides.size() != 2) return;
  const TokenIndex first = sides[0].is_valid() ? sides[0].last : sides[1].first;
  const TokenIndex last = sides[1].is_valid() ? sides[1].first : sides[0].last;
  if (tokens[first] != tokens[last]) return;
  node.fold_symbol = tokens[first];
  node.symbol_span = tokens.span(TokenRange{first, last});
}

bool has_own_tokens(ParsedNode& node) {
  if (recognise_literal(node)) return true;
  const Tokens& tokens = node.file->tokens();
  if (node.is_macro_use()) return false;
  switch (node.kind) {
  case NodeKind::string_literal:
  case NodeKind::boolean_literal:
    return false;
  case NodeKind::prefix:
  case NodeKind::postfix:
  case NodeKind::binary:
    return find_written_operator(node);
  case NodeKind::conditional:
    return tokens[parsed(node.left()).range.last + 1] == "?";
  case NodeKind::call:
    return tokens[node.range.last] == ")";
  case NodeKind::other_expression:
    find_fold_operator(node);
    return true;
  default:
    return !node.is_statement() || !node.begins_in_macro();
  }
}

/// If an operand is a macro's argument and also the macro's whole expansion, gives it the span of the macro's
/// use.
void lift_operands(ParsedNode& node) {
  if (node.kind != NodeKind::binary && node.kind != NodeKind::prefix) return;
  if (node.is_macro_use()) return;
  for (Node* child : node.children) {
    ParsedNode& operand = parsed(child);
    if (operand.file != node.file || !operand.children.empty() || is_in_same_text(node, operand)) continue;
    const TokenRange use = node.file->argument_around(operand.range.first).use;
    const bool is_first = node.kind == NodeKind::binary && child == node.children.front();
    if (!use.is_valid() || (is_first ? use.first != node.range.first : use.last != node.range.last)) continue;
    set_span(operand, *node.file, use);
  }
}

void place_below(ParsedNode& node, const ParsedNode* before, const ParsedNode* behind) {
  if (node.file != nullptr) check_edges(node, before, behind);
  for (std::size_t index = 0; index < node.children.size(); ++index)
    place_below(parsed(node.children[index]), index > 0 ? &parsed(node.children[index - 1]) : nullptr,
                index + 1 < node.children.size() ? &parsed(node.children[index + 1]) : nullptr);
  if (node.file == nullptr) return;

  const Tokens& tokens = node.file->tokens();
  if (node.begins_in_macro()) node.leading_macro = tokens[node.range.first];
  const bool is_balanced = tokens.enclosing(node.range.first) == tokens.enclosing(node.range.last);
  // A statement is switched by what is put before it, so its end matters less.
  if (!node.begins_cleanly || (!node.is_statement() && (!node.ends_cleanly || !is_balanced))) return;
  set_span(node, *node.file, node.range);
  lift_operands(node);
  node.is_written = has_own_tokens(node);
}

} // namespace

void place_in_file(ParsedNode& root, UnitFiles& files) {
  find_range(root, files);
  place_below(root, nullptr, nullptr);
}

bool spells_operator(std::string_view token, std::string_view symbol) {
  static const std::map<std::string_view, std::string_view> in_words = {
      {"and", "&&"}, {"or", "||"},   {"not", "!"},     {"not_eq", "!="}, {"bitand", "&"}, {"bitor", "|"},
      {"xor", "^"},  {"compl", "~"}, {"and_eq", "&="}, {"or_eq", "|="},  {"xor_eq", "^="}};
  const auto found = in_words.find(token);
  return (found == in_words.end() ? token : found->second) == symbol;
}

void set_span(ParsedNode& node, UnitFile& file, TokenRange range) {
  node.file = &file;
  node.range = range;
  node.source = file.tokens().text();
  node.span = file.tokens().span(range);
  node.is_written = false;
}

bool recognise_literal(ParsedNode& node) {
  const Tokens& tokens = node.file->tokens();
  if (node.kind == NodeKind::string_literal) {
    for (TokenIndex index = node.range.first; index <= node.range.last; ++index)
      if (!tokens.is_string(index)) return false;
    return true;
  }
  if (!node.value || node.range.first != node.range.last || !tokens.is(node.range.first, {"true", "false"}))
    return false;
  // A variable or enumerator of that name has no counterpart to count on.
  if (node.kind == NodeKind::name && (node.entity == nullptr || node.entity->kind != EntityKind::enumerator))
    return false;
  node.kind = NodeKind::boolean_literal;
  return true;
}

} // namespace cmutate
