#include "engine/run/run_recorder.hpp"

#include "engine/report/terminal_findings.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// A verdict is reused although other cases or comments have moved its test.
void follow_test(Explanation& explanation, const TestUnit& test) {
  if (explanation.test_line == 0 || explanation.line < explanation.test_line || test.line == 0) return;
  explanation.line = test.line + (explanation.line - std::exchange(explanation.test_line, test.line));
  explanation.file = test.file;
}

} // namespace

RunRecorder::RunRecorder(const ResultStore& store, const Settings& settings, RunMonitor& monitor)
    : store_(store), settings_(settings), monitor_(monitor) {
  if (!settings.compare_to.empty()) compared_to_ = load_records(settings.compare_to, settings.reports_dir);
}

void RunRecorder::start(Results results) {
  results_ = std::move(results);
  statuses_ = statuses_in(results_);
}

void RunRecorder::record_plan(const RunPlan& plan) {
  // With so many builds ahead, the report is minutes away.
  constexpr std::ptrdiff_t many_builds = 10;
  announces_survivors_ = std::ranges::count_if(plan.to_run, [&](std::size_t index) {
                           return plan.jobs[index].starts_with_edit() || plan.jobs[index].if_not_killed;
                         }) >= many_builds;
  for (const std::size_t index : plan.to_run)
    status(plan.jobs[index].index) = status_of(plan.jobs[index], {});
  std::map<std::string_view, const TestUnit*> tests;
  for (const TestUnit& test : results_.tests) tests[test.id] = &test;
  for (const auto& [index, result] : plan.reused) {
    const MutantJob& job = plan.jobs[index];
    MutantStatus& reused = status(job.index) = status_of(job, result);
    reused.from_cache = true;
    if (const auto test = tests.find(reused.explanation.test); test != tests.end())
      follow_test(reused.explanation, *test->second);
    if (store_.has_log(job.id)) reused.log = ResultStore::log_name(job.id);
  }
}

void RunRecorder::record(const MutantJob& job, const JobResult& result) {
  store_.set_log(job.id, result.log);
  MutantStatus& recorded = status(job.index);
  // The job's note says why it was reused, which no longer holds once that verdict is withdrawn.
  std::string note = recorded.from_cache ? "Run again, because its tests turned out to be flaky."
                                         : std::move(recorded.history_note);
  recorded = status_of(job, result);
  recorded.history_note = std::move(note);
  if (!result.log.empty()) recorded.log = ResultStore::log_name(job.id);
  if (announces_survivors_ && recorded.verdict == Verdict::survived) announce_survivor(job.index);
}

void RunRecorder::announce_survivor(std::size_t index) {
  for (const FileResults& file : results_.files) {
    if (index < file.mutants.size()) return monitor_.note(survivor_note(results_, file, file.mutants[index]));
    index -= file.mutants.size();
  }
}

void RunRecorder::withdraw_carried_kills(const std::set<std::string>& units) {
  if (!carried_) return;
  for (MutantStatus* carried : statuses_in(carried_->outside_scope))
    if (carried->killed_by && units.contains(carried_->outside_scope.tests.at(*carried->killed_by).id))
      *carried = {.history_note =
                      "Not run: it is outside the last run's scope, and its killer is flaky or fails."};
}

std::set<std::string> RunRecorder::subjects() const {
  std::set<std::string> names;
  for (const Results* part : {&results_, carried_ ? &carried_->outside_scope : &results_})
    for (const SubjectGate& subject : part->subjects) names.insert(subject.name);
  return names;
}

std::vector<Path> RunRecorder::save(const std::optional<RunOrigin>& origin) {
  monitor_.report_to(results_);
  if (branch_ != nullptr)
    branch_->mark_what_is_new(results_);
  else if (compared_to_)
    mark_what_is_new(results_, *compared_to_);
  std::optional<Results> merged = carried_ ? std::optional(merge_results(results_, *carried_)) : std::nullopt;
  if (compared_to_ && merged) mark_what_is_new(*merged, *compared_to_);
  const Results& all = merged ? *merged : results_;
  if (origin) store_.add_run(all, *origin);
  if (branch_ != nullptr && !merged) return store_.save(branch_->own_part(results_), settings_.reporters);
  return store_.save(all, settings_.reporters);
}

RunOutcome RunRecorder::finish(const RunOrigin& origin) {
  results_.shard_metadata.finished = results_.shard.has_value();
  if (results_.shard) results_.shard_metadata.base_key = origin.base_key;
  const bool is_listed = !results_.shard && settings_.scope.survivors_from.empty();
  std::vector<Path> reports = save(is_listed ? std::optional(origin) : std::nullopt);
  monitor_.report_to(results_);
  return {branch_ != nullptr ? branch_->own_part(std::move(results_)) : std::move(results_),
          std::move(reports)};
}

void CheckpointTimer::count_verdict(const std::function<void()>& save_verdicts,
                                    const std::function<void()>& save_results) {
  const std::chrono::duration<double> interval(settings_.interval);
  if (!settings_.enabled ||
      (++since_checkpoint_ < settings_.every && Clock::now() - last_checkpoint_ < interval))
    return;
  save_verdicts();
  since_checkpoint_ = 0;
  last_checkpoint_ = Clock::now();
  if (last_checkpoint_ < next_results_) return;
  save_results();
  const Clock::duration taken = Clock::now() - last_checkpoint_;
  if (taken > std::chrono::milliseconds(20)) next_results_ = Clock::now() + (taken * 20);
}

} // namespace cmutate
