#pragma once

#include "engine/build/single/single_build.hpp"
#include "engine/model/baseline.hpp"
#include "engine/reuse/outside_files.hpp"
#include "engine/store/history/changes.hpp"
#include "engine/store/history/outline.hpp"

namespace cmutate {

class Dependents;
class TestRunner;

/// Today's snapshot of the built project, and the translation of runs into evidence in its terms.
class Fingerprints {
public:
  Fingerprints(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
               const TestList& list);

  /// Once the baseline has shown what each test is made of.
  void add_programs(const Dependents& dependents, const TestRunner& runner, const Baseline& baseline);

  const Snapshot& snapshot() const { return snapshot_; }
  /// Of all the project's own files.
  std::string inputs_digest() const;
  /// `then` must outlive the result.
  Changes changes_since(const Snapshot& then);

  /// By the clock of files: no later than when the project was copied.
  std::int64_t copied_at() const { return build_.build_tree().opened_at(); }
  /// Ask before storing results under the snapshot.
  OutsideFiles::Saves saves_outside() const { return outside_.saves(); }

  std::string name_of(const Path& file) const;
  /// Whether it goes into a program that the build runs.
  bool is_generator_input(const Path& file) const { return generator_inputs_.contains(file); }
  /// Adds the unit's tests and case.
  void add_unit(UnitIndex unit, Evidence& evidence) const;
  void add_counter(std::uint32_t counter, Evidence& evidence) const;

private:
  struct UnitPrints {
    std::vector<Fingerprint> tests;
    std::vector<Fingerprint> cases;
  };

  void add_files();
  void add_configuration();
  void add_recipes();
  void add_outlines();
  void add_units(const TestRunner& runner, const Baseline& baseline);
  void excuse_paperwork(const std::vector<std::string>& sources);
  std::string digest_of_argument(const std::string& word, const Test& test);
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
  OutsideFiles outside_;
  std::map<std::string, TestSource> test_sources_;
  std::vector<std::optional<Fingerprint>> counter_functions_;
  std::vector<UnitPrints> units_;
};

} // namespace cmutate
