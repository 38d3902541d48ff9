#pragma once

#include "engine/model/settings.hpp"
#include "engine/model/verdict.hpp"
#include "engine/store/history/snapshot.hpp"
#include "engine/store/history/sqlite.hpp"

namespace cmutate {

/// The latest verdict on a mutant, with what it rests on.
struct StoredVerdict {
  std::string mutant;
  /// Relative to the source root.
  std::string file;
  Verdict verdict = Verdict::pending;
  std::string reason;
  /// The id of the unit that detected it.
  std::string killer;
  Lane lane = Lane::none;
  std::uint32_t tests_completed = 0;
  double seconds = 0;

  /// The digest of the snapshot that the evidence refers to.
  std::string snapshot;
  Evidence evidence;
  /// Digests of the settings that can change a verdict, and of the tests that were chosen.
  std::string settings;
  std::string selection;
  /// It was judged with the tests that any of these chooses.
  std::vector<TestFilter> filters;
};

/// Where the verdict of a narrower test filter is kept, while a kill by another test holds the mutant's own
/// place.
inline std::string narrowed(const std::string& mutant) {
  return mutant + " narrowed";
}

/// The history's verdicts and snapshots.
class VerdictStore {
public:
  explicit VerdictStore(const Database& database);

  /// Nothing if there is none, or it is damaged.
  std::optional<StoredVerdict> find(const std::string& mutant);
  std::optional<Snapshot> find_snapshot(const std::string& digest) const;

  /// In one transaction. They all refer to one snapshot, which the first call must give, from
  /// `pack_snapshot`.
  void save(const std::vector<StoredVerdict>& verdicts, std::string_view packed_snapshot) const;

  /// Forgets the mutants of the files that `exists` denies, and the snapshots that no verdict refers to.
  void prune(const std::function<bool(const std::string& file)>& exists) const;

private:
  const Database& database_;
  Statement find_;
};

/// Those that no verdict refers to.
void forget_unused_snapshots(const Database& database);

} // namespace cmutate
