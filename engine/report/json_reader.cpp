#include "engine/report/json_fields.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/report/json_report.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <map>

namespace cmutate {
namespace {

template <typename Value>
Value known(const std::optional<Value>& value, std::string_view name) {
  if (!value) throw Error(fmt::format("\"{}\" is no verdict or lane", name));
  return *value;
}

Error no_such_test(const ReportJson& id) {
  return Error(fmt::format("there is no test with the id {}", dump_json(id)));
}

UnitIndex unit_index(const ReportJson& id) {
  UnitIndex index = 0;
  if (!llvm::to_integer(id.get_ref<const std::string&>(), index, 10)) throw no_such_test(id);
  return index;
}

std::vector<UnitIndex> unit_indices(const ReportJson& mutant, const char* key) {
  if (!mutant.contains(key)) return {};
  std::vector<UnitIndex> indices(mutant[key].size());
  std::transform(mutant[key].begin(), mutant[key].end(), indices.begin(), unit_index);
  return indices;
}

MutantStatus read_status(const ReportJson& json) {
  const std::string verdict = json.at("verdict");
  const std::string lane = json.value("lane", std::string(name_of(Lane::none)));
  const std::vector<UnitIndex> killers = unit_indices(json, "killedBy");
  return {.verdict = known(verdict_named(verdict), verdict),
          .reason = json.value("statusReason", ""),
          .covered_by = unit_indices(json, "coveredBy"),
          .killed_by = killers.empty() ? std::nullopt : std::optional(killers.front()),
          .chosen_by = json.value("chosenBy", ""),
          .lane = known(lane_named(lane), lane),
          .tests_completed = json.value("testsCompleted", 0U),
          .seconds = json.value("duration", 0.0) / 1e3,
          .from_cache = json.value("fromCache", false),
          .history_note = json.value("historyNote", ""),
          .log = json.value("log", ""),
          .passed_so_far = json.value("passedSoFar", false)};
}

MutantResult read_mutant(const ReportJson& json) {
  MutantResult mutant{.id = json.at("stableId"),
                      .operator_name = json.at("mutatorName"),
                      .span = {json.at("bytes").at(0), json.at("bytes").at(1)},
                      .replacement = get_bytes(json, "replacement"),
                      .function = json.at("function"),
                      .subjects = json.at("subjects"),
                      .status = read_status(json),
                      .is_new = json.value("isNew", false),
                      .replaces_body = json.value("replacesBody", false),
                      .function_offset = json.value("functionByte", 0U),
                      .is_internal = json.value("isInternal", false),
                      .is_changed = json.value("isChanged", false),
                      .is_newly_killed = json.value("isNewlyKilled", false)};
  read_explanation(json, mutant);
  return mutant;
}

TestUnit read_unit(const ReportJson& json, const std::string& file) {
  TestUnit unit{get_bytes(json, "name"), get_bytes(json, "test"), json.at("framework"),
                get_bytes(json, "case"), file};
  if (json.contains("location")) unit.line = json["location"].at("start").at("line");
  return unit;
}

/// Takes each mutant and test out of the document as soon as it is parsed: as JSON values, they would take
/// several times the size of the report.
class ListReader {
public:
  /// The parser's callback. Tells whether the value stays in the document.
  bool operator()(int depth, ReportJson::parse_event_t event, const ReportJson& value) {
    if (event == ReportJson::parse_event_t::key && depth < std::ssize(keys_)) keys_.at(depth) = value;
    // Gaps follow from the rest.
    if (event == ReportJson::parse_event_t::key && depth == 2 && keys_[1] == "cmutate" && value == "gaps")
      return false;
    if (event != ReportJson::parse_event_t::object_end || depth != std::ssize(keys_)) return true;
    const auto& [root, section, file, list] = keys_;
    try {
      if (section == "files" && list == "mutants")
        mutants_[file].push_back(read_mutant(value));
      else if (section == "testFiles" && list == "tests")
        units_[unit_index(value.at("id"))] = read_unit(value, file);
      else
        return true;
    } catch (const std::exception&) {
      if (!failure_) failure_ = std::current_exception(); // it may yet turn out to be of another format
    }
    return false;
  }

