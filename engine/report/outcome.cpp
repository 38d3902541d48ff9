#include "engine/report/outcome.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace cmutate {
namespace {

constexpr int exit_below_threshold = 1;
constexpr int exit_timeout = 3;
constexpr int exit_mutant_error = 4;

void add_to(Score& score, const MutantResult& mutant) {
  score.add(mutant.status.verdict);
  if (mutant.status.passed_so_far) score.note_passed_so_far();
  if (mutant.status.was_killed_before)
    score.note_earlier_kill(mutant.status.passed_so_far ? Verdict::survived : mutant.status.verdict);
}

void add_to(SubjectScore& row, const MutantResult& mutant) {
  add_to(row.score, mutant);
  if (mutant.is_new) ++row.newly_alive;
}

/// The subjects' scores, and last that of the mutants outside all of them.
std::vector<SubjectScore> scores_by_subject(const Results& results) {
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
        add_to(scores[found->second], mutant);
        in_a_subject = true;
      }
      if (!in_a_subject) add_to(scores.back(), mutant);
    }
  }
  return scores;
}

/// The score that the minimum applies to.
std::optional<double> gated_score(const Score& score, const Thresholds& thresholds) {
  return thresholds.counts_uncovered ? score.msi() : score.ms();
}

/// True if there is no score although there are mutants to score. Ignored and equivalent ones do not count.
bool lacks_score(const Score& score, const Thresholds& thresholds) {
  return !gated_score(score, thresholds) &&
         score.total() > score.count(Verdict::ignored) + score.count(Verdict::equivalent);
}

/// The mutants that replace one body. They are grouped by overlapping spans, since overloads share a name.
struct BodyReplacements {
  const MutantResult* first = nullptr;
  std::uint32_t end = 0;
  bool survived = false;
  bool may_be_noticed = false;
};

std::vector<BodyReplacements> replacements_by_body(const FileResults& file) {
  std::vector<BodyReplacements> bodies;
  for (const MutantResult& mutant : file.mutants) {
    if (!mutant.replaces_body) continue;
    if (bodies.empty() || mutant.span.begin >= bodies.back().end) bodies.push_back({&mutant});
    BodyReplacements& body = bodies.back();
    const Verdict verdict = mutant.status.verdict;
    body.end = std::max(body.end, mutant.span.end);
    body.survived |= verdict == Verdict::survived;
    body.may_be_noticed |= is_detected(verdict) || verdict == Verdict::pending;
  }
  return bodies;
}

} // namespace

Score score_of(const FileResults& file) {
  Score score;
  for (const MutantResult& mutant : file.mutants) add_to(score, mutant);
  return score;
}

Score score_of(const Results& results, bool from_cache) {
  Score score;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants)
      if (mutant.status.from_cache == from_cache) add_to(score, mutant);
  return score;
}

Score score_of(const Results& results) {
  Score score;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) add_to(score, mutant);
  return score;
}

std::vector<SubjectScore> subject_scores(const Results& results) {
  std::vector<SubjectScore> scores = scores_by_subject(results);
  scores.pop_back();
  return scores;
}

std::vector<SubjectScore> file_scores(const Results& results) {
  std::vector<SubjectScore> rows;
  for (const FileResults& file : results.files)
    if (!file.mutants.empty()) rows.push_back({file.path, results.thresholds, score_of(file)});
  return rows;
}

std::string_view uncovered_verb(Verdict verdict) {
  return verdict == Verdict::unresolved ? "was found for" : "reaches";
}

SanitizerKills sanitizer_kills(const Results& results) {
  SanitizerKills kills;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) {
      if (mutant.status.verdict != Verdict::survived) continue;
      kills.tried += mutant.status.explanation.sanitizers == SanitizerVerdict::untried ? 0 : 1;
      kills.killed += mutant.status.explanation.sanitizers == SanitizerVerdict::killed ? 1 : 0;
    }
  return kills;
}

