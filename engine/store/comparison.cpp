#include "engine/store/comparison.hpp"

#include "engine/store/history_file.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/text.hpp"

#include <map>
#include <set>

namespace cmutate {

Score RunRecords::score() const {
  Score total;
  for (const MutantRecord& mutant : mutants) total.add(mutant.verdict);
  return total;
}

std::vector<MutantRecord> records_of(const Results& results) {
  std::vector<MutantRecord> records;
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const MutantResult& mutant : file.mutants)
      records.push_back({mutant.id, file.path, lines.position(mutant.span.begin).line, mutant.function,
                         mutant.operator_name, mutant.replacement, mutant.status.verdict});
  }
  return records;
}

bool names_a_run(const std::string& reference) {
  return reference == "last" || reference == "previous" ||
         (!reference.empty() && reference.find_first_not_of("0123456789") == std::string::npos);
}

RunRecords load_records(const std::string& reference, const Path& reports_dir) {
  if (!names_a_run(reference)) return {reference, records_of(load_results(reference))};
  const Database history = open_existing_history(reports_dir);
  const RunLog log(history);
  const LoggedRun run = log.find(reference);
  return {"run " + std::to_string(run.number), log.mutants_of(run)};
}

Comparison compare_runs(const std::vector<MutantRecord>& before, const std::vector<MutantRecord>& after) {
  std::map<std::string_view, Verdict> earlier;
  for (const MutantRecord& mutant : before) earlier[mutant.id] = mutant.verdict;
  Comparison comparison;
  for (const MutantRecord& mutant : after) {
    const auto known = earlier.extract(mutant.id);
    const Verdict was = known.empty() ? Verdict::pending : known.mapped();
    if (is_alive(was) && is_detected(mutant.verdict))
      comparison.newly_killed.push_back(mutant);
    else if (is_detected(was) && is_alive(mutant.verdict))
      comparison.alive_again.push_back(mutant);
    else if (mutant.verdict == Verdict::survived)
      (was == Verdict::survived ? comparison.still_alive : comparison.new_survivors).push_back(mutant);
  }
  for (const MutantRecord& mutant : before)
    if (earlier.contains(mutant.id)) comparison.gone.push_back(mutant);
  return comparison;
}

void mark_what_is_new(Results& results, const RunRecords& before) {
  const Comparison comparison = compare_runs(before.mutants, records_of(results));
  std::set<std::string_view> fresh;
  for (const auto* list : {&comparison.new_survivors, &comparison.alive_again})
    for (const MutantRecord& mutant : *list) fresh.insert(mutant.id);
  std::set<std::string_view> killed;
  for (const MutantRecord& mutant : comparison.newly_killed) killed.insert(mutant.id);
  results.compared_to = before.name;
  for (FileResults& file : results.files)
    for (MutantResult& mutant : file.mutants) {
      mutant.is_new = fresh.contains(mutant.id);
      mutant.is_newly_killed = killed.contains(mutant.id);
    }
}

} // namespace cmutate
