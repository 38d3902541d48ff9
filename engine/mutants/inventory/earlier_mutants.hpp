#pragma once

#include "engine/model/results.hpp"
#include "engine/mutants/analysis/analyse.hpp"

// A run with a scope keeps the earlier results outside it up to date, and so has to find those mutants in
// today's sources. That takes a wider analysis, which must not change the mutants in scope.
namespace cmutate {

struct ScopedAnalysis {
  /// Its files hold the earlier mutants as well as those of the scope's own analysis.
  Analysis analysis;
  /// The ids that an analysis of the scope alone finds. Not set for a run without a scope.
  std::optional<std::set<std::string>> own_ids;
};

/// `earlier` may be null.
ScopedAnalysis analyse_with_earlier(const AnalysisRequest& own, const Results* earlier,
                                    const std::function<Analysis(const AnalysisRequest&)>& analyse);

} // namespace cmutate
