#pragma once

#include "engine/gaps/gaps.hpp"

namespace cmutate {

/// The gaps that hold a mutant that one of the words names, or all if there are no words. A word is a scope,
/// or else the start of an id. Throws for one that names nothing, since a typo must not look like "no gaps".
std::vector<Gap> gaps_named(const std::vector<std::string>& words, const Results& report,
                            const Path& source_root);

} // namespace cmutate
