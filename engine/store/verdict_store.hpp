#pragma once

#include "engine/model/snapshot.hpp"
#include "engine/store/sqlite.hpp"

namespace cmutate {

/// A mutant can have two stored verdicts. If a kill still holds but a run's test filter leaves out the
/// killer, the kill stays under the mutant's id, and that run's verdict is stored under this key.
inline std::string filtered_key(const std::string& mutant) {
  return mutant + " narrowed";
}

std::string pack_snapshot(const Snapshot& snapshot);

/// The history's tables of verdicts, and of the snapshots and input sets that they refer to.
class VerdictStore {
public:
  explicit VerdictStore(const Database& database);

  /// Nothing if there is no such verdict, or its row is damaged.
  std::optional<StoredVerdict> find(const std::string& mutant);
  std::optional<Snapshot> find_snapshot(const std::string& digest) const;
  std::optional<InputSet> find_input_set(const std::string& snapshot, Fingerprint id) const;

  /// Stores the verdicts in order, in one transaction. `packed_snapshot` is the one snapshot that they refer
  /// to, and may be empty if that is stored already. `input_sets` are stored with that snapshot, and go when
  /// it goes.
  void save(const std::vector<StoredVerdict>& verdicts, std::string_view packed_snapshot,
            const std::map<Fingerprint, InputSet>& input_sets = {}) const;

  /// For stored verdicts, by their mutants.
  void save_explanations(const std::map<std::string, Explanation>& explanations) const;

  void forget_kills_by(const std::set<std::string>& killers) const;
  /// Forgets the verdicts in files that no longer exist, and the snapshots that no verdict refers to.
  void prune(const std::function<bool(const std::string& file)>& exists) const;

private:
  const Database& database_;
  Statement find_;
};

void forget_unused_snapshots(const Database& database);

} // namespace cmutate
