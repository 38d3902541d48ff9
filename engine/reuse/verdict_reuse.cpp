#include "engine/reuse/verdict_reuse.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace cmutate {
namespace {

/// All the units that a job may be given, in either lane.
std::vector<const std::vector<UnitIndex>*> unit_lists_of(const MutantJob& job) {
  std::vector lists = {&job.choice.covering, &job.choice.to_run};
  if (job.if_not_killed) lists.push_back(&job.if_not_killed->to_run);
  return lists;
}

/// One that only a real edit could give, though no test ran on it or none noticed it.
bool took_a_build(const StoredVerdict& stored) {
  return stored.lane == Lane::rebuild &&
         (stored.verdict == Verdict::no_coverage || stored.verdict == Verdict::unresolved ||
          stored.verdict == Verdict::neutral);
}

std::string why_reused(const StoredVerdict& stored) {
  if (!stored.killer.empty()) return "Reused, because nothing that its killer ran or read has changed.";
  if (stored.verdict == Verdict::survived)
    return "Reused, because the same tests cover it, and nothing that they run or read has changed.";
  return "Reused, because nothing that it is built or tested with has changed.";
}

/// Whether it was stopped for what it did, and not by the wall clock, which a busy machine can run down.
bool outran_its_work(const StoredVerdict& stored) {
  return stored.reason.ends_with(budget_spent) || stored.reason.ends_with("of CPU time");
}

} // namespace

VerdictReuse::VerdictReuse(const RunContext& context, const Database& history, Fingerprints& fingerprints,
                           const Baseline& baseline)
    : context_(context), store_(history), fingerprints_(fingerprints), baseline_(baseline),
      packed_snapshot_(pack_snapshot(fingerprints.snapshot())),
      snapshot_digest_(digest_of(packed_snapshot_)) {
  for (UnitIndex index = 0; index < baseline.units.size(); ++index) {
    const MeasuredUnit& unit = baseline.units[index];
    units_by_id_[unit.description.id] = index;
    unit_fingerprints_.push_back(
        fingerprint_of(unit.description.id, unit.health == Health::good ? "" : "cannot kill"));
    chosen_tests_.insert(fingerprint_of(unit.description.test));
  }
}

Changes* VerdictReuse::changes_since(const std::string& snapshot) {
  const auto [known, is_new] = comparisons_.try_emplace(snapshot);
  Comparison& comparison = known->second;
  if (std::optional<Snapshot> then = is_new ? store_.find_snapshot(snapshot) : std::nullopt) {
    comparison.then = std::move(*then);
    comparison.changes.emplace(fingerprints_.changes_since(comparison.then));
  }
  return comparison.changes ? &*comparison.changes : nullptr;
}

std::optional<std::string> VerdictReuse::what_changed(const StoredVerdict& stored) {
  if (stored.snapshot.empty()) return "a file outside the project was saved during its last run";
  Changes* changes = changes_since(stored.snapshot);
  if (changes == nullptr) return "its record is incomplete";
  if (stored.killer.empty() && changes->configuration()) return "the project's configuration changed";
  if (std::optional<std::string> change = changes->against(stored.evidence)) return change;
  const bool decided_by_build = stored.killer.empty() && stored.lane == Lane::rebuild &&
                                (is_detected(stored.verdict) || stored.evidence.tests.empty());
  if (decided_by_build && changes->anything()) return "something that it is built with changed";
  return std::nullopt;
}

const std::string& VerdictReuse::settings_digest(const Settings& settings) {
  const auto [known, is_new] = settings_digests_.try_emplace(&settings);
  const LimitSettings& limits = settings.limits;
  if (!is_new) return known->second;
  std::string writable;
  // What lies in or beside the sources moves with the checkout.
  const Path& sources = context_.project().source_root;
  for (const Path& folder : settings.writable)
    writable +=
        (is_within(folder, sources.parent_path()) ? folder.lexically_relative(sources) : folder).native() +
        '\n';
  known->second = digest_of(
      fmt::format("{} {} {} {} {} {} {} {} {} {} {}", version(), static_cast<int>(settings.targeting),
                  static_cast<int>(settings.isolation), settings.confirm_survivors,
                  limits.timeout.value_or(0), limits.timeout_multiplier, limits.max_timeout,
                  limits.loop_budget, limits.max_memory.value_or(0), limits.max_flaky_retries, writable));
  return known->second;
}

