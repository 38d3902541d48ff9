#include "engine/report/sarif_report.hpp"

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/report/ci_findings.hpp"
#include "engine/report/json_fields.hpp"
#include "engine/report/outcome.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/url.hpp"

#include <fmt/core.h>

#include <set>

namespace cmutate {
namespace {

/// Escapes what SARIF would read as a placeholder, `{0}`, or as a link, `[text](target)`.
ReportJson sarif_message(std::string_view text) {
  return {{"text", replace_all(replace_all(replace_all(text, "{", "{{"), "}", "}}"), "](", "] (")}};
}

ReportJson sarif_rule(const std::string& name) {
  const Operator* known = find_operator(name); // a stored report may name one that is gone
  const std::string edit =
      known == nullptr ? "" : fmt::format(" For example, `{}` becomes `{}`.", known->before, known->after);
  return {{"id", name},
          {"shortDescription", sarif_message("Undetected mutant: " + name)},
          {"fullDescription", sarif_message("The tests still pass after a small edit to this code." + edit)},
          {"help", sarif_message("Add a test that fails with the edit. If the edit changes nothing, put the "
                                 "comment `// cmutate:equivalent " +
                                 name + ": <why>` on its line.")},
          {"properties", {{"tags", ReportJson::array({"testing"})}}}};
}

ReportJson sarif_location(const LiveMutant& live) {
  ReportJson location;
  location["physicalLocation"] = {
      {"artifactLocation", {{"uri", url_encoded_path(live.path)}, {"uriBaseId", "%SRCROOT%"}}},
      {"region",
       {{"startLine", live.start.line},
        {"startColumn", live.start.column},
        {"endLine", live.end.line},
        {"endColumn", live.end.column}}}};
  if (!live.mutant->function.empty())
    location["logicalLocations"].push_back(
        {{"fullyQualifiedName", live.mutant->function}, {"kind", "function"}});
  return location;
}

ReportJson sarif_result(const Results& results, const LiveMutant& live) {
  const MutantResult& mutant = *live.mutant;
  const std::string message =
      live.leads_gap() ? excerpt_of(live.gap->lead().title, 500) + ".\n" + explanation_of(results, *live.gap)
                       : headline_of(mutant) + ".\n" + explanation_of(results, *live.file, mutant);
  // GitHub tells alerts apart by the line's hash alone, and would compute one hash for all results on a line.
  ReportJson result = {
      {"ruleId", mutant.operator_name},
      {"level", live.survived() ? "warning" : "note"},
      {"message", sarif_message(message)},
      {"locations", ReportJson::array({sarif_location(live)})},
      {"partialFingerprints", {{"stableId/v1", mutant.id}, {"primaryLocationLineHash", mutant.id + ":1"}}},
      {"properties",
       {{"verdict", name_of(mutant.status.verdict)},
        {"subjects", mutant.subjects},
        {"gap", live.gap->lead_mutant().id}}}};
  if (live.survived()) result["properties"]["missing"] = name_of(mutant.status.explanation.missing);
  if (!results.compared_to.empty()) result["baselineState"] = mutant.is_new ? "new" : "unchanged";
  return result;
}

ReportJson sarif_invocation(const std::vector<std::string>& warnings) {
  ReportJson notifications = ReportJson::array();
  for (const std::string& warning : warnings)
    notifications.push_back({{"level", "warning"}, {"message", sarif_message(warning)}});
  return {{"executionSuccessful", true}, {"toolExecutionNotifications", std::move(notifications)}};
}

} // namespace

std::string sarif_report(const Results& results, std::size_t most_results) {
  const std::vector<Gap> gaps = find_gaps(results);
  std::vector<LiveMutant> mutants = live_mutants(results, gaps);
  std::vector<std::string> warnings = results.warnings;
  if (mutants.size() > most_results) {
    warnings.push_back(
        fmt::format("Only the first {} of {} undetected mutants are listed.", most_results, mutants.size()));
    mutants.resize(most_results);
  }
  ReportJson run = {{"columnKind", "utf16CodeUnits"},
                    {"invocations", ReportJson::array({sarif_invocation(warnings)})},
                    {"properties", {{"score", score_of(results)}}},
                    {"results", ReportJson::array()}};
  std::set<std::string> operators;
  for (const LiveMutant& live : mutants) {
    run["results"].push_back(sarif_result(results, live));
    operators.insert(live.mutant->operator_name);
  }
  ReportJson& driver = run["tool"]["driver"];
  driver = {{"name", "CMutate"}, {"version", version()}, {"rules", ReportJson::array()}};
  for (const std::string& name : operators) driver["rules"].push_back(sarif_rule(name));

  ReportJson log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return dump_json(log) + "\n";
}

} // namespace cmutate
