#pragma once

#include "engine/model/baseline.hpp"
#include "engine/reuse/changes.hpp"

// Whether a stored verdict is the one that testing the mutant again would give. Nothing here reads a file.
namespace cmutate {

/// Today's tests, in the terms in which verdicts are stored.
class TestIndex {
public:
  explicit TestIndex(const Baseline& baseline);

  std::optional<UnitIndex> find(const std::string& unit_id) const;
  /// True if the run's filter chooses all of these tests.
  bool has_tests(const std::set<Fingerprint>& tests) const { return std::ranges::includes(tests_, tests); }
  /// True if the unit is healthy, and its test is among those chosen for the job.
  bool can_kill(UnitIndex unit, const MutantJob& job) const;
  /// A digest of the job's units and of their health.
  std::string selection_of(const MutantJob& job) const;

private:
  const Baseline& baseline_;
  std::map<std::string, UnitIndex> units_by_id_;
  std::vector<Fingerprint> unit_fingerprints_;
  std::set<Fingerprint> tests_;
};

/// A digest of CMutate's version and of the settings that can change a verdict.
std::string digest_of_settings(const Settings& settings, const Path& source_root);

/// The first change to something that the verdict depends on, in words, if there is one. `changes` are those
/// since the verdict's snapshot, or null if that is lost.
std::optional<std::string> what_changed(const StoredVerdict& stored, Changes* changes);

/// What `decide_reuse` needs to know of today's run.
struct ReuseFacts {
  /// As for `what_changed`.
  Changes* changes = nullptr;
  std::string settings_digest;
  bool force = false;
  /// True if the mutant's log file exists.
  bool has_log = false;
};

struct ReuseDecision {
  /// Set if the stored verdict is reused.
  std::optional<MutantOutcome> reused;
  /// A sentence on why it is reused or not.
  std::string note;
  /// As in `MutantJob`.
  std::optional<UnitIndex> last_killer;
  /// True if the stored verdict is an error or a timeout by the clock, so that every run has to test the
  /// mutant.
  bool is_never_reused = false;
  /// As in `MutantJob`.
  bool passed_before = false;
  bool was_killed_before = false;
};

ReuseDecision decide_reuse(const StoredVerdict& stored, const MutantJob& job, const TestIndex& tests,
                           const ReuseFacts& facts);

} // namespace cmutate
