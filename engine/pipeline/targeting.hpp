#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/pipeline/dependents.hpp"
#include "engine/pipeline/mentions.hpp"
#include "engine/selection/line_map.hpp"
#include "engine/selection/probe_map.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

/// Chooses the lane and the tests for each mutant.
class Targeter {
public:
  /// Measures line coverage if any subject's settings ask for it.
  Targeter(const Context& context, const Inventory& inventory, const SingleBuild& build, const Bench& bench,
           const Dependents& dependents);

  Candidate candidate_for(const Entry& entry);
  Mentions& mentions() { return mentions_; }

private:
  TestChoice choose(const Entry& entry, const Settings& settings, const std::optional<Switch>& switched);
  TestChoice by_probes(const Entry& entry, const std::optional<Switch>& switched);
  TestChoice by_lines(const Entry& entry);
  TestChoice all_built_from(const Path& file);
  void keep_chosen(const Entry& entry, TestChoice& choice);

  const Context& context_;
  const Inventory& inventory_;
  const SingleBuild& build_;
  const Bench& bench_;
  const Dependents& dependents_;
  ProbeMap probes_;
  std::optional<LineMap> lines_;
  Mentions mentions_;
  std::vector<UnitIndex> everything_;
  std::map<Path, std::vector<UnitIndex>> built_from_;
  std::map<std::uint32_t, LineIndex> line_indexes_;
  /// For each subject's settings, whether their filter chooses each test.
  std::map<const Settings*, std::vector<bool>> chosen_tests_;
};

} // namespace cmutate
