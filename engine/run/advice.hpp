#pragma once

#include "engine/plan/lexical_chooser.hpp"

namespace cmutate {

struct ScoreWarning {
  /// The most common of the verdicts that count in no score.
  Verdict verdict = Verdict::pending;
  std::string warning;
};

/// Set if so many mutants could not be tested that the scores say little. The warning names the likely cause.
std::optional<ScoreWarning> score_warning_for(const Results& results);

/// Gives that warning, with a guess at the tests of the files concerned. A shard leaves it to the merge.
void warn_of_weak_results(const Results& results, const Inventory& inventory, LexicalChooser& chooser,
                          Observer& observer);

} // namespace cmutate
