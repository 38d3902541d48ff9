#include "engine/plan/carry_over.hpp"

#include <algorithm>

namespace cmutate {

std::set<std::string> find_lasting_verdicts(const Results& earlier, const Inventory& inventory,
                                            const MeasuredTests& tests, JobMaker& job_maker,
                                            VerdictHistory& history) {
  const auto by_id = mutants_by_id(earlier);
  // The digest covers the project's own files. The history also knows system headers and the tests'
  // definitions.
  const bool same_files = earlier.inputs_digest == tests.fingerprints->inputs_digest();
  std::set<std::string> lasting;

  for (const ScopedMutant& scoped : inventory.earlier) {
    const Mutant& mutant = inventory.mutant_of(scoped);
    const Verdict verdict = by_id.at(mutant.id)->status.verdict;
    if (mutant.exemption || verdict == Verdict::pending || verdict == Verdict::ignored) continue;
    if (same_files
            ? !history.is_outdated(mutant.id, verdict)
            : history.is_on() && history.holds(mutant.id, verdict, job_maker.job_outside_scope(scoped)))
      lasting.insert(mutant.id);
  }

  std::set<std::string_view> chosen_tests;
  for (const MeasuredUnit& unit : tests.baseline.units) chosen_tests.insert(unit.description.test);
  for (const ScopedMutant& scoped : inventory.in_scope) {
    const Mutant& mutant = inventory.mutant_of(scoped);
    const auto found = by_id.find(mutant.id);
    if (found == by_id.end() || mutant.exemption) continue;
    const std::optional<UnitIndex> killer = found->second->status.killed_by;
    if (killer && (history.is_on() ? history.is_killed_by_unchosen_test(scoped)
                                   : same_files && !chosen_tests.contains(earlier.tests.at(*killer).test)))
      lasting.insert(mutant.id);
  }
  return lasting;
}

CarriedResults carry_over(const Results& earlier, const std::set<std::string>& lasting,
                          const Request& request, const Project& project, const Inventory& inventory) {
  const auto by_id = mutants_by_id(earlier);
  CarriedResults carried{initial_results(request, project, inventory, inventory.earlier)};
  Results& outside = carried.outside_scope;
  outside.tests = earlier.tests;
  for (FileResults& file : outside.files)
    for (MutantResult& mutant : file.mutants) {
      if (lasting.contains(mutant.id))
        mutant.status = by_id.at(mutant.id)->status;
      else if (mutant.status.verdict == Verdict::pending)
        mutant.status.history_note =
            "Not run: it is outside the last run's scope, and has no verdict that still holds.";
    }

  for (const ScopedMutant& scoped : inventory.in_scope) {
    const auto found = by_id.find(inventory.mutant_of(scoped).id);
    if (found == by_id.end()) continue;
    const MutantResult& before = *found->second;
    MutantResult& kept = carried.in_scope[before.id];
    if (lasting.contains(before.id)) kept.status = before.status;
    kept.subjects = request.declared_among(before.subjects);
    for (const std::string& name : kept.subjects)
      if (std::ranges::count(outside.subjects, name, &SubjectGate::name) == 0)
        outside.subjects.push_back({name, request.settings_of(name).thresholds});
  }
  return carried;
}

} // namespace cmutate
