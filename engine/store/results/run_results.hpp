#pragma once

#include "engine/execute/mutant_job.hpp"
#include "engine/model/report_files.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// Relative to the reports folder.
inline std::string log_of_mutant(const std::string& id) {
  return Path(logs_folder_name) / (id + ".log");
}

/// The results of a run as they come in. Every mutant starts as exempt or pending.
class RunResults {
public:
  RunResults(const RunContext& context, const Inventory& inventory);

  /// Also writes its log. `entry` is an index into the inventory's entries.
  void record(std::size_t entry, JobResult job_result);

  void record_reused(std::size_t entry, MutantStatus reused);

  bool has_log(std::size_t entry) const;

  MutantStatus& status(std::size_t entry) { return *statuses_[entry]; }
  Results& results() { return results_; }

private:
  std::string log_name(std::size_t entry) const;

  const RunContext& context_;
  const Inventory& inventory_;
  Results results_;
  std::vector<MutantStatus*> statuses_;
};

} // namespace cmutate
