#include "engine/reuse/decide_reuse.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

bool can_be_reused(const MutantOutcome& outcome) {
  const Verdict verdict = outcome.verdict();
  // A busy machine can use up the wall time, but cannot cause any other timeout.
  if (verdict == Verdict::timeout) return outcome.cause != Cause::wall_time_spent;
  // The other verdicts cost next to nothing to find again, unless they took a real edit.
  return verdict == Verdict::killed || verdict == Verdict::survived ||
         (outcome.lane == Lane::rebuild &&
          (is_uncovered(verdict) || verdict == Verdict::neutral || verdict == Verdict::compile_error));
}

std::optional<std::string> why_run_again(const StoredVerdict& stored, const MutantJob& job,
                                         const TestIndex& tests, const ReuseFacts& facts) {
  if (facts.force) return "--force was given";
  if (!can_be_reused(stored.outcome))
    return fmt::format("its last verdict, `{}`, is never reused", name_of(stored.outcome.verdict()));
  if (stored.settings != facts.settings_digest)
    return "a setting that can change verdicts, or CMutate, changed";
  if (std::optional<std::string> change = what_changed(stored, facts.changes)) return change;
  if (stored.killer.empty()) {
    if (stored.selection != tests.selection_of(job)) return "other tests cover it now";
  } else if (const std::optional<UnitIndex> killer = tests.find(stored.killer);
             !killer || !tests.can_kill(*killer, job)) {
    return "its killer " + stored.killer + " is gone, left out or failing";
  }
  if (job.settings.all_logs && stored.outcome.tests_completed > 0 && !facts.has_log)
    return "--all-logs asks for a log that was not kept";
  return std::nullopt;
}

std::string why_reused(const StoredVerdict& stored) {
  if (!stored.killer.empty()) return "nothing that its killer ran or read has changed";
  if (stored.outcome.verdict() == Verdict::survived)
    return "the same tests cover it, and nothing that they run or read has changed";
  return "nothing that it is built or tested with has changed";
}

} // namespace

ReuseDecision decide_reuse(const StoredVerdict& stored, const MutantJob& job, const TestIndex& tests,
                           const ReuseFacts& facts) {
  const Cause cause = stored.outcome.cause;
  const Verdict verdict = verdict_of(cause);
  ReuseDecision decision{
      .last_killer = facts.force ? std::nullopt : tests.find(stored.killer),
      .is_never_reused = cause == Cause::wall_time_spent || verdict == Verdict::runtime_error,
      .passed_before = !facts.force && (verdict == Verdict::survived || cause == Cause::passed_so_far)};
  if (const std::optional<std::string> why = why_run_again(stored, job, tests, facts)) {
    decision.note = "Run again, because " + *why + ".";
    decision.was_killed_before = !facts.force && is_detected(verdict);
  } else {
    decision.note = "Reused, because " + why_reused(stored) + ".";
    decision.reused = stored.outcome;
  }
  return decision;
}

std::optional<std::string> what_changed(const StoredVerdict& stored, Changes* changes) {
  if (stored.snapshot.empty()) return "a file outside the project was saved during its last run";
  if (changes == nullptr) return "its record is incomplete";
  if (stored.killer.empty() && changes->configuration_changed()) return "the project's configuration changed";
  if (std::optional<std::string> change = changes->affecting(stored.evidence)) return change;
  const bool decided_by_build =
      stored.killer.empty() && stored.outcome.lane == Lane::rebuild &&
      (is_detected(stored.outcome.verdict()) || stored.outcome.cause == Cause::does_not_compile ||
       stored.evidence.tests.empty());
  if (decided_by_build && changes->anything_changed()) return "something that it is built with changed";
  return std::nullopt;
}

std::string digest_of_settings(const Settings& settings, const Path& source_root) {
  std::string writable;
  for (const Path& folder : settings.writable) {
    const bool moves_with_checkout = is_within(folder, source_root.parent_path());
    writable += (moves_with_checkout ? folder.lexically_relative(source_root) : folder).native() + '\n';
  }
  const LimitSettings& limits = settings.limits;
  return digest_of(fmt::format("{} {} {} {} {} {} {} {} {} {} {}", version(),
                               static_cast<int>(settings.targeting), static_cast<int>(settings.isolation),
                               settings.confirm_survivors, limits.timeout.value_or(0),
                               limits.timeout_multiplier, limits.max_timeout.value_or(0), limits.loop_budget,
                               limits.max_memory.value_or(0), limits.max_flaky_retries, writable));
}

TestIndex::TestIndex(const Baseline& baseline) : baseline_(baseline) {
  for (UnitIndex index = 0; index < baseline.units.size(); ++index) {
    const MeasuredUnit& unit = baseline.units[index];
    units_by_id_[unit.description.id] = index;
    unit_fingerprints_.push_back(
        fingerprint_of(unit.description.id, unit.health == Health::good ? "" : "cannot kill"));
    tests_.insert(fingerprint_of(unit.description.test));
  }
}

std::optional<UnitIndex> TestIndex::find(const std::string& unit_id) const {
  const auto found = units_by_id_.find(unit_id);
  return found == units_by_id_.end() ? std::nullopt : std::optional(found->second);
}

bool TestIndex::can_kill(UnitIndex unit, const MutantJob& job) const {
  const auto is_of_its_test = [&](UnitIndex other) {
    return baseline_.units[other].test == baseline_.units[unit].test;
  };
  return baseline_.units[unit].health == Health::good &&
         std::ranges::any_of(job.unit_lists(), [&](std::span<const UnitIndex> units) {
           return std::ranges::any_of(units, is_of_its_test);
         });
}

std::string TestIndex::selection_of(const MutantJob& job) const {
  std::string sums;
  for (const std::span<const UnitIndex> units : job.unit_lists()) {
    Fingerprint sum = 0; // a sum, so that the order of tests does not matter
    for (const UnitIndex unit : units) sum += unit_fingerprints_[unit];
    sums += fmt::format("{:x} ", sum);
  }
  return sums;
}

} // namespace cmutate
