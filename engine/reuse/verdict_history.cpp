#include "engine/reuse/verdict_history.hpp"

#include "engine/support/digest.hpp"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace cmutate {

VerdictHistory::VerdictHistory(const ResultStore& store, const Request& request, const Project& project,
                               const Inventory& inventory, Fingerprints& fingerprints,
                               const Baseline& baseline)
    : store_(store), request_(request), project_(project), inventory_(inventory), fingerprints_(fingerprints),
      baseline_(baseline), tests_(baseline) {
  if (store.history() == nullptr) return;
  verdicts_.emplace(*store.history());
  packed_snapshot_ = pack_snapshot(fingerprints.snapshot());
  snapshot_digest_ = digest_of(packed_snapshot_);
}

std::optional<StoredVerdict> VerdictHistory::find(const std::string& key) {
  return verdicts_ ? verdicts_->find(key) : std::nullopt;
}

Changes* VerdictHistory::changes_since(const StoredVerdict& stored) {
  const auto [known, is_new] = snapshots_by_digest_.try_emplace(stored.snapshot);
  ComparedSnapshot& compared = known->second;
  if (std::optional<Snapshot> then =
          is_new && verdicts_ ? verdicts_->find_snapshot(stored.snapshot) : std::nullopt) {
    compared.then = std::move(*then);
    compared.changes.emplace(
        fingerprints_.changes_since(compared.then, [this, digest = stored.snapshot](Fingerprint id) {
          return verdicts_->find_input_set(digest, id);
        }));
  }
  return compared.changes ? &*compared.changes : nullptr;
}

const std::string& VerdictHistory::settings_digest(const ScopedMutant& mutant) {
  const auto [known, is_new] =
      settings_digests_by_subject_.try_emplace(request_.owners_of(mutant.subjects).front());
  if (is_new) known->second = digest_of_settings(request_.settings_of(known->first), project_.source_root);
  return known->second;
}

std::string VerdictHistory::key_of(const ScopedMutant& mutant) {
  const std::string& id = inventory_.mutant_of(mutant).id;
  return is_killed_by_unchosen_test(mutant) ? filtered_key(id) : id;
}

std::vector<ReuseDecision> VerdictHistory::decide(std::span<const MutantJob> jobs) {
  std::vector<ReuseDecision> decisions;
  decisions.reserve(jobs.size());
  for (const MutantJob& job : jobs) {
    const ScopedMutant& mutant = inventory_.in_scope[job.index];
    if (const std::optional<StoredVerdict> stored = find(key_of(mutant)))
      decisions.push_back(decide_reuse(*stored, job, tests_,
                                       {.changes = changes_since(*stored),
                                        .settings_digest = settings_digest(mutant),
                                        .force = request_.settings.force,
                                        .has_log = job.settings.all_logs && store_.has_log(job.id)}));
    else
      decisions.push_back({.note = is_on() ? "Run, because the history has no verdict on it."
                                           : "Run, because the history is switched off."});
  }
  return decisions;
}

bool VerdictHistory::holds(const std::string& mutant, Verdict verdict, const std::optional<MutantJob>& job) {
  const std::optional<StoredVerdict> stored = find(mutant);
  if (!stored || stored->outcome.verdict() != verdict || has_changed(*stored)) return false;
  if (is_detected(verdict) && !stored->killer.empty()) return true;
  const bool depends_on_tests = verdict != Verdict::compile_error && verdict != Verdict::killed;
  return (depends_on_tests && job && stored->selection == tests_.selection_of(*job)) ||
         !changes_since(*stored)->anything_changed();
}

bool VerdictHistory::is_outdated(const std::string& mutant, Verdict verdict) {
  std::optional<StoredVerdict> stored = find(mutant);
  if (!stored || stored->outcome.verdict() != verdict) return false;
  stored->evidence.input_sets.erase(unknown_inputs);
  // With other inputs, further tests may reach the mutant.
  return has_changed(*stored) || (!is_detected(verdict) && changes_since(*stored)->any_input_changed());
}

bool VerdictHistory::is_killed_by_unchosen_test(const ScopedMutant& mutant) {
  if (request_.settings_for(mutant.subjects).tests == TestFilter()) return false;
  const std::optional<StoredVerdict> stored = find(inventory_.mutant_of(mutant).id);
  return stored && is_detected(stored->outcome.verdict()) && !stored->killer.empty() &&
         !tests_.find(stored->killer) && !tests_.has_tests(stored->evidence.tests) && !has_changed(*stored);
}

