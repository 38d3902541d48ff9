#pragma once

#include "engine/mutants/operators/precedence.hpp"

#include <utility>

namespace cmutate {

/// A change to the text. The analysis later keeps tokens from fusing and lines from moving.
struct Edit {
  Span span;
  std::string replacement;
  /// The expression or statement around the span that is switched as a whole. The edit must keep its type and
  /// value category, unless it is only used as a `bool` or discarded. Null if the mutant needs a real edit.
  const Node* switched = nullptr;
  /// An expression that is false only when the edit makes no difference. It is evaluated just before
  /// `switched` in the unmutated program, so it must have no effect, and no trap that `switched` does not
  /// have.
  std::string differs;
  /// Set if the edit only gives `switched` this operator, and keeps its operands.
  std::string new_operator;
  /// Whether the edit swaps the operator of `switched` for one that some instantiation of a template may
  /// lack.
  bool may_not_compile = false;
  /// Replaces `switched` in the single build, where its text with the edit made would not compile. If set,
  /// `switched` need not contain the span, and if its result is discarded, this text is a statement.
  std::string switched_text;
  /// When the case label `switched` is removed: the label that handles its value instead.
  const Node* jumps_to = nullptr;
  /// As in `Mutant`. An edit without a hint gets its operator's.
  std::string hint;
  bool is_ruled_out = false;
  /// For a new result: its number in a trace, if it has one.
  std::optional<std::int64_t> traced_result;
  bool replaces_body = false;
  /// Whether a `light` operator makes this edit only when the full set is asked for.
  bool is_thorough = false;
};

struct EditOptions {
  Dialect dialect;
  bool skip_raw_strings = false;
  /// The names of the enabled operators.
  std::vector<std::string> operators;

  bool asks_for(std::string_view name) const { return std::ranges::count(operators, name) > 0; }
};

/// Collects the edits that an operator proposes. A returned reference is valid until the next edit.
class Edits {
public:
  /// The options must outlive this object.
  explicit Edits(const EditOptions& options) : options_(options) {}

  const EditOptions& options() const { return options_; }
  const Dialect& dialect() const { return options_.dialect; }

  Edit& replace(Span span, std::string replacement, const Node* switched);
  /// The node must have a span.
  Edit& replace(const Node& node, std::string replacement);
  /// Adds parentheses if the replacement has too low a precedence for the node's place.
  Edit& replace(const Node& node, const Code& replacement);
  /// For a new operator of the same precedence.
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

/// The node's text for use in a hint: in backticks, on one line, and shortened if it is long.
std::string quoted(const Node& node);

/// `true` or `false`, as the dialect spells it without any header.
std::string truth_literal(bool value, const Dialect& dialect);

/// A null pointer, as the dialect spells it without any header.
std::string null_literal(const Dialect& dialect);

} // namespace cmutate
