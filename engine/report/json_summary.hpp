#pragma once

#include "engine/model/results.hpp"

#include <string>
#include <vector>

// What `run --format json` prints.
namespace cmutate {

/// Scores, survivors and the work done, without the sources.
std::string json_summary(const Results& results, const std::vector<Path>& reports, int exit_code,
                         bool suggest_tests = false);

/// For `--dry-run`.
std::string json_mutant_listing(const Results& results);

} // namespace cmutate