Evidence VerdictHistory::evidence_for(const MutantJob& job, const JobResult& result) const {
  std::set<UnitIndex> units;
  if (result.killer)
    units.insert(*result.killer);
  else
    for (const std::span<const UnitIndex> list : job.unit_lists()) units.insert(list.begin(), list.end());

  Evidence evidence;
  llvm::DenseSet<std::uint32_t> entered(result.counters.begin(), result.counters.end());
  const auto enter = [&](const std::vector<CounterUse>& uses) {
    for (const CounterUse& use : uses) entered.insert(use.counter);
  };
  std::set<std::size_t> tests;
  for (const UnitIndex index : units) {
    const MeasuredUnit& unit = baseline_.units[index];
    fingerprints_.add_unit(index, evidence);
    enter(unit.counts); // the verdict also depends on the unit passing without the mutant
    if (tests.insert(unit.test).second) enter(baseline_.suites[unit.test].startup_counts);
  }
  for (const std::uint32_t counter : entered) fingerprints_.add_counter(counter, evidence);
  fingerprints_.input_sets().add(result.inputs, evidence.input_sets);

  const std::string file = fingerprints_.name_of(job.file->path);
  if (job.function)
    evidence.functions.insert(fingerprint_of(job.file->functions[*job.function].signature, file));
  if (result.outcome.lane == Lane::rebuild) {
    const Evaluation evaluation = inventory_.mutant_of(inventory_.in_scope[job.index]).evaluation;
    evidence.untraced_file = file;
    evidence.all_functions = fingerprints_.is_generator_input(job.file->path) ||
                             (!result.killer && evaluation != Evaluation::run_time);
  }
  // The functions that whole tests enter would be most of the program, and too long a list for each mutant.
  for (const UnitIndex whole : result.whole_runs) fingerprints_.add_unit(whole, evidence);
  evidence.all_cases |= !result.whole_runs.empty();
  evidence.all_functions |= !result.whole_runs.empty();
  return evidence;
}

void VerdictHistory::remember(const MutantJob& job, const JobResult& result) {
  if (!is_on()) return;
  const ScopedMutant& mutant = inventory_.in_scope[job.index];
  unsaved_.push_back({.mutant = key_of(mutant),
                      .file = project_.relative(job.file->path),
                      .outcome = result.outcome,
                      .killer = result.killer ? baseline_.units[*result.killer].description.id : "",
                      .snapshot = result.showed_tolerated_failure ? "" : snapshot_digest_,
                      .evidence = evidence_for(job, result),
                      .settings = settings_digest(mutant),
                      .selection = tests_.selection_of(job),
                      .filters = request_.filters_for(mutant.subjects)});
}

void VerdictHistory::save() {
  if (!verdicts_ || unsaved_.empty()) return;
  std::set<Fingerprint> used = fingerprints_.snapshot().input_sets;
  for (const StoredVerdict& verdict : unsaved_)
    used.insert(verdict.evidence.input_sets.begin(), verdict.evidence.input_sets.end());
  // A verdict that may have come from other bytes than the snapshot's gets no snapshot, and is never reused.
  const bool build_input_was_saved = fingerprints_.build_input_was_saved();
  const std::set<Fingerprint> outdated = fingerprints_.input_sets().outdated_among(used);
  for (StoredVerdict& verdict : unsaved_)
    if (build_input_was_saved || std::ranges::any_of(outdated, [&](Fingerprint id) {
          return verdict.evidence.input_sets.contains(id);
        }))
      verdict.snapshot.clear();
  const bool uses_snapshot =
      std::ranges::any_of(unsaved_, [](const StoredVerdict& verdict) { return !verdict.snapshot.empty(); });
  std::erase_if(used, [&](Fingerprint id) { return saved_input_sets_.contains(id); });
  verdicts_->save(unsaved_, uses_snapshot ? std::string_view(packed_snapshot_) : "",
                  fingerprints_.input_sets().with_ids(used));
  if (uses_snapshot) saved_input_sets_.merge(used);
  unsaved_.clear();
  if (uses_snapshot) packed_snapshot_.clear();
}

void VerdictHistory::save_explanations(const std::map<std::size_t, Explanation*>& explanations) {
  if (!verdicts_) return;
  std::map<std::string, Explanation> by_key;
  for (const auto& [index, explanation] : explanations)
    by_key[key_of(inventory_.in_scope[index])] = *explanation;
  verdicts_->save_explanations(by_key);
}

void VerdictHistory::forget_deleted_files() {
  if (verdicts_)
    verdicts_->prune([&](const std::string& file) { return fs::exists(project_.source_root / file); });
}

} // namespace cmutate
