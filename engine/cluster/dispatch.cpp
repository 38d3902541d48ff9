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
        observer_(observer), is_judged_(candidates.size()) {}

  ClusterWork run(Judge& judge) {
    // The tasks of a run that was killed stop when their folder goes.
    (void)try_remove_tree(folder());
    for (std::size_t index = 0; index < candidates_.size(); ++index)
      if (needs_no_run(candidates_[index]) && !deliver(index, judge.by_switch(0, candidates_[index])))
        return work_;
    for (const UnitIndex unit : judge.standings().flaky_units())
      cluster_.briefing.baseline.units[unit].health = Health::flaky;
    if (run_round() == JobRound::End::lacks_overlays) {
      observer_.warn(
          "a node allows no overlay mounts on its temporary folder, so tasks cannot share the build, and one "
          "task does the rest. Give it more CPUs, or use --shard with a build folder for each part");
      cluster_.tasks = 1;
      run_round();
    }
    for (const UnitIndex unit : work_.flaky) judge.mark_flaky(unit);
    (void)try_remove_tree(folder());
    return work_;
  }

private:
  Path folder() const { return cluster_.briefing.sandbox.work_folder / "tasks"; }

  bool deliver(std::size_t index, Ruling ruling) {
    is_judged_[index] = ruling.judgement.verdict != Verdict::pending;
    return sink_(index, std::move(ruling));
  }

  /// Deals out the candidates that have no verdict.
  JobRound::End run_round() {
    Hand open;
    for (std::size_t index = 0; index < candidates_.size(); ++index)
      if (!is_judged_[index]) open.push_back(index);
    if (open.empty()) return JobRound::End::complete;
    const std::vector<Hand> hands = deal(candidates_, open, cluster_.tasks, runner_, observer_);
    cluster_.briefing.alone = hands.size() == 1;
    const Path briefing =
        folder() / fmt::format("{}-{}-{}", std::time(nullptr), getpid(), ++rounds) / "briefing";
    write_briefing(briefing, cluster_.briefing);

    observer_.begin("Running mutants on the cluster", open.size());
    std::set<std::size_t> shown;
    const RulingSink sink = [&](std::size_t index, Ruling ruling) {
      if (ruling.judgement.verdict != Verdict::pending && shown.insert(index).second)
        observer_.judged(ruling.judgement.verdict);
      return deliver(index, std::move(ruling));
    };
    try {
      const JobRound::End end =
          JobRound(cluster_.queue, briefing, candidates_, sink, work_, observer_).run(hands);
      undo_changes_to_the_build();
      return end;
    } catch (...) {
      undo_changes_to_the_build();
      throw;
    }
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
  std::vector<bool> is_judged_;
  ClusterWork work_;
  /// Of this process, so that no round has the folder of an earlier one, which a node may have cached.
  static inline unsigned rounds = 0;
};

} // namespace

ClusterWork run_on_cluster(Cluster cluster, Judge& judge, const TrialRunner& runner,
                           std::span<const Candidate> candidates, const RulingSink& sink,
                           Observer& observer) {
  return Dispatch(std::move(cluster), runner, candidates, sink, observer).run(judge);
}

} // namespace cmutate
