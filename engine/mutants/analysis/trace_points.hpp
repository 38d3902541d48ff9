#pragma once

#include "engine/model/mutant.hpp"
#include "engine/model/trace.hpp"

// The places at which the single build can record values, and what those values say about a mutant.
namespace cmutate {

/// What an edit does to a value.
struct ValueChange {
  enum class Kind {
    other,
    /// Whenever it runs, the edit gives another value: `to`, if that is set.
    always,
    /// The same for a truth value.
    negation,
    /// `expression` is a condition that always gives `number`.
    constant_condition,
    /// `expression` is a function's result, and becomes `to`.
    constant_result,
    /// The operator between `left` and `right` becomes `to`.
    comparison,
    arithmetic,
    logical,
    /// `expression` is a call that is left out.
    removed_call,
  };

  Kind kind = Kind::other;
  Span expression;
  Span left;
  Span right;
  std::string from;
  std::string to;
  /// The constant as a trace counts it, if it has such a number.
  std::optional<std::int64_t> number;
  /// True if `Switch::differs` holds exactly when the edit gives another value.
  bool has_exact_probe = false;

  bool operator==(const ValueChange&) const = default;
};

/// Code around a mutant that records values in the slot of the first mutant that asks for it.
struct TracePoint {
  enum class Form {
    /// Whether a condition holds, with any mutant in it.
    truth,
    /// The operands of a `ValueChange`, which are evaluated a second time.
    operands,
    /// The same where one operand may have effects. That one is kept in a variable.
    left_operand,
    right_operand,
  };

  Form form = Form::truth;
  Span region;
  ValueKind kind = ValueKind::truth;
  /// For operands, the built-in type to which they are converted.
  std::string type;

  bool operator==(const TracePoint&) const = default;
};

/// A `return` whose value can be recorded.
struct TracedResult {
  enum class Form {
    /// The value is kept in a variable.
    kept,
    /// The same for a call, which in an optimised build must stay a tail call.
    call,
    /// These are read before the statement, since a variable would change their meaning.
    null_pointer,
    named_string,
  };

  Form form = Form::kept;
  std::uint32_t keyword = 0;
  Span value;
  /// Whether the value is a `std::string`.
  bool is_string = false;

  bool operator==(const TracedResult&) const = default;
};

/// The results of a function.
struct TracedResults {
  ValueKind kind = ValueKind::signed_integer;
  /// For an integer, its built-in type.
  std::string type;
  std::vector<std::pair<std::int64_t, std::string>> enumerators;
  std::vector<TracedResult> returns;

  bool operator==(const TracedResults&) const = default;
};

} // namespace cmutate
