#pragma once

#include "engine/plan/targeting.hpp"
#include "engine/reuse/verdict_reuse.hpp"
#include "engine/store/history/comparison.hpp"
#include "engine/store/results/report_merger.hpp"
#include "engine/store/results/run_results.hpp"

namespace cmutate {

/// The reports folder as one run uses it: what earlier runs left there, and what this one adds.
class ResultStore {
public:
  /// Opens the stored report and the history first, so that one of a newer CMutate stops the run before it
  /// begins.
  explicit ResultStore(const RunContext& context);

  /// The report whose other mutants this run has to account for; null unless it is a scoped run.
  const Results* report_beyond_scope() const;

  /// Settles which of the stored report's results outside the scope are still true.
  void compare(const Inventory& inventory, const MeasuredTests& measured_tests, Targeter& targeter);
  /// Records the stored verdict in the run's results, if it can be reused; else why not.
  bool reuse(std::size_t entry, MutantJob& job, RunResults& run_results);
  /// Whether its last verdict was a timeout or an error, so that every run has to test it.
  bool is_never_reused(const MutantJob& job);
  void remember(const Entry& entry, const MutantJob& job, const JobResult& job_result);

  void save_history();
  /// Also marks in `run` what is new, if the settings name a run to compare to. A finished run goes into the
  /// trend, unless it is a shard.
  std::vector<Path> write_reports(Results& run, const Inventory& inventory, bool finished) const;
  /// After the last verdict. The measured tests may go then.
  void close_history();

private:
  void keep_kills_of_unchosen_tests(const Inventory& inventory, const MeasuredTests& measured_tests);

  const RunContext& context_;
  std::optional<Results> stored_;
  std::optional<Database> history_;
  std::optional<RunRecords> compared_to_;
  std::optional<ReportMerger> merger_;
  std::optional<VerdictReuse> reuse_;
};

} // namespace cmutate
