#include "engine/report/json_fields.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/report/json_report.hpp"
#include "engine/report/utf16_positions.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace cmutate {
namespace {

const char* status_of(Verdict verdict) {
  switch (verdict) {
  case Verdict::killed:
    return "Killed";
  case Verdict::timeout:
    return "Timeout";
  case Verdict::survived:
    return "Survived";
  case Verdict::no_coverage:
  case Verdict::unresolved:
    return "NoCoverage";
  case Verdict::neutral:
  case Verdict::equivalent:
  case Verdict::ignored:
    return "Ignored";
  case Verdict::compile_error:
    return "CompileError";
  case Verdict::runtime_error:
    return "RuntimeError";
  case Verdict::pending:
    break;
  }
  return "Pending";
}

ReportJson position_json(Position position) {
  return {{"line", position.line}, {"column", position.column}};
}

void put_status(ReportJson& json, const MutantStatus& status) {
  json["status"] = status_of(status.verdict);
  json["verdict"] = name_of(status.verdict);
  json["fromCache"] = status.from_cache;
  if (!status.reason.empty()) json["statusReason"] = status.reason;
  if (status.passed_so_far) json["passedSoFar"] = true;
  if (!status.history_note.empty()) json["historyNote"] = status.history_note;
  if (!status.chosen_by.empty()) json["chosenBy"] = status.chosen_by;
  if (!status.log.empty()) json["log"] = status.log;
  if (status.lane != Lane::none) json["lane"] = name_of(status.lane);
  if (status.tests_completed > 0) json["testsCompleted"] = status.tests_completed;
  if (status.seconds > 0) json["duration"] = std::round(status.seconds * 1e6) / 1e3;
  if (status.killed_by) json["killedBy"].push_back(std::to_string(*status.killed_by));
}

ReportJson mutant_json(const MutantResult& mutant, const PositionsByOffset& positions) {
  ReportJson json;
  json["id"] = mutant.id;
  json["stableId"] = mutant.id;
  json["mutatorName"] = mutant.operator_name;
  json["location"]["start"] = position_json(positions.at(mutant.span.begin));
  json["location"]["end"] = position_json(positions.at(mutant.span.end));
  json["bytes"] = {mutant.span.begin, mutant.span.end};
  json["function"] = mutant.function;
  json["subjects"] = mutant.subjects;
  put_bytes(json, "replacement", mutant.replacement);
  put_status(json, mutant.status);
  if (mutant.replaces_body) json["replacesBody"] = true;
  if (mutant.function_offset != 0) json["functionByte"] = mutant.function_offset;
  if (mutant.is_internal) json["isInternal"] = true;
  if (mutant.is_changed) json["isChanged"] = true;
  if (mutant.is_newly_killed) json["isNewlyKilled"] = true;
  put_explanation(json, mutant);
  if (mutant.is_new) {
    json["isNew"] = true;
    json["description"] = "New: at the base it was detected, or did not exist.";
  }
  return json;
}

/// Appends an object without its closing brace, and the key of one more member.
void open_member(std::string& out, const ReportJson& object, std::string_view key) {
  out += dump_json(object);
  out.back() = ',';
  out += fmt::format("\n\"{}\":", key);
}

/// `coveredBy` may be most of a report, and is too long to go through JSON values.
void append_mutant(std::string& out, const MutantResult& mutant, const PositionsByOffset& positions) {
  out += dump_json(mutant_json(mutant, positions));
  if (mutant.status.covered_by.empty()) return;
  out.pop_back();
  fmt::format_to(std::back_inserter(out), R"(,"coveredBy":["{}"]}})",
                 fmt::join(mutant.status.covered_by, R"(",")"));
}

/// One mutant at a time, so that no tree of the whole report is ever in memory.
void append_file(std::string& out, const FileResults& file) {
  ReportJson head = {{"language", file.path.ends_with(".c") ? "c" : "cpp"}};
  put_bytes(head, "path", file.path);
  put_bytes(head, "source", file.text);
  out += fmt::format("\n{}:", dump_json(file.path));
  open_member(out, head, "mutants");
  out += '[';
  const PositionsByOffset positions = utf16_positions(file);
  for (const MutantResult& mutant : file.mutants) {
    out += &mutant == &file.mutants.front() ? "\n" : ",\n";
    append_mutant(out, mutant, positions);
  }
  out += "]}";
}

/// A test's id is its index: `coveredBy` may hold millions of them.
ReportJson test_files_json(const std::vector<TestUnit>& units) {
  ReportJson files = ReportJson::object();
  for (std::size_t index = 0; index < units.size(); ++index) {
    const TestUnit& unit = units[index];
    ReportJson test = {{"id", std::to_string(index)}, {"framework", unit.framework}};
    put_bytes(test, "name", unit.id);
    put_bytes(test, "test", unit.test);
    put_bytes(test, "case", unit.case_name);
    if (unit.line > 0) test["location"]["start"] = position_json({unit.line, 1});
    files[to_valid_utf8(unit.file)]["tests"].push_back(std::move(test));
  }
  return files;
}

std::string sources_digest(const std::vector<FileResults>& files) {
  std::map<std::string_view, std::string> digests;
  for (const FileResults& file : files) digests[file.path] = digest_of(file.text);
  Key key("report-sources/1");
  for (const auto& [path, digest] : digests) key.add("path", path).add("text", digest);
  return key.finish();
}

ReportJson report_head(const Results& results) {
  const Thresholds& thresholds = results.thresholds;
  ReportJson head = {{"schemaVersion", "2"},
                     {"framework", {{"name", "CMutate"}, {"version", version()}}},
                     {"thresholds",
                      {{"high", std::lround(std::max(thresholds.high, thresholds.low))},
                       {"low", std::lround(thresholds.low)}}},
                     {"cmutate", run_overview(results)}};
  put_bytes(head, "projectRoot", results.source_root.string());
  if (!results.tests.empty()) head["testFiles"] = test_files_json(results.tests);
  ReportJson& own = head["cmutate"];
  own["formatVersion"] = report_format_version;
  own["sourcesDigest"] = sources_digest(results.files);
  own["gaps"] = gaps_json(find_gaps(results));
  for (const auto& [file, reason] : results.left_out)
    own["leftOut"].push_back({{"file", file}, {"reason", reason}});
  if (results.shard) own["shard"].update(results.shard_metadata);
  put_bytes(own, "buildRoot", results.build_root.string());
  return head;
}

} // namespace

std::string json_report(const Results& results) {
  std::string out;
  open_member(out, report_head(results), "files");
  out += '{';
  for (const FileResults& file : results.files) {
    if (&file != &results.files.front()) out += ',';
    append_file(out, file);
  }
  out += "}}\n";
  return out;
}

} // namespace cmutate
