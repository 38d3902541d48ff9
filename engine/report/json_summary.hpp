#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/test_framework.hpp"
#include "engine/support/text.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

// What `run --format json` prints.
namespace cmutate {

/// A mutant's place, edit and verdict. `lines` indexes the file's text.
nlohmann::json brief_mutant_json(const FileResults& file, const LineIndex& lines, const MutantResult& mutant);

struct SummaryOptions {
  bool suggest_tests = false;
  /// For the skeletons of suggested tests.
  TestFrameworks frameworks;
  /// The address of the uploaded report, if any.
  std::string dashboard;
};

/// Scores, survivors and the work done, without the sources.
std::string json_summary(const Results& results, const std::vector<Path>& reports, int exit_code,
                         const SummaryOptions& options = {});

/// For `--dry-run`.
std::string json_mutant_listing(const Results& results);

} // namespace cmutate
