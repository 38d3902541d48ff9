#pragma once

#include "engine/model/results.hpp"
#include "engine/mutants/analysis/analyse.hpp"

// A scoped run also accounts for the mutants of the stored report. Finding those again takes a wider
// analysis, which must not change the mutants that are in scope.
namespace cmutate {

/// The request, with the files, operators and mutants of the report added.
AnalysisRequest widened_for(const Results& stored, AnalysisRequest request);

/// Whether the wider analysis is sure to have found in the files of `own` just what that would. Operators
/// leave out each other's duplicates, and a macro's mutants are found where a wanted file uses it.
bool agrees_on_own_files(const Analysis& wide, const AnalysisRequest& widened, const AnalysisRequest& own);

/// Gives the files of `wide` the mutants that `own` found in them, and keeps of their others those with a
/// known id.
void adopt_files(Analysis& wide, std::vector<AnalysedFile> own, const std::set<std::string>& known_ids);

} // namespace cmutate
