#pragma once

#include "engine/mutants/analysis/preprocessor.hpp"
#include "engine/tokens/tokens.hpp"

// libclang is another compiler than the project's, and gets few of its flags. So the project's preprocessor
// decides each `#if`, and libclang reads the files with those decisions made.
namespace cmutate {

struct BranchDecisions {
  /// The branches that the compiler does not take.
  std::vector<Span> inactive;
  /// The directives around a branch that it takes.
  std::vector<Span> directives;
  /// The branches between those directives that it takes, if they hold code.
  std::vector<Span> active;
};

using UnitDecisions = std::map<const StoredSource*, BranchDecisions>;

/// Whether the file has an `#if` other than an include guard.
bool has_branches(const Tokens& tokens);

/// Leaves out each file in which there is nothing to decide.
UnitDecisions decide_branches(const Preprocessed& preprocessed);

} // namespace cmutate
