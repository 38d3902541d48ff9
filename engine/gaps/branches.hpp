#pragma once

#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// Code that runs only if a condition has a certain outcome.
struct Branch {
  enum class Kind {
    if_true,
    /// An `else`, or what follows an `if` that leaves.
    if_false,
    /// The condition is the label's value, and empty for `default`.
    case_label,
    /// The condition is the caught type.
    handler,
  };

  Kind kind = Kind::if_true;
  Span condition;
  Span body;
  /// For a label, what the `switch` tests.
  Span subject;
  /// Where the code that depends on the condition begins: before the body, for the step of a `for`.
  std::uint32_t begin = 0;
  bool is_loop = false;
};

/// In the order of their bodies, outer ones first. They are read from tokens, since a stored report has only
/// the text; a branch that a macro makes is not found.
std::vector<Branch> find_branches(const Tokens& tokens);

/// The `if` or loop whose condition, or the `for` whose step, holds this code. Null if there is none.
const Branch* branch_decided_by(const std::vector<Branch>& branches, Span code);

/// Whether `matches` holds for the index of any token of the code.
bool any_token(const Tokens& tokens, Span code, const auto& matches) {
  const TokenRange range = tokens.within(code);
  if (!range.is_valid()) return false;
  for (TokenIndex token = range.first; token <= range.last; ++token)
    if (matches(token)) return true;
  return false;
}

} // namespace cmutate
