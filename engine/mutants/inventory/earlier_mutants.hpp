#pragma once

#include "engine/model/results.hpp"
#include "engine/mutants/analysis/analyse.hpp"

// A run with a scope keeps the earlier results outside it up to date, and so has to find those mutants in
// today's sources. That takes a wider analysis, which must not change the mutants in scope.
namespace cmutate {

struct ScopedAnalysis {
  /// Its files hold the earlier mutants as well as those of the scope's own analysis.
  Analysis analysis;
  /// The ids that the scope's own analysis found. Not set if the scope's files hold no others.
  std::optional<std::set<std::string>> own_ids;
};

ScopedAnalysis analyse_with_earlier(AnalysisRequest own, const Results& earlier,
                                    const std::function<Analysis(const AnalysisRequest&)>& analyse);

} // namespace cmutate
