#pragma once

#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// One that cannot be read is set aside, with a warning; one of a newer CMutate is refused.
std::optional<Results> stored_report_in(const Path& reports_dir, Observer& observer);

/// That report, unless this run replaces all of it.
std::optional<Results> report_to_merge_into(const RunContext& context);

/// Joins a run's results with those of the stored report that are still true.
class ReportMerger {
public:
  /// Until `keep` is called for them, the stored results of `inventory.reported` count as pending.
  ReportMerger(const RunContext& context, const Inventory& inventory, const Results& stored);

  /// Null if the stored report lacks the mutant.
  const MutantStatus* stored_status(const std::string& mutant) const;
  /// The stored result stands, unless this run detects the mutant.
  void keep(const std::string& mutant) { kept_.insert(mutant); }

  Results merged_with(const Results& run) const;

private:
  /// Moves a stored status to the merged list of tests.
  using Renumber = std::function<MutantStatus(MutantStatus)>;

  void update_from_stored(MutantResult& mutant, const Renumber& renumber) const;
  MutantResult result_beyond_scope(const Entry& entry, const Renumber& renumber) const;

  const RunContext& context_;
  const Inventory& inventory_;
  const Results& stored_;
  std::map<std::string_view, const MutantResult*> by_id_;
  std::set<std::string> kept_;
};

} // namespace cmutate
