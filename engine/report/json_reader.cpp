#include "engine/report/json_fields.hpp"
#include "engine/report/json_report.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

namespace cmutate {
namespace {

template <typename Value>
Value known(const std::optional<Value>& value, std::string_view name) {
  if (!value) throw Error(fmt::format("\"{}\" is no verdict or lane", name));
  return *value;
}

UnitIndex unit_index(const ReportJson& id, std::size_t unit_count) {
  UnitIndex index = 0;
  if (!llvm::to_integer(id.get_ref<const std::string&>(), index, 10) || index >= unit_count)
    throw Error(fmt::format("there is no test with the id {}", dump_json(id)));
  return index;
}

std::vector<UnitIndex> unit_indices(const ReportJson& mutant, const char* key, std::size_t unit_count) {
  std::vector<UnitIndex> indices;
  if (mutant.contains(key))
    for (const ReportJson& id : mutant[key]) indices.push_back(unit_index(id, unit_count));
  return indices;
}

Judgement read_judgement(const ReportJson& json, std::size_t unit_count) {
  const std::string verdict = json.at("verdict");
  const std::string lane = json.value("lane", std::string(name_of(Lane::none)));
  const std::vector<UnitIndex> killers = unit_indices(json, "killedBy", unit_count);
  return {.verdict = known(verdict_named(verdict), verdict),
          .reason = json.value("statusReason", ""),
          .covered_by = unit_indices(json, "coveredBy", unit_count),
          .killed_by = killers.empty() ? std::nullopt : std::optional(killers.front()),
          .chosen_by = json.value("chosenBy", ""),
          .lane = known(lane_named(lane), lane),
          .tests_completed = json.value("testsCompleted", 0U),
          .seconds = json.value("duration", 0.0) / 1e3,
          .from_cache = json.value("fromCache", false),
          .history_note = json.value("historyNote", ""),
          .log = json.value("log", "")};
}

FileResults read_file_results(const ReportJson& json, std::size_t unit_count) {
  FileResults file{get_bytes(json, "path"), get_bytes(json, "source")};
  for (const ReportJson& mutant : json.at("mutants")) {
    const Span span{mutant.at("bytes").at(0), mutant.at("bytes").at(1)};
    if (span.begin > span.end || span.end > file.text.size())
      throw Error(fmt::format("a mutant lies outside the text of {}", file.path));
    file.mutants.push_back({.id = mutant.at("stableId"),
                            .operator_name = mutant.at("mutatorName"),
                            .span = span,
                            .replacement = get_bytes(mutant, "replacement"),
                            .function = mutant.at("function"),
                            .subjects = mutant.at("subjects"),
                            .judgement = read_judgement(mutant, unit_count),
                            .is_new = mutant.value("isNew", false),
                            .replaces_body = mutant.value("replacesBody", false),
                            .hint = mutant.value("hint", "")});
  }
  return file;
}

std::vector<TestUnit> read_units(const ReportJson& test_files) {
  std::size_t count = 0;
  for (const ReportJson& file : test_files) count += file.at("tests").size();
  std::vector<TestUnit> units(count);
  for (const auto& file : test_files.items()) {
    for (const ReportJson& test : file.value().at("tests")) {
      TestUnit& unit = units[unit_index(test.at("id"), count)];
      unit = {get_bytes(test, "name"), get_bytes(test, "test"), test.at("framework"), get_bytes(test, "case"),
              file.key()};
      if (test.contains("location")) unit.line = test["location"].at("start").at("line");
    }
  }
  return units;
}

std::optional<Shard> read_shard(const ReportJson& own) {
  if (!own.contains("shard")) return std::nullopt;
  const Shard shard{own["shard"].at("number"), own["shard"].at("count")};
  if (shard.number == 0 || shard.number > shard.count) throw Error("there is no shard " + name_of(shard));
  return shard;
}

Results read_results(const ReportJson& report) {
  const ReportJson& own = report.at("cmutate");
  Results results{.project = own.at("project"),
                  .source_root = get_bytes(report, "projectRoot"),
                  .build_root = get_bytes(own, "buildRoot"),
                  .configuration = own.at("configuration"),
                  .scope = own.at("scope"),
                  .shard = read_shard(own),
                  .test_filter = own.at("testFilter"),
                  .inputs_digest = own.value("inputsDigest", ""),
                  .compared_to = own.value("comparedTo", ""),
                  .thresholds = own.at("thresholds"),
                  .warnings = own.at("warnings"),
                  .work = own.at("work")};
  for (const ReportJson& subject : own.at("subjects"))
    results.subjects.push_back({subject.at("name"), subject.at("thresholds")});
  if (report.contains("testFiles")) results.tests = read_units(report["testFiles"]);
  for (const ReportJson& file : report.at("files"))
    results.files.push_back(read_file_results(file, results.tests.size()));
  return results;
}

Error corrupt_report(const Path& file, std::string_view cause) {
  constexpr std::size_t longest_cause =
      200; // a parse error quotes its last token, which may be a whole source
  return Error(fmt::format("the report {} is corrupt: {}", file.string(), cause.substr(0, longest_cause)),
               "`cmutate run` writes a new one.");
}

void check_format(const Path& file, const ReportJson& report) {
  if (!report.contains("cmutate"))
    throw Error(fmt::format("{} is not a report of CMutate's", file.string()),
                fmt::format("Name a {}.", json_report_name));
  const int format = report["cmutate"].at("formatVersion");
  if (format > report_format_version)
    throw NewerFormat(fmt::format("the report {} has format {}, and this CMutate reads up to {}",
                                  file.string(), format, report_format_version),
                      "Use the newer CMutate that wrote it.");
}

} // namespace

Path stored_results_file(const Path& reports_dir) {
  const Path unreported = reports_dir / unreported_results_name;
  return fs::exists(unreported) ? unreported : reports_dir / json_report_name;
}

Results read_report(const Path& path) {
  return read_shard_report(path).results;
}

ShardReport read_shard_report(const Path& path) {
  const Path file = fs::is_directory(path) ? stored_results_file(path) : path;
  if (!fs::exists(file))
    throw Error(fmt::format("there is no report at {}", file.string()), "`cmutate run` writes one.");
  try {
    const ReportJson report = ReportJson::parse(read_file(file));
    check_format(file, report);
    try {
      return {file, read_results(report), report["cmutate"].value("shard", ShardTerms())};
    } catch (const Error& error) {
      throw corrupt_report(file, error.what());
    }
  } catch (const ReportJson::exception& error) {
    const std::string_view what = error.what();
    throw corrupt_report(file, what.substr(what.find(' ') + 1)); // without "[json.exception.…]"
  }
}

} // namespace cmutate
