#include "engine/report/reported_mutant.hpp"

#include "engine/support/files.hpp"

namespace cmutate {

std::vector<ReportedMutant> all_reported(const Results& report) {
  std::vector<ReportedMutant> mutants;
  for (const FileResults& file : report.files)
    for (const MutantResult& mutant : file.mutants) mutants.push_back({&file, &mutant});
  return mutants;
}

bool is_up_to_date(const FileResults& file, const Path& source_root) {
  const Path path = source_root / file.path;
  return fs::is_regular_file(path) && read_file(path) == file.text;
}

} // namespace cmutate
