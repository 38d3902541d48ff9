#include "engine/store/results/result_store.hpp"

#include "engine/report/reporters.hpp"
#include "engine/store/history/history_file.hpp"
#include "engine/store/history/run_log.hpp"

namespace cmutate {
namespace {

/// A run that is killed while it writes a report leaves the draft behind.
void remove_drafts(const Path& reports_dir) {
  for (const Path& file : std::vector<Path>(fs::directory_iterator(reports_dir), {}))
    if (is_report_file(file.filename().native()) && file.extension() == ".tmp") fs::remove(file);
}

} // namespace

ResultStore::ResultStore(const RunContext& context)
    : context_(context), stored_(report_to_merge_into(context)) {
  if (context.settings.incremental) history_ = open_history(context.settings.reports_dir, context.observer);
  if (!context.settings.compare_to.empty())
    compared_to_ = load_records(context.settings.compare_to, context.settings.reports_dir);
  remove_drafts(context.settings.reports_dir);
}

const Results* ResultStore::report_beyond_scope() const {
  return stored_ && !scope_words(context_.settings.scope).empty() ? &*stored_ : nullptr;
}

void ResultStore::compare(const Inventory& inventory, const MeasuredTests& measured_tests,
                          Targeter& targeter) {
  if (history_) reuse_.emplace(context_, *history_, *measured_tests.fingerprints, measured_tests.baseline);
  if (!stored_) return;
  ReportMerger& merger = merger_.emplace(context_, inventory, *stored_);
  const bool nothing_changed = stored_->inputs_digest == measured_tests.fingerprints->inputs_digest();
  for (const Entry& entry : inventory.reported) {
    const Mutant& mutant = inventory.mutant_of(entry);
    const Verdict verdict = merger.stored_status(mutant.id)->verdict;
    if (mutant.exemption || verdict == Verdict::pending || verdict == Verdict::ignored) continue;
    const auto holds = [&](VerdictReuse& reuse) {
      const std::optional<MutantJob> today =
          targeter.has_tests_for(entry) ? std::optional(targeter.job_for(entry)) : std::nullopt;
      return reuse.holds(mutant.id, verdict, today ? &*today : nullptr);
    };
    // The digest leaves out what differs between scopes, such as system headers and the tests' definitions.
    if (nothing_changed ? !reuse_ || !reuse_->is_outdated(mutant.id, verdict) : reuse_ && holds(*reuse_))
      merger.keep(mutant.id);
  }
  if (nothing_changed && !reuse_) keep_kills_of_unchosen_tests(inventory, measured_tests);
}

void ResultStore::keep_kills_of_unchosen_tests(const Inventory& inventory,
                                               const MeasuredTests& measured_tests) {
  std::set<std::string_view> chosen;
  for (const MeasuredUnit& unit : measured_tests.baseline.units) chosen.insert(unit.description.test);
  for (const Entry& entry : inventory.entries) {
    const std::string& id = inventory.mutant_of(entry).id;
    const MutantStatus* reported = merger_->stored_status(id);
    if (reported != nullptr && reported->killed_by && !inventory.mutant_of(entry).exemption &&
        !chosen.contains(stored_->tests.at(*reported->killed_by).test))
      merger_->keep(id);
  }
}

bool ResultStore::reuse(std::size_t entry, MutantJob& job, RunResults& run_results) {
  std::string& note = run_results.status(entry).history_note;
  note = "Run, because the history is switched off.";
  if (!reuse_) return false;
  const MutantStatus* reported = merger_ ? merger_->stored_status(job.mutant->id) : nullptr;
  if (reported != nullptr && is_detected(reported->verdict) && reuse_->is_killed_by_unchosen_test(job))
    merger_->keep(job.mutant->id);

  std::optional<MutantStatus> reused = reuse_->reuse(job, note);
  if (!reused) return false;
  if (job.settings->all_logs && reused->tests_completed > 0 && !run_results.has_log(entry)) {
    note = "Run again, because --all-logs asks for a log that was not kept.";
    return false;
  }
  run_results.record_reused(entry, std::move(*reused));
  return true;
}

bool ResultStore::is_never_reused(const MutantJob& job) {
  return reuse_ && reuse_->is_never_reused(job);
}

void ResultStore::remember(const Entry& entry, const MutantJob& job, const JobResult& job_result) {
  if (!reuse_) return;
  std::vector<TestFilter> filters;
  for (const Settings* owner : context_.settings_of(entry.subjects)) filters.push_back(owner->tests);
  reuse_->remember(job, job_result, std::move(filters));
}

void ResultStore::save_history() {
  if (reuse_) reuse_->save();
}

void ResultStore::close_history() {
  save_history();
  if (reuse_) reuse_->forget_deleted_files();
  reuse_.reset();
}

std::vector<Path> ResultStore::write_reports(Results& run, const Inventory& inventory, bool finished) const {
  const Settings& settings = context_.settings;
  std::optional<Results> merged = merger_ ? std::optional(merger_->merged_with(run)) : std::nullopt;
  if (compared_to_) mark_what_is_new(run, *compared_to_);
  if (compared_to_ && merged) mark_what_is_new(*merged, *compared_to_);
  const Results& all = merged ? *merged : run;
  if (std::optional<ShardTerms> terms = inventory.shard_terms) {
    terms->finished = finished;
    return write_shard_reports(all, *terms, settings.reporters, settings.reports_dir);
  }
  if (finished && history_ && settings.scope.survivors_from.empty())
    RunLog(*history_).add(all, context_.current_revision(), std::time(nullptr));
  return cmutate::write_reports(all, settings.reporters, settings.reports_dir,
                                history_ ? RunLog(*history_).runs() : std::vector<LoggedRun>());
}

} // namespace cmutate
