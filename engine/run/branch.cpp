#include "engine/run/branch.hpp"

#include "engine/run/run_origin.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {

Request with_reach_of_changes(Request request, const Tools& tools) {
  Scope& scope = request.settings.scope;
  // A change to one function can keep tests from another, and `--fail-on-new` must see that too.
  scope.facts.takes_unchanged_code =
      !scope.facts.changes.names.empty() &&
      (request.fails_on_new() || changes_more_than_mutated_code(request, tools));
  return request;
}

Branch::Branch(const Request& request, const Tools& tools, const Inventory& inventory, const Results& results,
               const ResultStore& store, const RunRecords* named_base, Observer& observer)
    : request_(request), tools_(tools), observer_(observer), today_(records_of(results)),
      may_build_base_(named_base == nullptr) {
  constexpr std::size_t short_commit_length = 10;
  const ChangedFiles& changes = request.settings.scope.facts.changes;
  base_name_ = named_base != nullptr ? named_base->name : changes.commit.substr(0, short_commit_length);
  const ChangedCode code(changes, inventory.sources());
  for (const ScopedMutant& scoped : inventory.in_scope) {
    const SourceFile& file = inventory.file_of(scoped);
    const Mutant& mutant = inventory.mutant_of(scoped);
    const std::set<std::string> earlier_files = code.earlier_files(file, mutant);
    if (code.is_changed(file) && earlier_files.empty()) {
      changed_.insert(mutant.id);
      continue;
    }
    at_base_[mutant.id] = {};
    for (const std::string& name : earlier_files) earlier_files_[name] = scoped.subjects;
  }
  for (const FileResults& file : results.files) earlier_files_[file.path] = file.mutants.front().subjects;
  if (named_base != nullptr)
    take_verdicts(find_counterparts(*named_base, today_), /*is_whole=*/true);
  else if (store.history() != nullptr && !request.settings.force)
    take_stored_runs(*store.history());
}

void Branch::take_stored_runs(const Database& history) {
  const RunLog log(history);
  const RunOrigin origin{request_.settings.scope.facts.changes.commit,
                         base_key_of(request_, tools_.project())};
  const std::vector<LoggedRun> runs = log.runs_of(origin);
  for (const LoggedRun& run : runs) {
    const RunRecords base = log.records_of(run);
    take_verdicts(find_counterparts(base, today_), run.is_whole);
    if (are_comparable(run, {})) break;
  }
  if (std::ranges::any_of(runs, [](const LoggedRun& run) { return !contains(run.scope, "--since "); }))
    leave_old_survivors();
}

// What was alive at the base cannot be new. Without its verdict this run is a poor base for the next, so that
// is left out only where other runs record the bases.
void Branch::leave_old_survivors() {
  for (const auto& [id, was] : at_base_)
    if (is_alive(was.verdict)) needless_.insert(id);
}

// What a whole run of the base lacks did not exist. What another run lacks may have been outside its scope.
void Branch::take_verdicts(const Counterparts& counterparts, bool is_whole) {
  for (const MutantRecord& mutant : today_.mutants) {
    if (may_build_base_ && !is_unknown(mutant.id)) continue;
    if (const MutantRecord* was = counterpart_of(mutant.id, counterparts))
      at_base_[mutant.id] = *was;
    else if (is_whole)
      at_base_.erase(mutant.id);
  }
}

bool Branch::is_unknown(const std::string& id) const {
  const auto found = at_base_.find(id);
  return found != at_base_.end() && found->second.verdict == Verdict::pending;
}

void Branch::with_base(const std::function<void(BaseProject&)>& work) try {
  if (!may_build_base_) return;
  observer_.enter_phase("base");
  if (!base_) {
    in_built_base_ =
        find_counterparts(base_.emplace(request_, tools_, earlier_files_, observer_).records(), today_);
    take_verdicts(in_built_base_, /*is_whole=*/true);
  }
  work(*base_);
  take_verdicts(in_built_base_, /*is_whole=*/true);
} catch (const Error& error) {
  const std::string cause = fmt::format("cannot test the base, {}: {}", base_name_, error.what());
  if (request_.fails_on_new())
    throw Error(cause,
                "Run CMutate on that commit and keep its history, or name its report with --compare-to. " +
                    error.cure());
  observer_.warn(cause + "\nSo only the changed code counts");
  may_build_base_ = false;
  for (auto& [id, was] : at_base_) take_as_unaffected(id, was);
}