std::string percent_text(std::optional<double> score) {
  return score ? fmt::format("{:.2f}%", *score) : "-";
}

std::string range_text(ScoreRange range) {
  return percent_text(range.least) + " to " + percent_text(range.most);
}

bool is_about_a_change(const Results& results) {
  const auto fails_on_new = [](const SubjectGate& subject) { return subject.thresholds.fail_on_new; };
  return !results.compared_to.empty() &&
         (results.has_scope_option("--since") || results.thresholds.fail_on_new ||
          std::ranges::any_of(results.subjects, fails_on_new));
}

std::string nothing_to_report(const Results& results) {
  if (results.compared_to.empty() || results.tests.empty() || !results.thresholds.counts_uncovered)
    return "There is nothing to mutate.";
  return "No mutant is in changed code, and none has come alive.";
}

std::vector<std::string> missed_thresholds(const Results& results) {
  if (results.shard) return {};
  const std::vector<SubjectScore> gates = scores_by_subject(results);
  const Score whole = score_of(results);
  const bool asks_only_what_is_new = !results.compared_to.empty() && whole.count(Verdict::pending) == 0 &&
                                     std::ranges::all_of(gates, [](const SubjectScore& gate) {
                                       return gate.thresholds.fail_on_new || gate.score.total() == 0;
                                     });
  if (lacks_score(whole, results.thresholds) && !asks_only_what_is_new) return {"No mutant could be scored."};
  std::vector<std::string> misses;
  for (const SubjectScore& gate : gates) {
    const std::string outside = results.subjects.empty() ? "" : " outside the subjects";
    const std::string where = gate.name.empty() ? outside : " of " + gate.name;
    const auto check = [&](const char* label, std::optional<double> score, double minimum) {
      if (score && *score < minimum)
        misses.push_back(
            fmt::format("{}{} is {}, below the minimum of {}%.", label, where, percent_text(score), minimum));
    };
    if (lacks_score(gate.score, gate.thresholds) && gate.thresholds.low > 0)
      misses.push_back(fmt::format("No mutant{} could be scored.", where));
    check(gate.thresholds.counts_uncovered ? "MSI" : "MS", gated_score(gate.score, gate.thresholds),
          gate.thresholds.low);
    check("MSI", gate.score.msi(), gate.thresholds.msi);
    if (gate.thresholds.fail_on_new && gate.newly_alive > 0)
      misses.push_back(fmt::format("{}{} {} newly undetected since {}.", counted(gate.newly_alive, "mutant"),
                                   where, gate.newly_alive == 1 ? "is" : "are", results.compared_to));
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

std::vector<PseudoTested> pseudo_tested_functions(const Results& results) {
  std::vector<PseudoTested> functions;
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const BodyReplacements& body : replacements_by_body(file))
      if (body.survived && !body.may_be_noticed)
        functions.push_back({file.path, lines.position(body.first->span.begin).line, body.first->function});
  }
  return functions;
}

std::vector<TestKills> tests_by_kills(const Results& results) {
  std::vector<TestKills> rows;
  std::set<std::string_view> split_tests;
  for (const TestUnit& test : results.tests) {
    rows.push_back({&test});
    if (test.id != test.test) split_tests.insert(test.test);
  }
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) {
      const MutantStatus& status = mutant.status;
      if (status.killed_by) ++rows.at(*status.killed_by).kills;
      for (const UnitIndex unit : status.covered_by) {
        ++rows.at(unit).covered;
        if (status.verdict == Verdict::survived) ++rows[unit].survivors;
      }
    }
  std::erase_if(rows, [&](const TestKills& row) {
    return row.kills == 0 && row.covered == 0 && split_tests.contains(row.test->id);
  });
  std::ranges::sort(rows, [](const TestKills& left, const TestKills& right) {
    return std::tie(right.kills, right.survivors, right.covered, left.test->id) <
           std::tie(left.kills, left.survivors, left.covered, right.test->id);
  });
  return rows;
}

} // namespace cmutate
