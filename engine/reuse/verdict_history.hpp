#pragma once

#include "engine/reuse/decide_reuse.hpp"
#include "engine/reuse/fingerprints.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/verdict_store.hpp"

namespace cmutate {

/// Reads stored verdicts and compares them with today's project, and stores new ones with their evidence.
/// With the history switched off, it finds none and stores none.
class VerdictHistory {
public:
  /// `Fingerprints::add_programs` must have been called.
  VerdictHistory(const ResultStore& store, const Request& request, const Project& project,
                 const Inventory& inventory, Fingerprints& fingerprints, const Baseline& baseline);

  bool is_on() const { return verdicts_.has_value(); }

  /// `decide_reuse` for each job.
  std::vector<ReuseDecision> decide(std::span<const MutantJob> jobs);

  /// True if the history has this verdict on a mutant outside the scope, and the verdict still holds. `job`
  /// is what the mutant would get today, if that is known.
  bool holds(const std::string& mutant, Verdict verdict, const std::optional<MutantJob>& job);
  /// True if the history has this verdict, and something that it depends on has changed.
  bool is_outdated(const std::string& mutant, Verdict verdict);
  /// True if the mutant was killed, and still would be, by a test that today's filter leaves out.
  bool is_killed_by_unchosen_test(const ScopedMutant& mutant);

  /// The next `save` stores the result.
  void remember(const MutantJob& job, const JobResult& result);
  void save();
  /// Adds these to saved verdicts. The keys are positions in the scope.
  void save_explanations(const std::map<std::size_t, Explanation*>& explanations);
  /// Applies to all stored verdicts, also those outside the scope. Call it after `save`.
  void forget_kills_by(const std::set<std::string>& units) {
    if (verdicts_) verdicts_->forget_kills_by(units);
  }
  void forget_deleted_files();

private:
  struct ComparedSnapshot {
    Snapshot then;
    std::optional<Changes> changes;
  };

  std::optional<StoredVerdict> find(const std::string& key);
  /// Null if the verdict's snapshot is lost.
  Changes* changes_since(const StoredVerdict& stored);
  bool has_changed(const StoredVerdict& stored) {
    return what_changed(stored, changes_since(stored)).has_value();
  }
  std::string key_of(const ScopedMutant& mutant);
  const std::string& settings_digest(const ScopedMutant& mutant);
  Evidence evidence_for(const MutantJob& job, const JobResult& result) const;

  const ResultStore& store_;
  const Request& request_;
  const Project& project_;
  const Inventory& inventory_;
  Fingerprints& fingerprints_;
  const Baseline& baseline_;
  TestIndex tests_;
  std::optional<VerdictStore> verdicts_;
  std::map<std::string, std::string> settings_digests_by_subject_;
  std::map<std::string, ComparedSnapshot> snapshots_by_digest_;
  /// Today's snapshot, until it is stored.
  std::string packed_snapshot_;
  std::string snapshot_digest_;
  std::set<Fingerprint> saved_input_sets_;
  std::vector<StoredVerdict> unsaved_;
};

} // namespace cmutate
