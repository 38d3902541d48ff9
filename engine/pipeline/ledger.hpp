#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/model/report_files.hpp"
#include "engine/pipeline/inventory.hpp"

namespace cmutate {

/// Relative to the reports folder.
inline std::string log_of_mutant(const std::string& id) {
  return Path(logs_folder_name) / (id + ".log");
}

/// The results of a run as they come in. Every mutant starts as exempt or pending.
class Ledger {
public:
  Ledger(const RunContext& context, const Inventory& inventory);

  /// Also writes its log. `entry` is an index into the inventory's entries.
  void record(std::size_t entry, Ruling ruling);

  void record_reused(std::size_t entry, Judgement reused);

  bool has_log(std::size_t entry) const;

  Judgement& judgement(std::size_t entry) { return *judgements_[entry]; }
  Results& results() { return results_; }

private:
  std::string log_name(std::size_t entry) const;

  const RunContext& context_;
  const Inventory& inventory_;
  Results results_;
  std::vector<Judgement*> judgements_;
};

} // namespace cmutate
