#include "plugin/cli/complete_scope.hpp"

#include "adapters/git/changed_files.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/error.hpp"
#include "plugin/cli/stored_report.hpp"

#include <set>

namespace cmutate {
namespace {

using OperatorNames = std::set<std::string>;

OperatorNames locate_survivors(Scope& scope) {
  const Results report = load_results(scope.survivors_from);
  OperatorNames operators;
  for (const FileResults& file : report.files)
    for (const MutantResult& mutant : file.mutants) {
      if (mutant.status.verdict != Verdict::survived) continue;
      scope.facts.survivors[mutant.id] = file.path;
      operators.insert(mutant.operator_name);
    }
  return operators;
}

/// Looks up the files of the named mutants in the stored results, so that only those files need analysis. An
/// id that is not there may come from `--dry-run`, and then all files are analysed.
OperatorNames locate_named_mutants(Scope& scope, const Path& reports_dir) {
  try {
    const Results report = load_results(reports_dir);
    OperatorNames operators;
    const std::vector<ReportedMutant> named = find_all_reported(report, scope.mutants);
    scope.mutants.clear();
    for (const auto& [file, mutant] : named) {
      scope.mutants.push_back(mutant->id);
      scope.facts.mutant_files.push_back(file->path);
      operators.insert(mutant->operator_name);
    }
    return operators;
  } catch (const Error&) {
    return {"full"};
  }
}

} // namespace

void complete_scope(Settings& settings, std::map<std::string, Settings>& by_subject,
                    const Path& source_root) {
  Scope& scope = settings.scope;
  OperatorNames operators;
  if (!scope.since.empty()) scope.facts.changes = changed_files_since(scope.since, source_root);
  if (!scope.survivors_from.empty()) operators.merge(locate_survivors(scope));
  if (!scope.mutants.empty()) operators.merge(locate_named_mutants(scope, settings.reports_dir));

  const auto adapt = [&](Settings& each) {
    each.mutation.operators.insert(each.mutation.operators.end(), operators.begin(), operators.end());
    if (!scope.survivors_from.empty()) each.thresholds.low = each.thresholds.msi = 0;
    each.thresholds.counts_uncovered = !scope.since.empty();
    if (each.fail_on_survivors) each.thresholds.low = 100;
  };
  adapt(settings);
  for (auto& [name, own] : by_subject) adapt(own);
}

} // namespace cmutate