std::string VerdictReuse::selection_of(const MutantJob& job) const {
  std::string sums;
  for (const std::vector<UnitIndex>* units : unit_lists_of(job)) {
    Fingerprint sum = 0; // the order of tests is of no account
    for (const UnitIndex unit : *units) sum += unit_fingerprints_[unit];
    sums += fmt::format("{:x} ", sum);
  }
  return sums;
}

bool VerdictReuse::killer_is_chosen(UnitIndex killer, const MutantJob& job) const {
  const MeasuredUnit& unit = baseline_.units[killer];
  return unit.health == Health::good && std::ranges::any_of(unit_lists_of(job), [&](const auto* units) {
           return std::ranges::any_of(
               *units, [&](UnitIndex other) { return baseline_.units[other].test == unit.test; });
         });
}

std::optional<std::string> VerdictReuse::why_not_reusable(const StoredVerdict& stored, const MutantJob& job) {
  if (context_.settings.force) return "--force was given";
  if (stored.verdict != Verdict::killed && stored.verdict != Verdict::survived && !took_a_build(stored))
    return fmt::format("its last verdict, `{}`, is never reused", name_of(stored.verdict));
  if (stored.settings != settings_digest(*job.settings))
    return "a setting that can change verdicts, or CMutate, changed";
  if (std::optional<std::string> change = what_changed(stored)) return change;
  if (stored.killer.empty())
    return stored.selection == selection_of(job) ? std::nullopt : std::optional("other tests cover it now");
  const auto killer = units_by_id_.find(stored.killer);
  if (killer == units_by_id_.end() || !killer_is_chosen(killer->second, job))
    return "its killer " + stored.killer + " is gone, left out or failing";
  return std::nullopt;
}

std::optional<MutantStatus> VerdictReuse::reuse(MutantJob& job, std::string& note) {
  std::optional<StoredVerdict> stored = store_.find(key_of(job));
  if (!stored) {
    note = "Run, because the history has no verdict on it.";
    return std::nullopt;
  }
  const auto killer = units_by_id_.find(stored->killer);
  if (killer != units_by_id_.end() && !context_.settings.force) job.last_killer = killer->second;
  if (const std::optional<std::string> why = why_not_reusable(*stored, job)) {
    note = "Run again, because " + *why + ".";
    job.known_to_spin = job.last_killer && outran_its_work(*stored) &&
                        stored->settings == settings_digest(*job.settings) && !what_changed(*stored);
    return std::nullopt;
  }
  MutantStatus status{.verdict = stored->verdict,
                      .reason = std::move(stored->reason),
                      .covered_by = job.choice.covering,
                      .killed_by = job.last_killer,
                      .chosen_by = job.choice.rule,
                      .lane = stored->lane,
                      .tests_completed = stored->tests_completed,
                      .seconds = stored->seconds,
                      .from_cache = true,
                      .history_note = why_reused(*stored)};
  if (status.killed_by && std::ranges::count(status.covered_by, *status.killed_by) == 0)
    status.covered_by.push_back(*status.killed_by);
  return status;
}

bool VerdictReuse::holds(const std::string& mutant, Verdict verdict, const MutantJob* today) {
  const std::optional<StoredVerdict> stored = store_.find(mutant);
  if (!stored || stored->verdict != verdict || what_changed(*stored)) return false;
  if (is_detected(verdict) && !stored->killer.empty()) return true;
  const bool rests_on_tests = verdict != Verdict::compile_error && verdict != Verdict::killed;
  return (rests_on_tests && today != nullptr && stored->selection == selection_of(*today)) ||
         !changes_since(stored->snapshot)->anything();
}

bool VerdictReuse::is_outdated(const std::string& mutant, Verdict verdict) {
  const std::optional<StoredVerdict> stored = store_.find(mutant);
  return stored && stored->verdict == verdict && what_changed(*stored);
}

