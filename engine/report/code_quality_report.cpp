#include "engine/report/code_quality_report.hpp"

#include "engine/report/ci_findings.hpp"
#include "engine/report/json_fields.hpp"

namespace cmutate {

std::string code_quality_report(const Results& results) {
  const RepositoryPaths paths(results.source_root);
  ReportJson findings = ReportJson::array();
  for (const Gap& gap : gaps_to_review(results)) {
    const GapStep& lead = gap.lead();
    const char* usual_severity = gap.is_new() ? "major" : "minor";
    findings.push_back(
        {{"description", excerpt_of(lead.title, 500) + ". " + join(step_sentences(gap), " ")},
         {"check_name", "cmutate/" + std::string(name_of(lead.kind))},
         {"fingerprint", gap.lead_mutant().id},
         {"severity", lead.low_priority.empty() ? usual_severity : "info"},
         {"location", {{"path", paths.of(gap.file->path)}, {"lines", {{"begin", lead.line}}}}}});
  }
  return dump_json(findings) + "\n";
}

} // namespace cmutate