// Whatever its verdict is today, it was the same at the base. Against `neutral`, it is neither new nor newly
// killed.
void Branch::take_as_unaffected(const std::string& id, MutantRecord& was) {
  needless_.insert(id);
  if (was.verdict == Verdict::pending) was.verdict = Verdict::neutral;
}

void Branch::drop_needless(std::vector<MutantJob>& jobs, std::vector<ReuseDecision>& decisions,
                           const MeasuredTests& tests) {
  const auto unknown = std::ranges::count_if(jobs, [&](const MutantJob& job) { return is_unknown(job.id); });
  if (2 * static_cast<std::size_t>(unknown) > at_base_.size())
    with_base([&](BaseProject& base) {
      const std::set<std::string> ids = base.unaffected_mutants(tests, request_.fails_on_new());
      for (auto& [id, was] : at_base_)
        if (ids.contains(was.id)) take_as_unaffected(id, was);
    });
  std::vector<MutantJob> kept_jobs;
  std::vector<ReuseDecision> kept_decisions;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const MutantJob& job = jobs[index];
    const bool is_free = decisions[index].reused || (job.choice.covering.empty() && !job.starts_with_edit());
    if (!is_free && needless_.contains(job.id)) continue;
    kept_jobs.push_back(std::move(jobs[index]));
    kept_decisions.push_back(std::move(decisions[index]));
  }
  jobs = std::move(kept_jobs);
  decisions = std::move(kept_decisions);
}

void Branch::put_changed_first(RunPlan& plan) const {
  std::ranges::stable_partition(plan.to_run,
                                [&](std::size_t job) { return changed_.contains(plan.jobs[job].id); });
}

std::vector<std::string> Branch::uncompared(const Results& results) const {
  std::vector<std::string> ids;
  for (const auto& [id, mutant] : mutants_by_id(results))
    if (mutant->status.counts_as_alive() && is_unknown(mutant->id)) ids.emplace_back(id);
  return ids;
}

// A test that takes another path in each run may have killed the mutant by luck, and the history keeps such a
// kill.
void Branch::forget_doubtful_kills(const Results& results, const Baseline& baseline) {
  const auto is_unsteady = [&](UnitIndex unit) { return !baseline.units[unit].steady; };
  for (const auto& [id, mutant] : mutants_by_id(results))
    if (const auto was = at_base_.find(mutant->id);
        was != at_base_.end() && is_detected(was->second.verdict) &&
        mutant->status.verdict == Verdict::survived &&
        std::ranges::any_of(mutant->status.covered_by, is_unsteady))
      was->second.verdict = Verdict::pending;
}

void Branch::test_base(const Results& results, const Baseline& baseline) {
  if (may_build_base_) forget_doubtful_kills(results, baseline);
  if (uncompared(results).empty()) return;
  with_base([&](BaseProject& base) {
    std::set<std::string> ids;
    for (const std::string& id : uncompared(results)) ids.insert(at_base_.at(id).id);
    if (!ids.empty()) base.test(ids);
  });
}

void Branch::mark_what_is_new(Results& results) const {
  Counterparts counterparts;
  for (const auto& [id, was] : at_base_) counterparts[id] = &was;
  cmutate::mark_what_is_new(results, base_name_, counterparts);
}

Results Branch::own_part(Results results) const {
  const auto may_be_new = [&](const MutantResult& mutant) {
    const auto was = at_base_.find(mutant.id);
    return mutant.status.verdict == Verdict::pending && !mutant.status.passed_so_far &&
           !needless_.contains(mutant.id) && (was == at_base_.end() || !is_alive(was->second.verdict));
  };
  std::set<std::string> subjects;
  for (FileResults& file : results.files) {
    std::erase_if(file.mutants, [&](const MutantResult& mutant) {
      return !changed_.contains(mutant.id) && !mutant.is_new && !may_be_new(mutant);
    });
    for (MutantResult& mutant : file.mutants) {
      subjects.insert(mutant.subjects.begin(), mutant.subjects.end());
      mutant.status.was_killed_before = false; // the kills that recurred are not in this part
    }
  }
  std::erase_if(results.files, [](const FileResults& file) { return file.mutants.empty(); });
  std::erase_if(results.subjects,
                [&](const SubjectGate& subject) { return !subjects.contains(subject.name); });
  return results;
}

} // namespace cmutate