bool VerdictReuse::is_killed_by_unchosen_test(const MutantJob& job) {
  if (job.settings->tests == TestFilter()) return false;
  const std::optional<StoredVerdict> stored = store_.find(job.mutant->id);
  return stored && is_detected(stored->verdict) && !stored->killer.empty() &&
         !units_by_id_.contains(stored->killer) &&
         !std::ranges::includes(chosen_tests_, stored->evidence.tests) && !what_changed(*stored);
}

bool VerdictReuse::is_never_reused(const MutantJob& job) {
  const std::optional<StoredVerdict> stored = store_.find(key_of(job));
  return stored && (stored->verdict == Verdict::timeout || stored->verdict == Verdict::compile_error ||
                    stored->verdict == Verdict::runtime_error);
}

std::string VerdictReuse::key_of(const MutantJob& job) {
  return is_killed_by_unchosen_test(job) ? narrowed(job.mutant->id) : job.mutant->id;
}

Evidence VerdictReuse::evidence_for(const MutantJob& job, const JobResult& job_result) const {
  const MutantStatus& status = job_result.status;
  std::set<UnitIndex> units;
  if (status.killed_by)
    units.insert(*status.killed_by);
  else
    for (const std::vector<UnitIndex>* list : unit_lists_of(job)) units.insert(list->begin(), list->end());

  Evidence evidence;
  llvm::DenseSet<std::uint32_t> entered(job_result.counters.begin(), job_result.counters.end());
  const auto enter = [&](const std::vector<CounterUse>& uses) {
    for (const CounterUse& use : uses) entered.insert(use.counter);
  };
  std::set<std::size_t> tests;
  for (const UnitIndex index : units) {
    const MeasuredUnit& unit = baseline_.units[index];
    fingerprints_.add_unit(index, evidence);
    enter(unit.counts); // a test must pass without the mutant to count
    if (tests.insert(unit.test).second) enter(baseline_.suites[unit.test].startup_counts);
  }
  for (const std::uint32_t counter : entered) fingerprints_.add_counter(counter, evidence);

  const std::string file = fingerprints_.name_of(job.file->path);
  if (const std::optional<std::uint32_t> function = job.mutant->function)
    evidence.functions.insert(fingerprint_of(job.file->functions[*function].signature, file));
  if (status.lane == Lane::rebuild) {
    evidence.untraced_file = file;
    evidence.all_functions = fingerprints_.is_generator_input(job.file->path) ||
                             (!status.killed_by && job.mutant->evaluation != Evaluation::run_time);
  }
  evidence.all_cases |= job_result.ran_whole_test;
  return evidence;
}

void VerdictReuse::remember(const MutantJob& job, const JobResult& job_result,
                            std::vector<TestFilter> filters) {
  const MutantStatus& status = job_result.status;
  unsaved_.push_back({.mutant = key_of(job),
                      .file = context_.project().relative(job.file->path),
                      .verdict = status.verdict,
                      .reason = status.reason,
                      .killer = status.killed_by ? baseline_.units[*status.killed_by].description.id : "",
                      .lane = status.lane,
                      .tests_completed = status.tests_completed,
                      .seconds = status.seconds,
                      .snapshot = snapshot_digest_,
                      .evidence = evidence_for(job, job_result),
                      .settings = settings_digest(*job.settings),
                      .selection = selection_of(job),
                      .filters = std::move(filters)});
}

void VerdictReuse::save() {
  if (unsaved_.empty()) return;
  const OutsideFiles::Saves saves = fingerprints_.saves_outside();
  // What may rest on other bytes than the snapshot's is stored under no snapshot, and so is never reused.
  for (StoredVerdict& verdict : unsaved_)
    if (saves.affect(verdict.evidence)) verdict.snapshot.clear();
  const auto unfounded = std::ranges::partition(
      unsaved_, [](const StoredVerdict& verdict) { return !verdict.snapshot.empty(); });
  const bool uses_snapshot = unfounded.size() < unsaved_.size();
  store_.save(unsaved_, uses_snapshot ? std::string_view(packed_snapshot_) : "");
  unsaved_.clear();
  if (uses_snapshot) packed_snapshot_.clear();
}

void VerdictReuse::forget_deleted_files() {
  store_.prune([&](const std::string& file) { return fs::exists(context_.project().source_root / file); });
}

} // namespace cmutate
