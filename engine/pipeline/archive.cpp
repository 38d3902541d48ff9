#include "engine/pipeline/archive.hpp"

#include "engine/history/history_file.hpp"
#include "engine/history/run_log.hpp"
#include "engine/report/reporters.hpp"

namespace cmutate {

Archive::Archive(const RunContext& context) : context_(context), stored_(report_to_merge_into(context)) {
  if (context.settings.incremental) history_ = open_history(context.settings.reports_dir, context.observer);
  if (!context.settings.compare_to.empty())
    compared_to_ = load_records(context.settings.compare_to, context.settings.reports_dir);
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
    if (nothing_changed || (memory_ && holds(*memory_))) merger.keep(mutant.id);
  }
}

bool Archive::reuse(std::size_t entry, Candidate& candidate, Ledger& ledger) {
  std::string& note = ledger.judgement(entry).history_note;
  note = "Run, because the history is switched off.";
  std::optional<Judgement> reused = memory_ ? memory_->reuse(candidate, note) : std::nullopt;
  if (reused) ledger.record_reused(entry, std::move(*reused));
  return reused.has_value();
}

void Archive::remember(const Candidate& candidate, const Ruling& ruling) {
  if (!memory_) return;
  const std::string& id = candidate.mutant->id;
  const Judgement* reported = merger_ ? merger_->stored_judgement(id) : nullptr;
  if (!is_detected(ruling.judgement.verdict) && candidate.settings->tests != TestFilter() &&
      memory_->is_killed_by_unchosen_test(id)) {
    if (merger_ && reported != nullptr && is_detected(reported->verdict)) merger_->keep(id);
    return;
  }
  memory_->remember(candidate, ruling);
}

void Archive::save_history() {
  if (memory_) memory_->save();
}

void Archive::close_history() {
  save_history();
  if (memory_) memory_->forget_deleted_files();
  memory_.reset();
}

std::vector<Path> Archive::write_reports(Results& run, bool finished) const {
  const Settings& settings = context_.settings;
  std::optional<Results> merged = merger_ ? std::optional(merger_->merged_with(run)) : std::nullopt;
  if (compared_to_) mark_what_is_new(run, *compared_to_);
  if (compared_to_ && merged) mark_what_is_new(*merged, *compared_to_);
  const Results& all = merged ? *merged : run;
  std::vector<Path> written = cmutate::write_reports(all, settings.reporters, settings.reports_dir);
  if (finished && history_ && settings.scope.survivors_from.empty())
    RunLog(*history_).add(all, context_.current_revision(), std::time(nullptr));
  return written;
}

} // namespace cmutate
