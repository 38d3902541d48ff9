#include "engine/store/results_table.hpp"

#include "engine/model/serialisers.hpp"
#include "engine/report/json_fields.hpp"

namespace cmutate {

void to_json(nlohmann::json& out, const MutantStatus& status) {
  out = {{"verdict", name_of(status.verdict)},
         {"reason", status.reason},
         {"covered_by", as_binary(status.covered_by)},
         {"killed_by", status.killed_by},
         {"chosen_by", status.chosen_by},
         {"lane", name_of(status.lane)},
         {"tests_completed", status.tests_completed},
         {"seconds", status.seconds},
         {"from_cache", status.from_cache},
         {"history_note", status.history_note},
         {"log", status.log}};
  if (status.verdict == Verdict::survived) out["explanation"] = status.explanation;
  if (status.passed_so_far) out["passed_so_far"] = true;
  if (status.was_killed_before) out["was_killed_before"] = true;
}

void from_json(const nlohmann::json& in, MutantStatus& status) {
  status = {.verdict = verdict_named(in.at("verdict").get<std::string>()).value_or(Verdict::pending),
            .reason = in.at("reason"),
            .covered_by = from_binary<UnitIndex>(in.at("covered_by")),
            .killed_by = in.at("killed_by").get<std::optional<UnitIndex>>(),
            .chosen_by = in.at("chosen_by"),
            .lane = lane_named(in.at("lane").get<std::string>()).value_or(Lane::none),
            .tests_completed = in.at("tests_completed"),
            .seconds = in.at("seconds"),
            .from_cache = in.at("from_cache"),
            .history_note = in.at("history_note"),
            .log = in.at("log"),
            .explanation = in.value("explanation", Explanation()),
            .passed_so_far = in.value("passed_so_far", false),
            .was_killed_before = in.value("was_killed_before", false)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MutantResult, id, operator_name, span, replacement, function,
                                                subjects, status, is_new, replaces_body, hint, is_ruled_out,
                                                function_offset, is_internal, is_changed, is_newly_killed,
                                                reached_around)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileResults, path, text, mutants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, number, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SubjectGate, name, thresholds)
// The files have rows of their own, so that only one of them at a time is in memory as JSON values.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Results, project, source_root, build_root, configuration, scope, shard,
                                   test_filter, inputs_digest, compared_to, thresholds, subjects, tests,
                                   warnings, work, shard_metadata, left_out)

namespace {

constexpr std::string_view results_format = "results/1";

} // namespace

void write_results_table(const Database& history, const Results& results, const std::string& report_digest) {
  history.transaction([&] {
    history.execute("DELETE FROM results");
    Statement insert = history.prepare("INSERT INTO results VALUES(?, ?)");
    insert.with(std::string(), Blob{pack(results_format, nlohmann::json::array({report_digest, results}))})
        .step();
    for (const FileResults& file : results.files)
      insert.with(file.path, Blob{pack(results_format, file)}).step();
  });
}

std::optional<Results> read_results_table(const Database& history, const std::string& report_digest) {
  // One query, so that a run's checkpoint cannot come between the rows.
  Statement row = history.prepare("SELECT content FROM results ORDER BY file");
  auto first =
      row.step() ? unpack<std::pair<std::string, Results>>(row.bytes(0), results_format) : std::nullopt;
  if (!first || (!report_digest.empty() && first->first != report_digest)) return std::nullopt;
  Results results = std::move(first->second);
  while (row.step()) {
    std::optional<FileResults> file = unpack<FileResults>(row.bytes(0), results_format);
    if (!file) return std::nullopt;
    results.files.push_back(std::move(*file));
  }
  return results;
}

} // namespace cmutate
