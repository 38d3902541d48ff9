#include "plugin/cli/stored_report.hpp"

#include "engine/mutants/scope/mutant_ids.hpp"
#include "engine/support/error.hpp"

#include <map>

namespace cmutate {

std::vector<ReportedMutant> find_all_reported(const Results& report,
                                              const std::vector<std::string>& prefixes) {
  std::vector<std::string> all_ids;
  std::map<std::string_view, ReportedMutant> by_id;
  for (const ReportedMutant& reported : all_reported(report)) {
    all_ids.push_back(reported.mutant->id);
    by_id.emplace(reported.mutant->id, reported);
  }
  const MutantIds ids(std::move(all_ids));
  std::vector<ReportedMutant> found;
  found.reserve(prefixes.size());
  for (const std::string& prefix : prefixes)
    found.push_back(
        by_id.at(ids.complete(prefix, "Take the id from the latest `cmutate run` or its report.")));
  return found;
}

ReportedMutant find_reported(const Results& report, const std::string& prefix) {
  return find_all_reported(report, {prefix}).front();
}

void require_up_to_date(const FileResults& file, const Path& source_root) {
  if (!is_up_to_date(file, source_root))
    throw Error(file.path + " has changed since the report was written", "Run `cmutate run` again first.");
}

Path source_root_of(const Results& report, const BuildLocation& location) {
  const bool report_knows = location.build_root.empty() && fs::exists(report.source_root);
  return report_knows ? report.source_root : location.source_root;
}

} // namespace cmutate
