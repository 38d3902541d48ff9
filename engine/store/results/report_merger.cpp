#include "engine/store/results/report_merger.hpp"

#include "engine/report/json_report.hpp"
#include "engine/store/results/test_renumbering.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {

std::optional<Results> stored_report_in(const Path& reports_dir, Observer& observer) {
  const Path file = stored_results_file(reports_dir);
  if (!fs::exists(file)) return std::nullopt;
  try {
    return read_report(file);
  } catch (const NewerFormat&) {
    throw;
  } catch (const Error& error) {
    observer.warn(fmt::format("{}. It is kept as {}, and a new report begins", error.what(),
                              set_aside(file).filename().string()));
  }
  return std::nullopt;
}

std::optional<Results> report_to_merge_into(const RunContext& context) {
  const Settings& settings = context.settings;
  std::optional<Results> stored = stored_report_in(settings.reports_dir, context.observer);
  const bool is_narrowed = !scope_words(settings.scope).empty() || settings.tests != TestFilter();
  // To account for the other mutants, a shard would have to build them too.
  if (!is_narrowed || settings.scope.shard) stored.reset();
  return stored;
}

ReportMerger::ReportMerger(const RunContext& context, const Inventory& inventory, const Results& stored)
    : context_(context), inventory_(inventory), stored_(stored) {
  for (const FileResults& file : stored.files)
    for (const MutantResult& mutant : file.mutants) by_id_[mutant.id] = &mutant;
}

const MutantStatus* ReportMerger::stored_status(const std::string& mutant) const {
  const auto found = by_id_.find(mutant);
  return found == by_id_.end() ? nullptr : &found->second->status;
}

void ReportMerger::update_from_stored(MutantResult& mutant, const Renumber& renumber) const {
  const auto before = by_id_.find(mutant.id);
  if (before == by_id_.end()) return;
  if (kept_.contains(mutant.id) && !is_detected(mutant.status.verdict))
    mutant.status = renumber(before->second->status);
  for (const std::string& subject : before->second->subjects)
    if (context_.subject_settings.contains(subject) && std::ranges::count(mutant.subjects, subject) == 0)
      mutant.subjects.push_back(subject);
}

MutantResult ReportMerger::result_beyond_scope(const Entry& entry, const Renumber& renumber) const {
  MutantResult mutant = unjudged_result(inventory_.file_of(entry), inventory_.mutant_of(entry));
  mutant.subjects = entry.subjects;
  if (mutant.status.verdict != Verdict::pending) return mutant;
  if (kept_.contains(mutant.id))
    mutant.status = renumber(*stored_status(mutant.id));
  else
    mutant.status.history_note =
        "Not run: it is outside the last run's scope, and has no verdict that still holds.";
  return mutant;
}

Results ReportMerger::merged_with(const Results& run) const {
  Results merged = run;
  const Renumber renumber = TestRenumbering(stored_.tests, merged.tests);
  std::map<std::string, FileResults> files;
  for (FileResults& file : merged.files) {
    for (MutantResult& mutant : file.mutants) update_from_stored(mutant, renumber);
    files.try_emplace(file.path, std::move(file));
  }
  for (const Entry& entry : inventory_.reported) {
    const SourceFile& source = inventory_.file_of(entry);
    const std::string path = context_.project().relative(source.path);
    if (!files.contains(path)) files[path] = {path, source.text};
    files[path].mutants.push_back(result_beyond_scope(entry, renumber));
  }

  merged.files.clear();
  std::set<std::string> subjects;
  for (auto& [path, file] : files) {
    std::ranges::sort(file.mutants, {},
                      [](const MutantResult& mutant) { return std::tie(mutant.span, mutant.replacement); });
    for (const MutantResult& mutant : file.mutants)
      subjects.insert(mutant.subjects.begin(), mutant.subjects.end());
    merged.files.push_back(std::move(file));
  }
  merged.subjects.clear();
  for (const std::string& name : subjects)
    merged.subjects.push_back({name, context_.settings_of({name}).front()->thresholds});
  return merged;
}

} // namespace cmutate
