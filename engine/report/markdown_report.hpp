#pragma once

#include "engine/model/results.hpp"

#include <limits>

namespace cmutate {

/// The scores, then lists of survivors and other findings. To stay within `most_bytes`, lists drop their last
/// entries and say so. The scores are always included.
std::string markdown_report(const Results& results,
                            std::size_t most_bytes = std::numeric_limits<std::size_t>::max());

} // namespace cmutate
