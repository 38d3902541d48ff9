#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// GitHub refuses a SARIF file with more results.
inline constexpr std::size_t most_sarif_results = 25'000;

/// SARIF 2.1.0: a warning for each survivor and a note for each uncovered mutant, the most useful first.
std::string sarif_report(const Results& results, std::size_t most_results = most_sarif_results);

} // namespace cmutate
