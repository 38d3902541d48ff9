#pragma once

#include "engine/operators/syntax.hpp"

#include <utility>

namespace cmutate {

/// A change to the text. Whoever collects it keeps tokens from fusing and lines from moving.
struct Edit {
  Span span;
  std::string replacement;
  /// The expression or statement around the span that is switched as a whole. The edit must leave its type
  /// and value category alone, unless it is only tested or discarded. Null if nothing but a real edit will
  /// do.
  const Node* switched = nullptr;
  /// An expression that is false only when the edit makes no difference. It is evaluated just before
  /// `switched` in the unmutated program, so it must have no effect, and no trap that `switched` does not
  /// have.
  std::string differs;
  /// Whether it swaps the operator of `switched` for one that some instantiation of a template may lack.
  bool may_not_fit = false;
};

struct EditOptions {
  Dialect dialect;
  /// Whether the `full` set was asked for, in which some `light` operators do more.
  bool is_thorough = false;
  bool skip_raw_strings = false;
};

/// Takes down what an operator proposes. A reference that it returns holds until the next edit.
class Edits {
public:
  explicit Edits(const EditOptions& options) : options_(options) {}

  const EditOptions& options() const { return options_; }
  const Dialect& dialect() const { return options_.dialect; }

  Edit& replace(Span span, std::string replacement, const Node* switched);
  /// The node must have a span.
  Edit& replace(const Node& node, std::string replacement);
  Edit& swap_operator(const Node& node, std::string symbol);

  std::vector<Edit> take() { return std::exchange(edits_, {}); }

private:
  EditOptions options_;
  std::vector<Edit> edits_;
};

/// The node's text in parentheses.
std::string parenthesised(const Node& node);

/// `true` or `false`, as the dialect spells it without any header.
std::string truth_literal(bool value, const Dialect& dialect);

} // namespace cmutate
