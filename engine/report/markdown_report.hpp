#pragma once

#include "engine/model/results.hpp"

#include <limits>

namespace cmutate {

/// The scores, and lists of what deserves a look. To stay within `most_bytes`, lists lose their least useful
/// entries, and say so; the scores are there in any case.
std::string markdown_report(const Results& results,
                            std::size_t most_bytes = std::numeric_limits<std::size_t>::max());

} // namespace cmutate
