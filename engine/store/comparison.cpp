#include "engine/store/comparison.hpp"

#include "engine/diff/code_match.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/text.hpp"

#include <map>
#include <set>

namespace cmutate {
namespace {

/// A mutant that was switched off, or did not compile, was no part of the earlier run. One that was pending
/// is not known to be old.
bool is_new_if_alive(const MutantRecord* was) {
  using enum Verdict;
  return was == nullptr || is_detected(was->verdict) || was->verdict == ignored ||
         was->verdict == compile_error || was->verdict == pending;
}

} // namespace

Score RunRecords::score() const {
  Score total;
  for (const MutantRecord& mutant : mutants) total.add(mutant.verdict);
  return total;
}

RunRecords records_of(const Results& results) {
  RunRecords records;
  for (const FileResults& file : results.files) {
    records.texts[file.path] = file.text;
    const LineIndex lines(file.text);
    for (const MutantResult& mutant : file.mutants)
      records.mutants.push_back({mutant.id, file.path, lines.position(mutant.span.begin).line,
                                 mutant.function, mutant.operator_name, mutant.replacement,
                                 mutant.status.verdict, mutant.span});
  }
  return records;
}

bool names_a_run(const std::string& reference) {
  return reference == "last" || reference == "previous" ||
         (!reference.empty() && reference.find_first_not_of("0123456789") == std::string::npos);
}

RunRecords load_records(const std::string& reference, const Path& reports_dir) {
  if (!names_a_run(reference)) {
    RunRecords records = records_of(load_results(reference));
    records.name = reference;
    return records;
  }
  const Database history = open_existing_history(reports_dir);
  const RunLog log(history);
  return log.records_of(log.find(reference));
}

Counterparts find_counterparts(const RunRecords& before, const RunRecords& after) {
  const CodeMatch match(before.texts, after.texts);
  std::multimap<EarlierPlace, const MutantRecord*> by_place;
  std::map<std::string_view, const MutantRecord*> unpaired;
  for (const MutantRecord& mutant : before.mutants) {
    by_place.emplace(match.earlier_place(mutant.file, mutant.span), &mutant);
    unpaired[mutant.id] = &mutant;
  }
  Counterparts counterparts;
  for (const MutantRecord& mutant : after.mutants)
    for (const EarlierPlace& place : match.find(mutant.file, mutant.span))
      for (auto [at, end] = by_place.equal_range(place); at != end && !counterparts.contains(mutant.id); ++at)
        if (match.is_same(at->second->replacement, mutant.replacement) && unpaired.erase(at->second->id) > 0)
          counterparts[mutant.id] = at->second;
  for (const MutantRecord& mutant : after.mutants)
    if (const auto same = unpaired.find(mutant.id); same != unpaired.end())
      counterparts.try_emplace(mutant.id, same->second);
  return counterparts;
}

Comparison compare_runs(const RunRecords& before, const RunRecords& after) {
  const Counterparts counterparts = find_counterparts(before, after);
  std::set<const MutantRecord*> kept;
  Comparison comparison;
  for (const MutantRecord& mutant : after.mutants) {
    const MutantRecord* earlier = counterpart_of(mutant.id, counterparts);
    kept.insert(earlier);
    const Verdict was = earlier == nullptr ? Verdict::pending : earlier->verdict;
    if (is_alive(was) && is_detected(mutant.verdict))
      comparison.newly_killed.push_back(mutant);
    else if (is_detected(was) && is_alive(mutant.verdict))
      comparison.alive_again.push_back(mutant);
    else if (mutant.verdict == Verdict::survived)
      (was == Verdict::survived ? comparison.still_alive : comparison.new_survivors).push_back(mutant);
    else if (is_uncovered(mutant.verdict) && earlier == nullptr)
      comparison.new_uncovered.push_back(mutant);
  }
  for (const MutantRecord& mutant : before.mutants)
    if (!kept.contains(&mutant)) comparison.gone.push_back(mutant);
  return comparison;
}

const MutantRecord* counterpart_of(std::string_view id, const Counterparts& counterparts) {
  const auto found = counterparts.find(id);
  return found == counterparts.end() ? nullptr : found->second;
}

void mark_what_is_new(Results& results, const std::string& base_name, const Counterparts& counterparts) {
  results.compared_to = base_name;
  for (FileResults& file : results.files)
    for (MutantResult& mutant : file.mutants) {
      const MutantRecord* was = counterpart_of(mutant.id, counterparts);
      mutant.is_new = mutant.status.counts_as_alive() && is_new_if_alive(was);
      mutant.is_newly_killed = is_detected(mutant.status.verdict) && was != nullptr && is_alive(was->verdict);
    }
}

void mark_what_is_new(Results& results, const RunRecords& before) {
  mark_what_is_new(results, before.name, find_counterparts(before, records_of(results)));
}

} // namespace cmutate
