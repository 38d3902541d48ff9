#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/history/verdict_store.hpp"
#include "engine/pipeline/fingerprints.hpp"

namespace cmutate {

/// What the history knows of mutants, and whether it still holds.
class Memory {
public:
  /// The fingerprints must have their programs.
  Memory(const RunContext& context, const Database& history, Fingerprints& prints, const Baseline& baseline);

  /// The stored verdict, if a run today would give just that. Otherwise `note` says why it has to run, and
  /// the candidate is told which unit killed it last.
  std::optional<Judgement> reuse(Candidate& candidate, std::string& note);

  /// Whether a verdict that an earlier run reported is still true. `today` is null if today's tests are not
  /// those that it was judged with.
  bool holds(const std::string& mutant, Verdict verdict, const Candidate* today);

  /// Whether the history has that verdict, and knows that something has changed under it.
  bool is_outdated(const std::string& mutant, Verdict verdict);

  /// Whether it was killed, and still would be, by a test that today's filter leaves out.
  bool is_killed_by_unchosen_test(const Candidate& candidate);
  /// Whether its last verdict was a timeout or an error.
  bool is_never_reused(const Candidate& candidate);

  /// Takes a ruling on a candidate as the targeting made it, to be stored by the next `save`.
  void remember(const Candidate& candidate, const Ruling& ruling, std::vector<TestFilter> filters);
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
  std::optional<std::string> why_not_reusable(const StoredVerdict& stored, const Candidate& candidate);
  std::string key_of(const Candidate& candidate);
  bool killer_is_chosen(UnitIndex killer, const Candidate& candidate) const;
  std::string selection_of(const Candidate& candidate) const;
  const std::string& settings_digest(const Settings& settings);
  Evidence evidence_for(const Candidate& candidate, const Ruling& ruling) const;

  const RunContext& context_;
  VerdictStore store_;
  Fingerprints& prints_;
  const Baseline& baseline_;
  std::map<std::string, UnitIndex> units_by_id_;
  std::vector<Print> unit_prints_;
  std::set<Print> chosen_tests_;
  std::map<const Settings*, std::string> settings_digests_;
  std::map<std::string, Comparison> comparisons_;
  std::string packed_snapshot_;
  std::string snapshot_digest_;
  std::vector<StoredVerdict> unsaved_;
};

} // namespace cmutate
