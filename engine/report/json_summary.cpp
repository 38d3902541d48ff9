#include "engine/report/json_summary.hpp"

#include "engine/report/diff.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/report/json_suggestions.hpp"
#include "engine/report/outcome.hpp"

namespace cmutate {
namespace {

ReportJson brief_mutants(const Results& results, std::optional<Verdict> only,
                         const std::optional<TestSuggester>& suggester = {}) {
  ReportJson list = ReportJson::array();
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const MutantResult& mutant : file.mutants) {
      if (only && mutant.status.verdict != *only) continue;
      list.push_back(brief_mutant_json(file, lines, mutant));
      if (suggester) list.back()["suggestion"] = suggestion_json(suggester->suggest(file, mutant));
    }
  }
  return list;
}

} // namespace

ReportJson brief_mutant_json(const FileResults& file, const LineIndex& lines, const MutantResult& mutant) {
  const Position position = editor_position(file, lines, mutant);
  ReportJson json = {{"id", mutant.id},
                     {"file", file.path},
                     {"line", position.line},
                     {"column", position.column},
                     {"function", mutant.function},
                     {"operator", mutant.operator_name},
                     {"original", mutant.span.in(file.text)},
                     {"replacement", mutant.replacement},
                     {"subjects", mutant.subjects},
                     {"verdict", name_of(mutant.status.verdict)}};
  if (!mutant.status.reason.empty()) json["reason"] = mutant.status.reason;
  if (is_alive(mutant.status.verdict)) put_explanation(json, mutant);
  return json;
}

std::string json_summary(const Results& results, const std::vector<Path>& reports, int exit_code,
                         const SummaryOptions& options) {
  ReportJson summary = run_overview(results);
  std::optional<TestSuggester> suggester;
  if (options.suggest_tests) {
    suggester.emplace(results, options.frameworks);
    summary["testsByKills"] = test_kills_json(results);
  }
  summary["gaps"] = gaps_json(find_gaps(results));
  summary["survivors"] = brief_mutants(results, Verdict::survived, suggester);
  summary["missedThresholds"] = missed_thresholds(results);
  summary["reports"] = std::vector<std::string>(reports.begin(), reports.end());
  summary["exitCode"] = exit_code;
  if (!options.dashboard.empty()) summary["dashboard"] = options.dashboard;
  return dump_json(summary, 2) + "\n";
}

std::string json_mutant_listing(const Results& results) {
  const ReportJson listing = {{"project", results.project},
                              {"scope", results.scope},
                              {"warnings", results.warnings},
                              {"mutants", brief_mutants(results, std::nullopt)}};
  return dump_json(listing, 2) + "\n";
}

} // namespace cmutate
