#pragma once

#include "engine/build/schemata/schemata.hpp"
#include "engine/build/single/bisect.hpp"
#include "engine/build/tree/build_tree.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// The one build that holds all mutants that can be switched.
class SingleBuild {
public:
  SingleBuild(const RunContext& context, const Inventory& inventory);

  /// Takes out whatever keeps it from building. Throws only if the project itself does not build.
  void build();
  /// Leaves all mutants of these files to real edits. It must be built again.
  void withdraw(const Suspects& files, std::string_view because);

  /// Also those that a shard seemed not to need. It must be built again.
  void take_all_tests();
  bool widen_for(const TestList& list) { return build_tree_.widen_for(list); }

  const Schemata& schemata() const { return schemata_; }
  const BuildTree& build_tree() const { return build_tree_; }
  /// The tests of all subjects.
  const WantedTests& wanted() const { return wanted_; }
  bool is_narrowed() const { return !wanted_.used_targets.empty(); }
  ProbeCounts probes() const { return {schemata_.switch_count(), schemata_.counter_count()}; }
  Suspects rewritten_files() const;
  /// As of the last build.
  const std::map<Path, std::string>& texts() const { return texts_; }
  const std::map<std::string, std::set<Path>>& inputs_by_target() const { return inputs_; }
  EditRules edit_rules() const { return build_tree_.edit_rules(); }

private:
  bool builds_without(const Suspects& files);
  std::optional<std::string> build_with(std::map<Path, std::string> texts);

  const RunContext& context_;
  const Inventory& inventory_;
  WantedTests wanted_;
  BuildTree build_tree_;
  Path state_file_;
  Schemata schemata_;
  std::map<Path, std::string> texts_;
  /// The rewritten files as they were analysed. The user's own may have been saved since.
  std::map<Path, std::string> originals_;
  std::map<std::string, std::set<Path>> inputs_;
};

} // namespace cmutate
