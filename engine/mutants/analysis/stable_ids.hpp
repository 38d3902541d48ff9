#pragma once

#include "engine/mutants/analysis/findings.hpp"
#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// Gives each site of a file an id that hashes the file's name, the site's owner, the tokens of its line and
/// the edit. So it holds through changes to other lines, to comments and to indentation.
void assign_ids(std::vector<Site>& sites, std::string_view file_name, const Tokens& tokens);

} // namespace cmutate
