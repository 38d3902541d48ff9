#include "engine/cluster/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

bool needs_no_run(const Candidate& candidate) {
  return candidate.switched && !candidate.if_not_killed && candidate.units_if_it_survives().empty();
}

class Dispatch {
public:
  Dispatch(Cluster cluster, const TrialRunner& runner, std::span<const Candidate> candidates,
           const RulingSink& sink, Observer& observer)
      : cluster_(std::move(cluster)), runner_(runner), candidates_(candidates), sink_(sink),
        observer_(observer), outcomes_(candidates.size()) {}

  ClusterWork run(Judge& judge) {
    // The tasks of a run that was killed stop when their folder goes.
    (void)try_remove_tree(folder());
    for (std::size_t index = 0; index < candidates_.size(); ++index)
      if (needs_no_run(candidates_[index]) && !deliver(index, judge.by_switch(0, candidates_[index])))
        return work_;
    for (Hand open = open_candidates(); !open.empty() && run_round(open);) open = open_candidates();
    (void)try_remove_tree(folder());
    return work_;
  }

private:
  struct Decision {
    Verdict verdict = Verdict::pending;
    std::optional<UnitIndex> killer;
  };

  Path folder() const { return cluster_.briefing.sandbox.work_folder / "tasks"; }

  bool deliver(std::size_t index, Ruling ruling) {
    outcomes_[index] = {ruling.judgement.verdict, ruling.judgement.killed_by};
    return sink_(index, std::move(ruling));
  }

  /// Those with no verdict, or with one that rests on a test which another task found to be flaky.
  Hand open_candidates() {
    std::vector<MeasuredUnit>& units = cluster_.briefing.baseline.units;
    std::set<UnitIndex> newly_flaky;
    for (const UnitIndex unit : work_.flaky)
      if (std::exchange(units[unit].health, Health::flaky) != Health::flaky) newly_flaky.insert(unit);
    const auto can_kill = [&](UnitIndex unit) { return units[unit].health == Health::good; };
    Hand open;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      const auto& [verdict, killer] = outcomes_[index];
      const bool in_doubt = killer ? newly_flaky.contains(*killer)
                                   : verdict == Verdict::survived && !newly_flaky.empty() &&
                                         std::ranges::none_of(candidates_[index].choice.covering, can_kill);
      if (verdict == Verdict::pending || in_doubt) open.push_back(index);
    }
    return open;
  }

  /// Tells whether to go on.
  bool run_round(const Hand& open) {
    const std::vector<Hand> hands = deal(candidates_, open, cluster_.tasks, runner_, observer_);
    cluster_.briefing.alone = hands.size() == 1;
    const Path briefing =
        folder() / fmt::format("{}-{}-{}", std::time(nullptr), getpid(), ++rounds_) / "briefing";
    write_briefing(briefing, cluster_.briefing);

    observer_.begin("Running mutants on the cluster", open.size());
    std::set<std::size_t> shown;
    const RulingSink sink = [&](std::size_t index, Ruling ruling) {
      if (shown.insert(index).second) observer_.judged(ruling.judgement.verdict);
      return deliver(index, std::move(ruling));
    };
    JobRound::End end = JobRound::End::stopped;
    try {
      end = JobRound(cluster_.queue, briefing, candidates_, sink, work_, observer_).run(hands);
    } catch (...) {
      undo_changes_to_the_build();
      throw;
    }
    undo_changes_to_the_build();
    if (end == JobRound::End::lacks_overlays) {
      observer_.warn(
          "a node allows no overlay mounts on its temporary folder, so tasks cannot share the build, and one "
          "task does the rest. Give it more CPUs, or use --shard with a build folder for each part");
      cluster_.tasks = 1;
    }
    return end != JobRound::End::stopped;
  }

  /// A task without overlays that was killed has left them.
  void undo_changes_to_the_build() const {
    if (cluster_.briefing.alone) SharedTree::recover(cluster_.briefing.sandbox.work_folder);
  }

  Cluster cluster_;
  const TrialRunner& runner_;
  std::span<const Candidate> candidates_;
  const RulingSink& sink_;
  Observer& observer_;
  std::vector<Decision> outcomes_;
  ClusterWork work_;
  unsigned rounds_ = 0;
};

} // namespace

ClusterWork run_on_cluster(Cluster cluster, Judge& judge, const TrialRunner& runner,
                           std::span<const Candidate> candidates, const RulingSink& sink,
                           Observer& observer) {
  return Dispatch(std::move(cluster), runner, candidates, sink, observer).run(judge);
}

} // namespace cmutate
