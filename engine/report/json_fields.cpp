#include "engine/report/json_fields.hpp"

#include "engine/report/outcome.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <llvm/Support/Base64.h>

namespace cmutate {
namespace {

// Each list of members serves both directions.

void each_threshold(auto& thresholds, auto visit) {
  visit("high", thresholds.high);
  visit("low", thresholds.low);
  visit("msi", thresholds.msi);
  visit("countsUncovered", thresholds.counts_uncovered);
  visit("failOnNew", thresholds.fail_on_new);
}

void each_filter_member(auto& filter, auto visit) {
  visit("names", filter.names);
  visit("excludedNames", filter.excluded_names);
  visit("excludedLabels", filter.excluded_labels);
}

void each_phase_member(auto& phase, auto visit) {
  visit("name", phase.name);
  visit("wallSeconds", phase.wall_seconds);
  visit("cpuSeconds", phase.cpu_seconds);
}

void each_work_member(auto& work, auto visit) {
  visit("phases", work.phases);
  visit("jobs", work.jobs);
  visit("peakMemoryBytes", work.peak_memory);
  visit("filesParsed", work.files_parsed);
  visit("objectsCompiled", work.objects_compiled);
  visit("objectsReused", work.objects_reused);
  visit("baselineRuns", work.baseline_runs);
  visit("testRuns", work.test_runs);
  visit("retriedMutants", work.retried_mutants);
  visit("hangSeconds", work.hang_seconds);
}

void each_shard_term(auto& terms, auto visit) {
  visit("common", terms.common);
  visit("revision", terms.revision);
  visit("baseKey", terms.base_key);
  visit("strictExitCodes", terms.strict_exit_codes);
  visit("finished", terms.finished);
}

struct MemberWriter {
  ReportJson& object;
  void operator()(const char* key, const auto& member) const { object[key] = member; }
};

/// A member that an older report lacks keeps its default.
struct MemberReader {
  const ReportJson& object;
  void operator()(const char* key, auto& member) const { member = object.value(key, member); }
};

ReportJson number_or_null(std::optional<double> number) {
  return number ? ReportJson(*number) : ReportJson(nullptr);
}

} // namespace

void to_json(ReportJson& json, const Score& score) {
  json = {
      {"ms", number_or_null(score.ms())}, {"msi", number_or_null(score.msi())}, {"mutants", score.total()}};
  for (std::size_t index = 0; index < verdict_count; ++index) {
    const auto verdict = static_cast<Verdict>(index);
    json["verdicts"][std::string(name_of(verdict))] = score.count(verdict);
  }
  for (const auto& [key, range] :
       {std::pair("msRange", score.ms_range()), std::pair("msiRange", score.msi_range())})
    if (range) json[key] = {range->least, range->most};
  if (score.passed_so_far() > 0) json["passedSoFar"] = score.passed_so_far();
}

void to_json(ReportJson& json, const Thresholds& thresholds) {
  each_threshold(thresholds, MemberWriter{json});
}

void from_json(const ReportJson& json, Thresholds& thresholds) {
  each_threshold(thresholds, MemberReader{json});
}

TestFilter read_test_filter(const ReportJson& json) {
  TestFilter filter;
  each_filter_member(filter, MemberReader{json});
  return filter;
}

void to_json(ReportJson& json, const PhaseTime& phase) {
  each_phase_member(phase, MemberWriter{json});
}

void from_json(const ReportJson& json, PhaseTime& phase) {
  each_phase_member(phase, MemberReader{json});
}

void to_json(ReportJson& json, const WorkDone& work) {
  each_work_member(work, MemberWriter{json});
}

void from_json(const ReportJson& json, WorkDone& work) {
  each_work_member(work, MemberReader{json});
}

void to_json(ReportJson& json, const ShardMetadata& terms) {
  each_shard_term(terms, MemberWriter{json});
}

void from_json(const ReportJson& json, ShardMetadata& terms) {
  each_shard_term(terms, MemberReader{json});
}

ReportJson run_overview(const Results& results) {
  ReportJson overview = {{"project", results.project},
                         {"configuration", results.configuration},
                         {"scope", results.scope},
                         {"comparedTo", results.compared_to},
                         {"inputsDigest", results.inputs_digest},
                         {"thresholds", results.thresholds},
                         {"score", score_of(results)},
                         {"reused", score_of(results, /*from_cache=*/true).total()},
                         {"executedScore", score_of(results, /*from_cache=*/false)},
                         {"subjects", ReportJson::array()},
                         {"warnings", results.warnings},
                         {"work", results.work}};
  if (const SanitizerKills kills = sanitizer_kills(results); kills.tried > 0)
    overview["sanitizers"] = {{"tried", kills.tried}, {"killed", kills.killed}};
  each_filter_member(results.test_filter, MemberWriter{overview["testFilter"]});
  if (results.shard) overview["shard"] = {{"number", results.shard->number}, {"count", results.shard->count}};
  for (const SubjectScore& subject : subject_scores(results))
    overview["subjects"].push_back(
        {{"name", subject.name}, {"thresholds", subject.thresholds}, {"score", subject.score}});
  for (const auto& [lane, count] : lane_counts(results))
    overview["work"]["lanes"][std::string(name_of(lane))] = count;
  return overview;
}

void put_bytes(ReportJson& object, const std::string& key, const std::string& bytes) {
  std::string text = to_valid_utf8(bytes);
  if (text != bytes) object[key + "Base64"] = llvm::encodeBase64(bytes);
  object[key] = std::move(text);
}

std::string get_bytes(const ReportJson& object, const std::string& key) {
  const auto exact = object.find(key + "Base64");
  if (exact == object.end()) return object.value(key, "");
  std::vector<char> bytes;
  if (llvm::Error error = llvm::decodeBase64(exact->get<std::string>(), bytes))
    throw Error(llvm::toString(std::move(error)));
  return {bytes.begin(), bytes.end()};
}

std::string dump_json(const ReportJson& json, int indent) {
  return json.dump(indent, ' ', false, ReportJson::error_handler_t::replace);
}

} // namespace cmutate
