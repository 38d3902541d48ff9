#include "plugin/cli/stored_report.hpp"

#include "engine/scope/mutant_ids.hpp"

#include <algorithm>

namespace cmutate {

ReportedMutant find_reported(const Results& report, const std::string& prefix) {
  std::vector<std::string> ids;
  std::vector<ReportedMutant> mutants;
  for (const FileResults& file : report.files)
    for (const MutantResult& mutant : file.mutants) {
      ids.push_back(mutant.id);
      mutants.push_back({&file, &mutant});
    }
  const std::string id = complete_id(prefix, ids, "Take the id from the latest `cmutate run` or its report.");
  return mutants.at(static_cast<std::size_t>(std::ranges::find(ids, id) - ids.begin()));
}

bool is_up_to_date(const FileResults& file, const Path& source_root) {
  const Path path = source_root / file.path;
  return fs::is_regular_file(path) && read_file(path) == file.text;
}

} // namespace cmutate
