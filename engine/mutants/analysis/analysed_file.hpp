#pragma once

#include "engine/model/mutant.hpp"

namespace cmutate {

/// What must be alike in a piece of code and its mutated copy, from the outermost to the innermost wrapper.
enum class SwitchForm {
  /// The block of a function, lambda or handler, before which nothing can be put.
  block,
  /// A `case` with its colon. With the switch on, its value goes on to `target`.
  case_label,
  statement,
  /// An expression whose result is dropped.
  discarded,
  /// An expression that is only tested.
  truth,
  /// An expression with one type and value category in both.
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
  /// On one line, with commas between them.
  std::string operands;
  bool operator==(const OperatorSwap&) const = default;
};

/// How to choose at run time between a region of a file and its mutated copy.
struct Switch {
  Span region;
  SwitchForm form = SwitchForm::value;
  /// The region with the edit made, on one line; empty if nothing is left of it.
  std::string mutated;
  /// If set, it stands for `mutated`.
  std::optional<OperatorSwap> swap;
  /// An expression that is false where the edit makes no difference; empty if there is none.
  std::string differs;
  /// Whether the compiler may evaluate the region too.
  bool may_be_constant = false;
  /// For a case label, where the `default` begins.
  std::uint32_t target = 0;
};

/// An operator that makes a mutant.
struct Maker {
  /// Its position in the catalogue.
  std::uint16_t rank = 0;
  /// Whether it does so only in the full set.
  bool is_thorough = false;
  bool operator==(const Maker&) const = default;
};

/// What may be done to a function's body.
struct Body {
  bool can_count = false;
  /// Whether a second copy of it would behave as the first.
  bool can_copy = false;
  bool may_be_constant = false;
  /// Whether it is inline or part of a template, and so compiled anew for its callers.
  bool is_inline = false;
};

/// The start of a statement that runs once in each turn of a loop.
struct Loop {
  std::uint32_t offset = 0;
  bool may_be_constant = false;
};

/// A file's mutants, and what it takes to put them all into one text.
struct AnalysedFile {
  SourceFile source;
  /// One for each mutant; empty where only a real edit will do.
  std::vector<std::optional<Switch>> switches;
  /// For each mutant, all that make it, in the catalogue's order. It is named after the first.
  std::vector<std::vector<Maker>> makers;
  /// One for each function.
  std::vector<Body> bodies;
  /// In order.
  std::vector<Loop> loops;
  /// Where the lines after each `#else`, `#elif` and `#endif` begin.
  std::vector<std::uint32_t> after_branches;
};

} // namespace cmutate