  /// Gives the results their tests and files.
  void finish(const ReportJson& files, Results& results) {
    if (failure_) std::rethrow_exception(failure_);
    for (auto& [index, unit] : units_) {
      require_test(index);
      results.tests.push_back(std::move(unit));
    }
    for (const auto& entry : files.items()) {
      if (const ReportJson& left = entry.value().at("mutants"); !left.is_array() || !left.empty())
        throw Error(fmt::format("the mutants of {} are no list of objects", entry.key()));
      results.files.push_back({get_bytes(entry.value(), "path"), get_bytes(entry.value(), "source"),
                               std::move(mutants_[entry.key()])});
      check_references(results.files.back());
    }
  }

private:
  void require_test(UnitIndex index) const {
    if (index >= units_.size()) throw no_such_test(std::to_string(index));
  }

  void check_references(const FileResults& file) const {
    for (const MutantResult& mutant : file.mutants) {
      if (mutant.span.begin > mutant.span.end ||
          std::max(mutant.span.end, mutant.function_offset) > file.text.size())
        throw Error(fmt::format("a mutant lies outside the text of {}", file.path));
      if (mutant.status.killed_by) require_test(*mutant.status.killed_by);
      for (const UnitIndex unit : mutant.status.covered_by) require_test(unit);
    }
  }

  /// The last key at each depth.
  std::array<std::string, 4> keys_;
  std::map<std::string, std::vector<MutantResult>> mutants_;
  std::map<UnitIndex, TestUnit> units_;
  std::exception_ptr failure_;
};

std::optional<Shard> read_shard(const ReportJson& own) {
  if (!own.contains("shard")) return std::nullopt;
  const Shard shard{own["shard"].at("number"), own["shard"].at("count")};
  if (shard.number == 0 || shard.number > shard.count) throw Error("there is no shard " + name_of(shard));
  return shard;
}

Results read_results(const ReportJson& report, ListReader& lists) {
  const ReportJson& own = report.at("cmutate");
  Results results{.project = own.at("project"),
                  .source_root = get_bytes(report, "projectRoot"),
                  .build_root = get_bytes(own, "buildRoot"),
                  .configuration = own.at("configuration"),
                  .scope = own.at("scope"),
                  .shard = read_shard(own),
                  .test_filter = read_test_filter(own.at("testFilter")),
                  .inputs_digest = own.value("inputsDigest", ""),
                  .compared_to = own.value("comparedTo", ""),
                  .thresholds = own.at("thresholds"),
                  .warnings = own.at("warnings"),
                  .work = own.at("work"),
                  .shard_metadata = own.value("shard", ShardMetadata())};
  for (const ReportJson& subject : own.at("subjects"))
    results.subjects.push_back({subject.at("name"), subject.at("thresholds")});
  for (const ReportJson& entry : own.value("leftOut", ReportJson::array()))
    results.left_out[entry.at("file")] = entry.at("reason");
  lists.finish(report.at("files"), results);
  return results;
}

Error corrupt_report(const Path& file, std::string_view cause) {
  // A parse error quotes its last token, which may be a whole source file.
  constexpr std::size_t longest_cause = 200;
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

Results read_report(const Path& file) {
  if (!fs::exists(file))
    throw Error(fmt::format("there is no report at {}", file.string()), "`cmutate run` writes one.");
  try {
    ListReader lists;
    const ReportJson report = ReportJson::parse(read_file(file), std::ref(lists));
    check_format(file, report);
    try {
      return read_results(report, lists);
    } catch (const Error& error) {
      throw corrupt_report(file, error.what());
    }
  } catch (const ReportJson::exception& error) {
    const std::string_view what = error.what();
    throw corrupt_report(file, what.substr(what.find(' ') + 1)); // without "[json.exception.…]"
  }
}

} // namespace cmutate
