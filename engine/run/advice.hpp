#pragma once

#include "engine/plan/mentions.hpp"
#include "engine/store/results/run_results.hpp"

namespace cmutate {

struct Weakness {
  /// The verdict at fault.
  Verdict verdict = Verdict::pending;
  std::string warning;
};

/// Set if so many mutants went unjudged that the scores say little. It names the likely cause.
std::optional<Weakness> weakness_of(const Results& results);

/// Warns of that, with a guess at the tests of the files concerned.
void warn_of_weak_results(const RunContext& context, const Inventory& inventory, RunResults& run_results,
                          Mentions& mentions);

} // namespace cmutate
