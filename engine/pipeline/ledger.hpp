#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/model/report_files.hpp"
#include "engine/pipeline/inventory.hpp"

#include <mutex>

namespace cmutate {

/// Passes everything on, and keeps the warnings for the report.
class WarningKeeper : public Observer {
public:
  explicit WarningKeeper(Observer& next) : next_(next) {}

  void begin(std::string_view activity, std::size_t steps) override { next_.begin(activity, steps); }
  void step() override { next_.step(); }
  void judged(Verdict verdict) override { next_.judged(verdict); }
  void note(const std::string& message) override { next_.note(message); }
  void detail(const std::string& message) override { next_.detail(message); }
  void warn(const std::string& message) override;

  std::vector<std::string> warnings() const;

private:
  Observer& next_;
  std::vector<std::string> warnings_;
  mutable std::mutex mutex_;
};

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
