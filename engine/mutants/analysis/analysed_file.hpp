#pragma once

#include "engine/mutants/analysis/trace_points.hpp"

#include <map>
#include <set>

namespace cmutate {

/// The kind of code that a switch wraps. Switches that begin at one place nest in this order, outermost
/// first.
enum class SwitchForm {
  /// The block of a function, lambda or handler, before which nothing can be put.
  block,
  /// A `case` with its colon. With the switch on, control jumps from there to `target`.
  case_label,
  statement,
  /// An expression whose result is dropped.
  discarded,
  /// An expression that is only used as a `bool`.
  truth,
  /// An expression that has the same type and value category with and without the edit.
  value,
  /// A string literal that static data points to. Such data is set before any code runs, so it points to a
  /// buffer instead, which is overwritten as the program starts.
  static_text,
  /// An element of a static table that is not `const`. The region is the `;` that ends the table, and
  /// `mutated` an assignment, which is made as the program starts.
  static_element,
};

/// A change of operator that some instantiation of a template may not compile.
struct OperatorSwap {
  /// "+", "<=", and "++x" or "x++".
  std::string from;
  std::string to;
  /// The operands' text, on one line, separated by commas.
  std::string operands;
  bool operator==(const OperatorSwap&) const = default;
};

/// A change of a built-in binary operator, which can be switched between its operands without copying them.
struct OperatorChange {
  /// Where the operator is written.
  Span symbol;
  std::string from;
  std::string to;
  bool operator==(const OperatorChange&) const = default;
};

/// What a second copy of a switch's region would cost the compiler.
enum class CopyCost { low, high, too_high };

/// How to choose at run time between a region of a file and its mutated copy.
struct Switch {
  Span region;
  SwitchForm form = SwitchForm::value;
  /// The region with the edit made, on one line; empty if nothing is left of it.
  std::string mutated;
  /// If set, the swap is used instead of `mutated`.
  std::optional<OperatorSwap> swap;
  /// An expression that is false where the edit makes no difference; empty if there is none.
  std::string differs;
  /// Whether the compiler may evaluate the region too.
  bool may_be_constant = false;
  /// For a case label, where the `default` begins.
  std::uint32_t target = 0;
  std::optional<OperatorChange> change;
  CopyCost copy_cost = CopyCost::low;
  ValueChange value_change;
  std::optional<TracePoint> trace_point;
  /// Whether the edit may skip or add an effect, even where it gives the same value.
  bool may_change_effects = false;

  /// True if `change` is used instead of `mutated`.
  bool is_in_place() const { return change && copy_cost != CopyCost::low; }
  bool operator==(const Switch&) const = default;
};

/// An operator that proposed a mutant. Several may propose the same one.
struct OperatorUse {
  /// The operator's position in the catalogue.
  std::uint16_t rank = 0;
  /// Whether the operator proposes the mutant only in the full set.
  bool is_thorough = false;
  bool operator==(const OperatorUse&) const = default;
};

/// What the single build may do to a function's body.
struct Body {
  /// Whether a counter can be put at the start of the body.
  bool can_count = false;
  /// Whether a second copy of the body would behave like the first.
  bool can_copy = false;
  bool may_be_constant = false;
  /// Whether the function is inline or part of a template, and so is compiled anew for its callers.
  bool is_inline = false;
  TracedResults results;
};

/// The start of a statement that runs once in each iteration of a loop.
struct Loop {
  std::uint32_t offset = 0;
  bool may_be_constant = false;
};

/// A function's body, or a run of statements in a large one, that control can enter only at its start.
struct Section {
  Span span;
  std::uint32_t function = 0;
};

/// A file's mutants, and what it takes to put them all into one text.
struct AnalysedFile {
  SourceFile source;
  /// One for each mutant; empty if the mutant needs a real edit.
  std::vector<std::optional<Switch>> switches;
  /// For each mutant, the operators that proposed it, in the catalogue's order. The mutant is named after the
  /// first.
  std::vector<std::vector<OperatorUse>> operator_uses;
  /// One for each function.
  std::vector<Body> bodies;
  /// In the order of the text.
  std::vector<Loop> loops;
  /// In the order of their starts. They may lie within each other.
  std::vector<Section> sections;
  /// Where the lines after each `#else`, `#elif` and `#endif` begin.
  std::vector<std::uint32_t> after_branches;
  /// By id, the mutants that only other files' code gives rise to, as by using a macro; with those files.
  std::map<std::string, std::set<Path>> users;
};

} // namespace cmutate
