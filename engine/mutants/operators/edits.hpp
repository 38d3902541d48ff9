#pragma once

#include "engine/mutants/operators/grouping.hpp"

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
  /// What takes the place of `switched`, where its text with the edit made will not do. Then `switched` need
  /// not hold the span, and if its result is dropped, this is a statement.
  std::string stand_in;
  /// For the removal of the case label `switched`: the label at which its value arrives instead.
  const Node* jumps_to = nullptr;
  /// As in `Mutant`. Without a hint, it has its operator's.
  std::string hint;
  bool replaces_body = false;
  /// Whether a `light` operator makes it only in the full set.
  bool is_thorough = false;
};

struct EditOptions {
  Dialect dialect;
  bool skip_raw_strings = false;
  /// The names of the operators at work.
  std::vector<std::string> operators;

  bool asks_for(std::string_view name) const { return std::ranges::count(operators, name) > 0; }
};

/// Takes down what an operator proposes. A reference that it returns holds until the next edit.
class Edits {
public:
  /// The options must outlive it.
  explicit Edits(const EditOptions& options) : options_(options) {}

  const EditOptions& options() const { return options_; }
  const Dialect& dialect() const { return options_.dialect; }

  Edit& replace(Span span, std::string replacement, const Node* switched);
  /// The node must have a span.
  Edit& replace(const Node& node, std::string replacement);
  /// Adds parentheses if the node's place binds more tightly than the new text holds together.
  Edit& replace(const Node& node, const Code& replacement);
  /// For one of the same precedence.
  Edit& swap_operator(const Node& node, std::string symbol);
  /// For a binary operator of any precedence. The operands stay grouped as they were.
  Edit& swap_keeping_groups(const Node& node, const std::string& symbol);

  std::vector<Edit> take() { return std::exchange(edits_, {}); }

private:
  const EditOptions& options_;
  std::vector<Edit> edits_;
};

/// The node's text in parentheses.
std::string parenthesised(const Node& node);

/// The node's text for a sentence: between backticks, on one line, and cut short if it is long.
std::string quoted(const Node& node);

/// `true` or `false`, as the dialect spells it without any header.
std::string truth_literal(bool value, const Dialect& dialect);

/// A null pointer, likewise.
std::string null_literal(const Dialect& dialect);

} // namespace cmutate
