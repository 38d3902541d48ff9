#pragma once

#include "engine/mutants/analysis/findings.hpp"
#include "engine/mutants/analysis/source_store.hpp"

namespace cmutate {

/// Makes one file of all that the units found in it. An edit that was found several times, in several units
/// or expansions, is one mutant, switched only in a way that suits them all. Ids hash `name`.
AnalysedFile merge_findings(const StoredSource& source, std::string_view name, FileFindings findings,
                            const AnalysisRequest& request);

} // namespace cmutate
