#pragma once

#include "engine/model/results.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

// What a run's results amount to.
namespace cmutate {

Score score_of(const FileResults& file);
Score score_of(const Results& results);
/// Of the reused verdicts alone, or of the others.
Score score_of(const Results& results, bool from_cache);

struct SubjectScore {
  std::string name;
  Thresholds thresholds;
  Score score;
};

/// In the order of `Results::subjects`.
std::vector<SubjectScore> subject_scores(const Results& results);

/// Of the files that have mutants, named by their paths.
std::vector<SubjectScore> file_scores(const Results& results);

/// A sentence for each threshold that is missed. Each subject answers to its own thresholds, and the mutants
/// outside all subjects to the run's. A shard misses none, since its score is not the project's.
std::vector<std::string> missed_thresholds(const Results& results);

/// 0, or 1 for a missed threshold. If `strict`, a timeout gives 3 and an error 4, before those. A shard's is
/// 0.
int exit_code_of(const Results& results, bool strict);

/// How many of the mutants that this run executed took each lane.
std::map<Lane, std::size_t> lane_counts(const Results& results);

/// "83.33%", as the HTML report has it, or "null".
std::string percent_text(std::optional<double> score);

} // namespace cmutate
