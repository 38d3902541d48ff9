#pragma once

#include "engine/execute/mutant_job.hpp"
#include "engine/plan/mentions.hpp"
#include "engine/reuse/dependents.hpp"
#include "engine/select/selection/line_map.hpp"
#include "engine/select/selection/probe_map.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

/// Chooses the lane and the tests for each mutant.
class Targeter {
public:
  /// Measures line coverage if any subject's settings ask for it.
  Targeter(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
           const MeasuredTests& measured_tests);

  MutantJob job_for(const Entry& entry);
  /// Whether the chosen tests include all that the settings of a mutant outside the scope would choose.
  bool has_tests_for(const Entry& entry) const;
  Mentions& mentions() { return mentions_; }

private:
  UnitChoice choose(const Entry& entry, const Settings& settings, const std::optional<SwitchSlots>& switched);
  UnitChoice by_probes(const Entry& entry, const std::optional<SwitchSlots>& switched);
  UnitChoice by_lines(const Entry& entry);
  UnitChoice all_built_from(const Path& file);
  const std::vector<bool>& chosen_tests(const Settings& settings);
  void keep_chosen(const Entry& entry, UnitChoice& choice);
  const std::vector<std::string>& edit_targets_for(const std::vector<const Settings*>& owners);

  const RunContext& context_;
  const Inventory& inventory_;
  const SingleBuild& build_;
  const MeasuredTests& measured_tests_;
  const Dependents& dependents_;
  ProbeMap probes_;
  std::optional<LineMap> lines_;
  Mentions mentions_;
  std::vector<UnitIndex> everything_;
  std::map<Path, std::vector<UnitIndex>> built_from_;
  std::map<std::uint32_t, LineIndex> line_indexes_;
  /// For each subject's settings, whether their filter chooses each test.
  std::map<const Settings*, std::vector<bool>> chosen_tests_;
  std::map<std::vector<const Settings*>, std::vector<std::string>> edit_targets_;
};

} // namespace cmutate
