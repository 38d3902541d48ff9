#pragma once

#include "engine/history/comparison.hpp"
#include "engine/pipeline/ledger.hpp"
#include "engine/pipeline/memory.hpp"
#include "engine/pipeline/report_merger.hpp"
#include "engine/pipeline/targeting.hpp"

namespace cmutate {

/// The reports folder as one run uses it: what earlier runs left there, and what this one adds.
class Archive {
public:
  /// Opens the stored report and the history first, so that one of a newer CMutate stops the run before it
  /// begins.
  explicit Archive(const RunContext& context);

  /// The report whose other mutants this run has to account for; null unless it is a scoped run.
  const Results* report_beyond_scope() const;

  /// Settles which of the stored report's results outside the scope are still true.
  void compare(const Inventory& inventory, const Bench& bench, Targeter& targeter);
  /// Records the stored verdict in the ledger, if it can be reused; else why not.
  bool reuse(std::size_t entry, Candidate& candidate, Ledger& ledger);
  /// Whether its last verdict was a timeout or an error, so that every run has to judge it.
  bool is_never_reused(const Candidate& candidate);
  void remember(const Entry& entry, const Candidate& candidate, const Ruling& ruling);

  void save_history();
  /// Also marks in `run` what is new, if the settings name a run to compare to. A finished run goes into the
  /// trend, unless it is a shard.
  std::vector<Path> write_reports(Results& run, const Inventory& inventory, bool finished) const;
  /// After the last verdict. The bench may go then.
  void close_history();

private:
  void keep_kills_of_unchosen_tests(const Inventory& inventory, const Bench& bench);

  const RunContext& context_;
  std::optional<Results> stored_;
  std::optional<Database> history_;
  std::optional<RunRecords> compared_to_;
  std::optional<ReportMerger> merger_;
  std::optional<Memory> memory_;
};

} // namespace cmutate
