#pragma once

#include "engine/build/schemata/constant_evaluation.hpp"
#include "engine/build/single/bisect.hpp"
#include "engine/build/single/constexpr_uses.hpp"
#include "engine/build/single/parts.hpp"
#include "engine/build/test_probes/test_probes.hpp"
#include "engine/build/tree/build_tree.hpp"
#include "engine/model/baseline.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// A folder in the work folder, and the flags that its build adds to the user's.
struct BuildVariant {
  std::string name = "mutants";
  std::vector<std::string> flags;
};

/// The one build that holds every mutant that a run-time switch can turn on.
class SingleBuild {
public:
  /// Copies the project, and builds it.
  SingleBuild(const Request& request, const Tools& tools, const Inventory& inventory, Observer& observer,
              const BuildVariant& variant = {});

  /// Builds, and takes out any switches that do not compile. Throws only if the project itself does not
  /// build.
  void build();
  /// Takes probes out of these files, and more at each call. Call `build` afterwards.
  void withdraw(const Suspects& files, std::string_view because);

  /// True if switches are left out until the tests have shown what they reach.
  bool awaits_map() const;
  /// Adds the switches that were left out of code which the baseline or the build has reached. If it returns
  /// true, call `build`, and measure again.
  bool add_reached_switches(const Baseline& baseline);

  /// True if the switches do not fit into one build. `build` then leaves them all out.
  bool is_split() const { return is_split_; }
  /// The switches that the parts of a split build should hold.
  Part switches_to_split() const;
  const std::vector<Part>& parts() const { return parts_; }
  /// The parts must be in the order of their slots.
  void set_parts(std::vector<Part> parts) { parts_ = std::move(parts); }
  /// An index into `parts`.
  std::optional<std::size_t> part_of(std::uint32_t slot) const;
  /// Builds with just these switches. Returns the build's output if it fails.
  std::optional<std::string> try_part(const Part& part);
  /// The same for a part that has been built before. Throws if it fails.
  void build_part(const Part& part);

  /// Empty if the mutant takes a real edit.
  std::optional<SwitchSlots> slots(std::size_t file, std::size_t mutant) const;

  /// Includes the tests that a shard seemed not to need. Call `build` afterwards.
  void take_all_tests();
  bool add_missing_targets(const TestList& list) { return build_tree_.add_missing_targets(list); }

  const Schemata& schemata() const { return schemata_; }
  const ConstexprUses& constexpr_uses() const { return constexpr_uses_; }
  /// Call `build` after a change to them.
  TestProbes& test_probes() { return test_probes_; }
  const BuildTree& build_tree() const { return build_tree_; }
  /// The tests of all subjects.
  const WantedTests& wanted() const { return wanted_; }
  /// True if tests that cannot use the shard's files are left out.
  bool is_for_shard_only() const { return !wanted_.used_targets.empty(); }
  ProbeCounts probes() const { return {schemata_.switch_count(), schemata_.counter_count()}; }
  Suspects rewritten_files() const;
  /// The rewritten files' texts in the last `build`.
  const std::map<Path, std::string>& texts() const { return texts_; }
  const std::map<std::string, std::set<Path>>& inputs_by_target() const { return inputs_; }
  EditRules edit_rules() const { return build_tree_.edit_rules(); }

private:
  std::map<Path, std::string> choose_texts();
  bool make_room();
  bool allow_evaluation(const std::string& failure);
  bool builds_without(const Suspects& files);
  std::optional<std::string> build_with(std::map<Path, std::string> texts);
  /// Adds the tests with probes, and the originals of the rewritten files that are not among the texts.
  std::map<Path, std::string> with_other_texts(std::map<Path, std::string> texts) const;

  const Project& project_;
  Observer& observer_;
  const Inventory& inventory_;
  WantedTests wanted_;
  BuildTree build_tree_;
  Path state_file_;
  OversizedTexts oversized_;
  ConstexprUses constexpr_uses_;
  Schemata schemata_;
  ConstantEvaluation evaluation_;
  TestProbes test_probes_;
  std::map<Path, std::string> texts_;
  /// The rewritten files as they were analysed. The user's own may have been saved since.
  std::map<Path, std::string> originals_;
  std::map<std::string, std::set<Path>> inputs_;
  bool is_split_ = false;
  std::vector<Part> parts_;
  /// Empty after a part has failed to build.
  std::optional<Part> built_part_ = Part();
};

/// Throws, before the long build, if this machine cannot confine mutants.
SingleBuild build_with_switches(const Request& request, const Tools& tools, const Inventory& inventory,
                                Observer& observer);
/// Throws if one build cannot hold so many probes.
void require_room_in_build(ProbeCounts probes);

} // namespace cmutate
