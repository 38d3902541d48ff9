#pragma once

#include "engine/model/results.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

// Figures that the reports derive from a run's results: scores, exit code, weak functions and kills per test.
namespace cmutate {

Score score_of(const FileResults& file);
Score score_of(const Results& results);
/// The score of only the reused verdicts, or of only the fresh ones.
Score score_of(const Results& results, bool from_cache);

struct SubjectScore {
  std::string name;
  Thresholds thresholds;
  Score score;
  std::size_t newly_alive = 0;
};

/// In the order of `Results::subjects`.
std::vector<SubjectScore> subject_scores(const Results& results);

/// A row for each file that has mutants, named by its path.
std::vector<SubjectScore> file_scores(const Results& results);

/// A sentence for each threshold that is missed. Each subject is checked against its own thresholds, and the
/// mutants outside all subjects against the run's. A shard misses none, since its score is not the project's.
std::vector<std::string> missed_thresholds(const Results& results);

/// 1 for a missed threshold, else 0. With `strict`, 3 for a timeout and 4 for an error take precedence. A
/// shard always gives 0.
int exit_code_of(const Results& results, bool strict);

/// How many of the mutants that this run executed took each lane.
std::map<Lane, std::size_t> lane_counts(const Results& results);

/// The survivors that were tested again under sanitizers, and those of them that were killed there.
struct SanitizerKills {
  std::size_t tried = 0;
  std::size_t killed = 0;
};
SanitizerKills sanitizer_kills(const Results& results);

/// Completes "No test ... this mutant" for an uncovered verdict: "reaches" or "was found for".
std::string_view uncovered_verb(Verdict verdict);

/// "83.33%", rounded as in the HTML report, or a dash if there is no score.
std::string percent_text(std::optional<double> score);

/// "61.20% to 99.50%".
std::string range_text(ScoreRange range);

/// True if the run is a gate for a change, whose reviewers are to see only what is new.
bool is_about_a_change(const Results& results);

/// The sentence for results without mutants.
std::string nothing_to_report(const Results& results);

/// A function that tests run, but whose whole body can be removed without failing any test.
struct PseudoTested {
  std::string file;
  std::uint32_t line = 0;
  std::string function;
};

/// The functions for which no replacement of the body was detected, in order of file and line.
std::vector<PseudoTested> pseudo_tested_functions(const Results& results);

/// One test's results. A mutant's run stops at the first failing test, so a test without kills may still be
/// able to kill.
struct TestKills {
  /// Points into `Results::tests`.
  const TestUnit* test = nullptr;
  /// Timeouts included.
  std::size_t kills = 0;
  /// How many mutants the test was chosen for, and how many of them survived.
  std::size_t covered = 0;
  std::size_t survivors = 0;
};

/// Most kills first; ties go to the test with more survivors. A test that was split into cases is
/// listed only if it was also used as a whole.
std::vector<TestKills> tests_by_kills(const Results& results);

} // namespace cmutate
