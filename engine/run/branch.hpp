#pragma once

#include "engine/diff/changed_code.hpp"
#include "engine/reuse/decide_reuse.hpp"
#include "engine/run/base_project.hpp"
#include "engine/store/result_store.hpp"

namespace cmutate {

/// Decides whether a run with `--since` has to look at unchanged code too.
Request with_reach_of_changes(Request request, const Tools& tools);

/// What has changed since the merge base of `--since`, and what the mutants' verdicts were there. Those come
/// from `--compare-to`, from the history, or else from a build of the base.
class Branch {
public:
  /// `results` are the inventory's initial ones. `named_base` is that of `--compare-to`, or null.
  Branch(const Request& request, const Tools& tools, const Inventory& inventory, const Results& results,
         const ResultStore& store, const RunRecords* named_base, Observer& observer);

  /// Removes the jobs whose verdict cannot matter. If the base has to be built anyway, that includes those
  /// for which it shows that nothing has changed.
  void drop_needless(std::vector<MutantJob>& jobs, std::vector<ReuseDecision>& decisions,
                     const MeasuredTests& tests);
  /// The changed code comes first, in case the run stops early.
  void put_changed_first(RunPlan& plan) const;
  /// Tests at the base those that are alive in the results, if their verdict there is not known, or may have
  /// been chance.
  void test_base(const Results& results, const Baseline& baseline);

  void mark_what_is_new(Results& results) const;
  /// The mutants in changed code, those that have come alive, and the pending ones that may have.
  Results own_part(Results results) const;
  /// How many mutants are alive, and count as new only because their verdict at the base is not known.
  std::size_t count_uncompared(const Results& results) const { return uncompared(results).size(); }

private:
  void take_stored_runs(const Database& history);
  void take_verdicts(const Counterparts& counterparts, bool is_whole);
  void leave_old_survivors();
  void take_as_unaffected(const std::string& id, MutantRecord& was);
  void forget_doubtful_kills(const Results& results, const Baseline& baseline);
  bool is_unknown(const std::string& id) const;
  std::vector<std::string> uncompared(const Results& results) const;
  /// Calls `work` with the base, unless that cannot be built.
  void with_base(const std::function<void(BaseProject&)>& work);

  const Request& request_;
  const Tools& tools_;
  Observer& observer_;
  std::string base_name_;
  RunRecords today_;
  std::set<std::string> changed_;
  /// Those that need no test, since they were alive at the base or no change can affect them.
  std::set<std::string> needless_;
  /// The files that held the unchanged code.
  SubjectsByFile earlier_files_;
  /// By today's id. A mutant that did not exist has no entry, and an unknown verdict is pending.
  std::map<std::string, MutantRecord> at_base_;
  bool may_build_base_ = true;
  std::optional<BaseProject> base_;
  /// They point into its records, which get their verdicts as it is tested.
  Counterparts in_built_base_;
};

} // namespace cmutate
