#include "engine/report/outcome.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate {
namespace {

constexpr int exit_below_threshold = 1;
constexpr int exit_timeout = 3;
constexpr int exit_mutant_error = 4;

/// The subjects' scores, and last that of the mutants outside all of them.
std::vector<SubjectScore> gated_scores(const Results& results) {
  std::vector<SubjectScore> scores;
  std::map<std::string_view, std::size_t> index_of;
  for (const SubjectGate& subject : results.subjects) {
    index_of.emplace(subject.name, scores.size());
    scores.push_back({subject.name, subject.thresholds});
  }
  scores.push_back({"", results.thresholds});
  for (const FileResults& file : results.files) {
    for (const MutantResult& mutant : file.mutants) {
      bool in_a_subject = false;
      for (const std::string& name : mutant.subjects) {
        const auto found = index_of.find(name);
        if (found == index_of.end()) continue;
        scores[found->second].score.add(mutant.status.verdict);
        in_a_subject = true;
      }
      if (!in_a_subject) scores.back().score.add(mutant.status.verdict);
    }
  }
  return scores;
}

/// Mutants that are switched off or equivalent were never to be scored.
bool lacks_score(const Score& score) {
  return !score.ms() && score.total() > score.count(Verdict::ignored) + score.count(Verdict::equivalent);
}

} // namespace

Score score_of(const FileResults& file) {
  Score score;
  for (const MutantResult& mutant : file.mutants) score.add(mutant.status.verdict);
  return score;
}

Score score_of(const Results& results, bool from_cache) {
  Score score;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants)
      if (mutant.status.from_cache == from_cache) score.add(mutant.status.verdict);
  return score;
}

Score score_of(const Results& results) {
  Score score;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) score.add(mutant.status.verdict);
  return score;
}

std::vector<SubjectScore> subject_scores(const Results& results) {
  std::vector<SubjectScore> scores = gated_scores(results);
  scores.pop_back();
  return scores;
}

std::vector<SubjectScore> file_scores(const Results& results) {
  std::vector<SubjectScore> rows;
  for (const FileResults& file : results.files)
    if (!file.mutants.empty()) rows.push_back({file.path, results.thresholds, score_of(file)});
  return rows;
}

std::string percent_text(std::optional<double> score) {
  return score ? fmt::format("{:.2f}%", *score) : "null";
}

std::vector<std::string> missed_thresholds(const Results& results) {
  if (results.shard) return {};
  if (lacks_score(score_of(results))) return {"No mutant could be scored."};
  std::vector<std::string> misses;
  for (const SubjectScore& gate : gated_scores(results)) {
    const std::string outside = results.subjects.empty() ? "" : " outside the subjects";
    const std::string where = gate.name.empty() ? outside : " of " + gate.name;
    const auto check = [&](const char* label, std::optional<double> score, double minimum) {
      if (score && *score < minimum)
        misses.push_back(
            fmt::format("{}{} is {}, below the minimum of {}%.", label, where, percent_text(score), minimum));
    };
    if (lacks_score(gate.score) && gate.thresholds.low > 0)
      misses.push_back(fmt::format("No mutant{} could be scored.", where));
    check("MS", gate.score.ms(), gate.thresholds.low);
    check("MSI", gate.score.msi(), gate.thresholds.msi);
  }
  return misses;
}

int exit_code_of(const Results& results, bool strict) {
  if (results.shard) return 0;
  const Score score = score_of(results);
  if (strict && score.count(Verdict::timeout) > 0) return exit_timeout;
  if (strict && score.count(Verdict::compile_error) + score.count(Verdict::runtime_error) > 0)
    return exit_mutant_error;
  return missed_thresholds(results).empty() ? 0 : exit_below_threshold;
}

std::map<Lane, std::size_t> lane_counts(const Results& results) {
  std::map<Lane, std::size_t> counts = {{Lane::fork, 0}, {Lane::exec, 0}, {Lane::rebuild, 0}};
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants)
      if (mutant.status.lane != Lane::none && !mutant.status.from_cache) ++counts[mutant.status.lane];
  return counts;
}

} // namespace cmutate
