#include "engine/store/results/run_results.hpp"

#include "engine/model/report_files.hpp"

namespace cmutate {

RunResults::RunResults(const RunContext& context, const Inventory& inventory)
    : context_(context), inventory_(inventory) {
  const Project& project = context.project();
  results_ = {.project = project.name,
              .source_root = project.source_root,
              .build_root = project.build_root,
              .configuration = project.configuration,
              .scope = scope_words(context.settings.scope),
              .shard = context.settings.scope.shard,
              .test_filter = context.settings.tests,
              .thresholds = context.settings.thresholds,
              .work = {.jobs = context.settings.jobs, .files_parsed = inventory.files_parsed}};
  std::set<std::string> subjects;
  const SourceFile* last_file = nullptr;
  for (const Entry& entry : inventory.entries) {
    const SourceFile& file = inventory.file_of(entry);
    if (std::exchange(last_file, &file) != &file)
      results_.files.push_back({project.relative(file.path), file.text});
    results_.files.back().mutants.push_back(unjudged_result(file, inventory.mutant_of(entry)));
    results_.files.back().mutants.back().subjects = entry.subjects;
    subjects.insert(entry.subjects.begin(), entry.subjects.end());
  }
  for (const std::string& name : subjects)
    results_.subjects.push_back({name, context.settings_of({name}).front()->thresholds});
  for (FileResults& file : results_.files)
    for (MutantResult& mutant : file.mutants) statuses_.push_back(&mutant.status);
}

std::string RunResults::log_name(std::size_t entry) const {
  return log_of_mutant(inventory_.mutant_of(inventory_.entries[entry]).id);
}

bool RunResults::has_log(std::size_t entry) const {
  return fs::exists(context_.settings.reports_dir / log_name(entry));
}

void RunResults::record_reused(std::size_t entry, MutantStatus reused) {
  if (has_log(entry)) reused.log = log_name(entry);
  status(entry) = std::move(reused);
}

void RunResults::record(std::size_t entry, JobResult job_result) {
  job_result.status.history_note = status(entry).history_note;
  const std::string name = log_name(entry);
  const Path file = context_.settings.reports_dir / name;
  if (job_result.log.empty()) {
    fs::remove(file);
  } else {
    write_file(file, job_result.log);
    job_result.status.log = name;
  }
  status(entry) = std::move(job_result.status);
}

} // namespace cmutate
