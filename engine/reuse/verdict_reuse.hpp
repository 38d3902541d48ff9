#pragma once

#include "engine/execute/mutant_job.hpp"
#include "engine/reuse/fingerprints.hpp"
#include "engine/store/history/verdict_store.hpp"

namespace cmutate {

/// What the history knows of mutants, and whether it still holds.
class VerdictReuse {
public:
  /// The fingerprints must have their programs.
  VerdictReuse(const RunContext& context, const Database& history, Fingerprints& fingerprints,
               const Baseline& baseline);

  /// The stored verdict, if a run today would give just that. Otherwise `note` says why it has to run, and
  /// the job is told which unit killed it last.
  std::optional<MutantStatus> reuse(MutantJob& job, std::string& note);

  /// Whether a verdict that an earlier run reported is still true. `today` is null if today's tests are not
  /// those that it was judged with.
  bool holds(const std::string& mutant, Verdict verdict, const MutantJob* today);

  /// Whether the history has that verdict, and knows that something has changed under it.
  bool is_outdated(const std::string& mutant, Verdict verdict);

  /// Whether it was killed, and still would be, by a test that today's filter leaves out.
  bool is_killed_by_unchosen_test(const MutantJob& job);
  /// Whether its last verdict was a timeout or an error.
  bool is_never_reused(const MutantJob& job);

  /// Takes a result on a job as the targeting made it, to be stored by the next `save`.
  void remember(const MutantJob& job, const JobResult& job_result, std::vector<TestFilter> filters);
  void save();
  void forget_deleted_files();

private:
  struct Comparison {
    Snapshot then;
    std::optional<Changes> changes;
  };

  /// Null if the snapshot is lost.
  Changes* changes_since(const std::string& snapshot);
  std::optional<std::string> what_changed(const StoredVerdict& stored);
  std::optional<std::string> why_not_reusable(const StoredVerdict& stored, const MutantJob& job);
  std::string key_of(const MutantJob& job);
  bool killer_is_chosen(UnitIndex killer, const MutantJob& job) const;
  std::string selection_of(const MutantJob& job) const;
  const std::string& settings_digest(const Settings& settings);
  Evidence evidence_for(const MutantJob& job, const JobResult& job_result) const;

  const RunContext& context_;
  VerdictStore store_;
  Fingerprints& fingerprints_;
  const Baseline& baseline_;
  std::map<std::string, UnitIndex> units_by_id_;
  std::vector<Fingerprint> unit_fingerprints_;
  std::set<Fingerprint> chosen_tests_;
  std::map<const Settings*, std::string> settings_digests_;
  std::map<std::string, Comparison> comparisons_;
  std::string packed_snapshot_;
  std::string snapshot_digest_;
  std::vector<StoredVerdict> unsaved_;
};

} // namespace cmutate
