#include "plugin/cli/verification/filters.hpp"

#include "engine/store/history_file.hpp"
#include "engine/store/verdict_store.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// A subject's own choice of tests holds where the run made none.
void apply_choice_of_run(std::map<std::string, TestFilter>& by_subject, const TestFilter& of_run,
                         const TestFilter& of_file) {
  if (std::ranges::any_of(by_subject, [&](const auto& subject) { return subject.second == of_run; })) return;
  for (auto& [name, own] : by_subject) {
    if (!of_run.names.empty()) own.names = of_run.names;
    if (of_run.excluded_names != of_file.excluded_names) own.excluded_names = of_run.excluded_names;
  }
}

} // namespace

std::vector<std::vector<TestFilter>> filters_of(const std::vector<ReportedMutant>& mutants,
                                                const TestFilter& of_run,
                                                std::map<std::string, TestFilter> by_subject,
                                                const Settings& settings) {
  apply_choice_of_run(by_subject, of_run, settings.tests);
  // A report may be merged from runs with different test filters, and the history knows each verdict's.
  std::optional<Database> history;
  std::optional<VerdictStore> store;
  if (settings.incremental && fs::exists(settings.reports_dir / history_file_name))
    store.emplace(history.emplace(open_existing_history(settings.reports_dir)));
  std::vector<std::vector<TestFilter>> all;
  for (const ReportedMutant& reported : mutants) {
    const MutantResult& mutant = *reported.mutant;
    std::vector<TestFilter>& filters = all.emplace_back();
    if (const std::optional<StoredVerdict> stored = store ? store->find(mutant.id) : std::nullopt;
        stored && stored->outcome.verdict() == mutant.status.verdict)
      filters = stored->filters;
    if (!filters.empty()) continue;
    for (const std::string& subject : mutant.subjects)
      if (const auto own = by_subject.find(subject); own != by_subject.end()) filters.push_back(own->second);
    if (filters.empty()) filters.push_back(of_run);
  }
  return all;
}

} // namespace cmutate
