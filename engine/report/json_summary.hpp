#pragma once

#include "engine/model/results.hpp"
#include "engine/support/text.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

// What `run --format json` prints.
namespace cmutate {

/// Its place, edit and verdict. `lines` indexes the file's text.
nlohmann::json brief_mutant_json(const FileResults& file, const LineIndex& lines, const MutantResult& mutant);

/// Scores, survivors and the work done, without the sources. `dashboard` is the address of an upload.
std::string json_summary(const Results& results, const std::vector<Path>& reports, int exit_code,
                         bool suggest_tests = false, const std::string& dashboard = {});

/// For `--dry-run`.
std::string json_mutant_listing(const Results& results);

} // namespace cmutate
