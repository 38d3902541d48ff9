#pragma once

#include "engine/model/results.hpp"
#include "engine/support/text.hpp"

#include <map>

namespace cmutate {

using PositionsByOffset = std::map<std::uint32_t, Position>;

/// Where the mutants' spans begin and end, with columns in UTF-16 code units, as browsers count them. A byte
/// order mark is one unit.
PositionsByOffset utf16_positions(const FileResults& file);

} // namespace cmutate
