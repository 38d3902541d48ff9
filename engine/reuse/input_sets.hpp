#pragma once

#include "engine/model/snapshot.hpp"
#include "engine/reuse/input_states.hpp"

namespace cmutate {

/// Turns what runs have read into `InputSet`s, each of which is kept once however many verdicts refer to it.
class InputSets {
public:
  InputSets(const Project& project, const ShadowBuild& shadow, InputStates& states);

  /// For a project whose programs may read variables without `getenv`.
  void distrust_reported_variables() { trusts_reports_ = false; }

  /// Adds the ids of the sets that hold these inputs.
  void add(const RunInputs& inputs, std::set<Fingerprint>& ids);
  /// The sets with these ids, which must come from `add`.
  std::map<Fingerprint, InputSet> with_ids(const std::set<Fingerprint>& ids) const;
  /// Those of the sets that hold an outside file which has changed since its state was taken.
  std::set<Fingerprint> outdated_among(const std::set<Fingerprint>& ids);

private:
  /// What one recorded use of a path comes to.
  struct Use {
    std::string name;
    /// Empty if the path's own state does not matter.
    std::string input;
    bool is_steady = true;
    bool may_name_variables = false;
    const Target* target = nullptr;
  };

  std::vector<Fingerprint> make_sets(std::string_view list);
  const Use& use_of(std::string_view recorded);
  Use examine(InputKind kind, const Path& seen);
  std::size_t group_of(const std::string& name) const;
  Fingerprint keep(InputSet set);

  const Project& project_;
  const ShadowBuild& shadow_;
  InputStates& states_;
  std::vector<Path> temporary_folders_;
  bool trusts_reports_ = true;
  std::unordered_map<std::string, Use> uses_;
  std::unordered_map<std::string, std::vector<Fingerprint>> ids_by_list_digest_;
  std::map<Fingerprint, InputSet> sets_;
};

} // namespace cmutate
