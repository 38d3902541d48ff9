#pragma once

#include "engine/build/single/build_graph.hpp"
#include "engine/model/baseline.hpp"
#include "engine/reuse/changes.hpp"
#include "engine/reuse/input_sets.hpp"
#include "engine/reuse/outline.hpp"
#include "engine/reuse/outside_files.hpp"

namespace cmutate {

/// Takes today's snapshot of the built project, and translates units and counters into evidence.
class Fingerprints {
public:
  Fingerprints(const Tools& tools, const Inventory& inventory, const SingleBuild& build,
               const TestList& list);

  /// Completes the snapshot, once the baseline has shown what each test is built from, and what it reads.
  void add_programs(const BuildGraph& graph, const Baseline& baseline);

  const Snapshot& snapshot() const { return snapshot_; }
  /// A digest of all the project's own files and of how they are built.
  std::string inputs_digest() const;
  /// `then` must outlive the result.
  Changes changes_since(const Snapshot& then, std::function<std::optional<InputSet>(Fingerprint)> stored_set);

  /// A file time from just before the project was copied.
  std::int64_t copied_at() const { return build_.build_tree().opened_at(); }
  /// Check this, and `InputSets::outdated_among`, before storing results under the snapshot.
  bool build_input_was_saved() const { return outside_.any_was_saved(); }
  InputSets& input_sets() { return input_sets_; }

  /// The file's name in a snapshot, which is the same in any checkout.
  std::string name_of(const Path& file) const;
  /// True if the file goes into a program that the build runs.
  bool is_generator_input(const Path& file) const { return generator_inputs_.contains(file); }
  /// Adds the unit's tests, case and inputs.
  void add_unit(UnitIndex unit, Evidence& evidence) const;
  void add_counter(std::uint32_t counter, Evidence& evidence) const;

private:
  struct UnitFingerprints {
    std::vector<Fingerprint> tests;
    std::vector<Fingerprint> cases;
    std::set<Fingerprint> input_sets;
  };

  void add_files();
  void add_configuration();
  void add_recipes();
  void add_outlines();
  void add_units(const Baseline& baseline);
  void add_embedded_files(const std::map<std::string, std::string_view>& texts);
  const std::string& digest_of_named_file(const Path& file);
  const std::string* digest_in_snapshot(const Path& file_in_copy) const;
  std::string copied_text(const Path& file) const;

  const Project& project_;
  const TestFrameworks& frameworks_;
  const Inventory& inventory_;
  const SingleBuild& build_;
  const TestList& list_;
  Snapshot snapshot_;
  /// The files of the copy that some object was compiled from.
  std::set<Path> own_inputs_;
  std::set<Path> generator_inputs_;
  InputStates states_;
  InputSets input_sets_;
  OutsideFiles outside_;
  std::map<Path, std::string> named_files_;
  std::map<std::string, TestSource> test_sources_;
  std::vector<std::optional<Fingerprint>> counter_functions_;
  std::vector<UnitFingerprints> units_;
};

} // namespace cmutate
