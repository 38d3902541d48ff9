#pragma once

#include "engine/gaps/branches.hpp"
#include "engine/gaps/gaps.hpp"

namespace cmutate {

/// Rates the steps of one file. A step is worth more the surer it is that a test can do it, and that a user
/// would meet the fault.
class StepWorth {
public:
  StepWorth(const Tokens& tokens, const std::vector<Branch>& branches);

  /// `line` is the code around the step.
  double of(const GapStep& step, Span line) const;

private:
  double of_uncovered_code(const GapStep& step) const;
  double of_survivor(const GapStep& step, Span line) const;
  bool names_a_parameter(const MutantResult& mutant, Span code) const;
  bool only_decides_to_grow(const MutantResult& mutant) const;

  const Tokens& tokens_;
  const std::vector<Branch>& branches_;
  /// By where they begin.
  std::map<std::uint32_t, Span> conditions_;
};

/// Whether the survivor always gave the original's value, whatever else it may have changed.
bool gave_same_value(const MutantResult& mutant);

} // namespace cmutate
