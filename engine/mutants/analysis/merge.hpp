#pragma once

#include "engine/mutants/analysis/findings.hpp"
#include "engine/mutants/analysis/source_store.hpp"
#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// Merges what all units found in one file. An edit that was found several times, in several units or
/// expansions, becomes one mutant, and is switched only in a way that suits them all. Ids hash `name`.
AnalysedFile merge_findings(const StoredSource& source, std::string_view name, FileFindings findings,
                            const AnalysisRequest& request);

/// Gives each site of a file an id that hashes the file's name, the site's owner, the tokens of its line and
/// the edit. The id survives changes to other lines, to comments and to indentation.
void assign_ids(std::vector<Site>& sites, std::string_view file_name, const Tokens& tokens);

} // namespace cmutate
