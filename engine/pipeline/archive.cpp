#include "engine/pipeline/archive.hpp"

#include "engine/history/history_file.hpp"
#include "engine/history/run_log.hpp"
#include "engine/report/reporters.hpp"

namespace cmutate {
namespace {

/// A run that is killed while it writes a report leaves the draft behind.
void remove_drafts(const Path& reports_dir) {
  for (const Path& file : std::vector<Path>(fs::directory_iterator(reports_dir), {}))
    if (is_report_file(file.filename().native()) && file.extension() == ".tmp") fs::remove(file);
}

} // namespace

Archive::Archive(const RunContext& context) : context_(context), stored_(report_to_merge_into(context)) {
  if (context.settings.incremental) history_ = open_history(context.settings.reports_dir, context.observer);
  if (!context.settings.compare_to.empty())
    compared_to_ = load_records(context.settings.compare_to, context.settings.reports_dir);
  remove_drafts(context.settings.reports_dir);
}

const Results* Archive::report_beyond_scope() const {
  return stored_ && !scope_words(context_.settings.scope).empty() ? &*stored_ : nullptr;
}

void Archive::compare(const Inventory& inventory, const Bench& bench, Targeter& targeter) {
  if (history_) memory_.emplace(context_, *history_, *bench.prints, bench.baseline);
  if (!stored_) return;
  ReportMerger& merger = merger_.emplace(context_, inventory, *stored_);
  const bool nothing_changed = stored_->inputs_digest == bench.prints->inputs_digest();
  for (const Entry& entry : inventory.reported) {
    const Mutant& mutant = inventory.mutant_of(entry);
    const Verdict verdict = merger.stored_judgement(mutant.id)->verdict;
    if (mutant.exemption || verdict == Verdict::pending || verdict == Verdict::ignored) continue;
    const auto holds = [&](Memory& memory) {
      const std::optional<Candidate> today =
          targeter.has_tests_for(entry) ? std::optional(targeter.candidate_for(entry)) : std::nullopt;
      return memory.holds(mutant.id, verdict, today ? &*today : nullptr);
    };
    // The digest leaves out what differs between scopes, such as system headers and the tests' definitions.
    if (nothing_changed ? !memory_ || !memory_->is_outdated(mutant.id, verdict) : memory_ && holds(*memory_))
      merger.keep(mutant.id);
  }
  if (nothing_changed && !memory_) keep_kills_of_unchosen_tests(inventory, bench);
}

void Archive::keep_kills_of_unchosen_tests(const Inventory& inventory, const Bench& bench) {
  std::set<std::string_view> chosen;
  for (const MeasuredUnit& unit : bench.baseline.units) chosen.insert(unit.description.test);
  for (const Entry& entry : inventory.entries) {
    const std::string& id = inventory.mutant_of(entry).id;
    const Judgement* reported = merger_->stored_judgement(id);
    if (reported != nullptr && reported->killed_by && !inventory.mutant_of(entry).exemption &&
        !chosen.contains(stored_->tests.at(*reported->killed_by).test))
      merger_->keep(id);
  }
}

bool Archive::reuse(std::size_t entry, Candidate& candidate, Ledger& ledger) {
  std::string& note = ledger.judgement(entry).history_note;
  note = "Run, because the history is switched off.";
  if (!memory_) return false;
  const Judgement* reported = merger_ ? merger_->stored_judgement(candidate.mutant->id) : nullptr;
  if (reported != nullptr && is_detected(reported->verdict) && memory_->is_killed_by_unchosen_test(candidate))
    merger_->keep(candidate.mutant->id);

  std::optional<Judgement> reused = memory_->reuse(candidate, note);
  if (!reused) return false;
  if (candidate.settings->all_logs && reused->tests_completed > 0 && !ledger.has_log(entry)) {
    note = "Run again, because --all-logs asks for a log that was not kept.";
    return false;
  }
  ledger.record_reused(entry, std::move(*reused));
  return true;
}

bool Archive::is_never_reused(const Candidate& candidate) {
  return memory_ && memory_->is_never_reused(candidate);
}

void Archive::remember(const Entry& entry, const Candidate& candidate, const Ruling& ruling) {
  if (!memory_) return;
  std::vector<TestFilter> filters;
  for (const Settings* owner : context_.settings_of(entry.subjects)) filters.push_back(owner->tests);
  memory_->remember(candidate, ruling, std::move(filters));
}

void Archive::save_history() {
  if (memory_) memory_->save();
}

void Archive::close_history() {
  save_history();
  if (memory_) memory_->forget_deleted_files();
  memory_.reset();
}

std::vector<Path> Archive::write_reports(Results& run, const Inventory& inventory, bool finished) const {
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
