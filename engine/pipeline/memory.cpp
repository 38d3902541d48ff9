#include "engine/pipeline/memory.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace cmutate {
namespace {

/// All the units that a candidate may be given, in either lane.
std::vector<const std::vector<UnitIndex>*> unit_lists_of(const Candidate& candidate) {
  std::vector lists = {&candidate.choice.covering, &candidate.choice.to_run};
  if (candidate.if_not_killed) lists.push_back(&candidate.if_not_killed->to_run);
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

Memory::Memory(const RunContext& context, const Database& history, Fingerprints& prints,
               const Baseline& baseline)
    : context_(context), store_(history), prints_(prints), baseline_(baseline),
      packed_snapshot_(pack_snapshot(prints.snapshot())), snapshot_digest_(digest_of(packed_snapshot_)) {
  for (UnitIndex index = 0; index < baseline.units.size(); ++index) {
    const MeasuredUnit& unit = baseline.units[index];
    units_by_id_[unit.description.id] = index;
    unit_prints_.push_back(print_of(unit.description.id, unit.health == Health::good ? "" : "cannot kill"));
    chosen_tests_.insert(print_of(unit.description.test));
  }
}

Changes* Memory::changes_since(const std::string& snapshot) {
  const auto [known, is_new] = comparisons_.try_emplace(snapshot);
  Comparison& comparison = known->second;
  if (std::optional<Snapshot> then = is_new ? store_.find_snapshot(snapshot) : std::nullopt) {
    comparison.then = std::move(*then);
    comparison.changes.emplace(prints_.changes_since(comparison.then));
  }
  return comparison.changes ? &*comparison.changes : nullptr;
}

std::optional<std::string> Memory::what_changed(const StoredVerdict& stored) {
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

const std::string& Memory::settings_digest(const Settings& settings) {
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

std::string Memory::selection_of(const Candidate& candidate) const {
  std::string sums;
  for (const std::vector<UnitIndex>* units : unit_lists_of(candidate)) {
    Print sum = 0; // the order of tests is of no account
    for (const UnitIndex unit : *units) sum += unit_prints_[unit];
    sums += fmt::format("{:x} ", sum);
  }
  return sums;
}

bool Memory::killer_is_chosen(UnitIndex killer, const Candidate& candidate) const {
  const MeasuredUnit& unit = baseline_.units[killer];
  return unit.health == Health::good && std::ranges::any_of(unit_lists_of(candidate), [&](const auto* units) {
           return std::ranges::any_of(
               *units, [&](UnitIndex other) { return baseline_.units[other].test == unit.test; });
         });
}

std::optional<std::string> Memory::why_not_reusable(const StoredVerdict& stored, const Candidate& candidate) {
  if (context_.settings.force) return "--force was given";
  if (stored.verdict != Verdict::killed && stored.verdict != Verdict::survived && !took_a_build(stored))
    return fmt::format("its last verdict, `{}`, is never reused", name_of(stored.verdict));
  if (stored.settings != settings_digest(*candidate.settings))
    return "a setting that can change verdicts, or CMutate, changed";
  if (std::optional<std::string> change = what_changed(stored)) return change;
  if (stored.killer.empty())
    return stored.selection == selection_of(candidate) ? std::nullopt
                                                       : std::optional("other tests cover it now");
  const auto killer = units_by_id_.find(stored.killer);
  if (killer == units_by_id_.end() || !killer_is_chosen(killer->second, candidate))
    return "its killer " + stored.killer + " is gone, left out or failing";
  return std::nullopt;
}

std::optional<Judgement> Memory::reuse(Candidate& candidate, std::string& note) {
  std::optional<StoredVerdict> stored = store_.find(key_of(candidate));
  if (!stored) {
    note = "Run, because the history has no verdict on it.";
    return std::nullopt;
  }
  const auto killer = units_by_id_.find(stored->killer);
  if (killer != units_by_id_.end() && !context_.settings.force) candidate.last_killer = killer->second;
  if (const std::optional<std::string> why = why_not_reusable(*stored, candidate)) {
    note = "Run again, because " + *why + ".";
    candidate.known_to_spin = candidate.last_killer && outran_its_work(*stored) &&
                              stored->settings == settings_digest(*candidate.settings) &&
                              !what_changed(*stored);
    return std::nullopt;
  }
  Judgement judgement{.verdict = stored->verdict,
                      .reason = std::move(stored->reason),
                      .covered_by = candidate.choice.covering,
                      .killed_by = candidate.last_killer,
                      .chosen_by = candidate.choice.rule,
                      .lane = stored->lane,
                      .tests_completed = stored->tests_completed,
                      .seconds = stored->seconds,
                      .from_cache = true,
                      .history_note = why_reused(*stored)};
  if (judgement.killed_by && std::ranges::count(judgement.covered_by, *judgement.killed_by) == 0)
    judgement.covered_by.push_back(*judgement.killed_by);
  return judgement;
}

bool Memory::holds(const std::string& mutant, Verdict verdict, const Candidate* today) {
  const std::optional<StoredVerdict> stored = store_.find(mutant);
  if (!stored || stored->verdict != verdict || what_changed(*stored)) return false;
  if (is_detected(verdict) && !stored->killer.empty()) return true;
  const bool rests_on_tests = verdict != Verdict::compile_error && verdict != Verdict::killed;
  return (rests_on_tests && today != nullptr && stored->selection == selection_of(*today)) ||
         !changes_since(stored->snapshot)->anything();
}

bool Memory::is_outdated(const std::string& mutant, Verdict verdict) {
  const std::optional<StoredVerdict> stored = store_.find(mutant);
  return stored && stored->verdict == verdict && what_changed(*stored);
}

bool Memory::is_killed_by_unchosen_test(const Candidate& candidate) {
  if (candidate.settings->tests == TestFilter()) return false;
  const std::optional<StoredVerdict> stored = store_.find(candidate.mutant->id);
  return stored && is_detected(stored->verdict) && !stored->killer.empty() &&
         !units_by_id_.contains(stored->killer) &&
         !std::ranges::includes(chosen_tests_, stored->evidence.tests) && !what_changed(*stored);
}

bool Memory::is_never_reused(const Candidate& candidate) {
  const std::optional<StoredVerdict> stored = store_.find(key_of(candidate));
  return stored && (stored->verdict == Verdict::timeout || stored->verdict == Verdict::compile_error ||
                    stored->verdict == Verdict::runtime_error);
}

std::string Memory::key_of(const Candidate& candidate) {
  return is_killed_by_unchosen_test(candidate) ? narrowed(candidate.mutant->id) : candidate.mutant->id;
}

Evidence Memory::evidence_for(const Candidate& candidate, const Ruling& ruling) const {
  const Judgement& judgement = ruling.judgement;
  std::set<UnitIndex> units;
  if (judgement.killed_by)
    units.insert(*judgement.killed_by);
  else
    for (const std::vector<UnitIndex>* list : unit_lists_of(candidate))
      units.insert(list->begin(), list->end());

  Evidence evidence;
  llvm::DenseSet<std::uint32_t> entered(ruling.counters.begin(), ruling.counters.end());
  const auto enter = [&](const std::vector<CounterUse>& uses) {
    for (const CounterUse& use : uses) entered.insert(use.counter);
  };
  std::set<std::size_t> tests;
  for (const UnitIndex index : units) {
    const MeasuredUnit& unit = baseline_.units[index];
    prints_.add_unit(index, evidence);
    enter(unit.counts); // a test must pass without the mutant to count
    if (tests.insert(unit.test).second) enter(baseline_.suites[unit.test].startup_counts);
  }
  for (const std::uint32_t counter : entered) prints_.add_counter(counter, evidence);

  const std::string file = prints_.name_of(candidate.file->path);
  if (const std::optional<std::uint32_t> function = candidate.mutant->function)
    evidence.functions.insert(print_of(candidate.file->functions[*function].signature, file));
  if (judgement.lane == Lane::rebuild) {
    evidence.untraced_file = file;
    evidence.all_functions = prints_.is_generator_input(candidate.file->path) ||
                             (!judgement.killed_by && candidate.mutant->evaluation != Evaluation::run_time);
  }
  evidence.all_cases |= ruling.ran_whole_test;
  return evidence;
}

void Memory::remember(const Candidate& candidate, const Ruling& ruling, std::vector<TestFilter> filters) {
  const Judgement& judgement = ruling.judgement;
  unsaved_.push_back(
      {.mutant = key_of(candidate),
       .file = context_.project().relative(candidate.file->path),
       .verdict = judgement.verdict,
       .reason = judgement.reason,
       .killer = judgement.killed_by ? baseline_.units[*judgement.killed_by].description.id : "",
       .lane = judgement.lane,
       .tests_completed = judgement.tests_completed,
       .seconds = judgement.seconds,
       .snapshot = snapshot_digest_,
       .evidence = evidence_for(candidate, ruling),
       .settings = settings_digest(*candidate.settings),
       .selection = selection_of(candidate),
       .filters = std::move(filters)});
}

void Memory::save() {
  if (unsaved_.empty()) return;
  const OutsideFiles::Saves saves = prints_.saves_outside();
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

void Memory::forget_deleted_files() {
  store_.prune([&](const std::string& file) { return fs::exists(context_.project().source_root / file); });
}

} // namespace cmutate
