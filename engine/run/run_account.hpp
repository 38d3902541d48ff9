#pragma once

#include "engine/run/phases.hpp"
#include "engine/store/results/run_results.hpp"

#include <mutex>
#include <vector>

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
  void warn(const std::string& message) override {
    const std::scoped_lock lock(mutex_);
    warnings_.push_back(message);
    next_.warn(message);
  }

  std::vector<std::string> warnings() const {
    const std::scoped_lock lock(mutex_);
    return warnings_;
  }

private:
  Observer& next_;
  std::vector<std::string> warnings_;
  mutable std::mutex mutex_;
};

/// The time and the warnings of a run, which its reports show.
struct RunAccount {
  explicit RunAccount(Observer& observer) : warnings(observer) {}

  /// Puts both into the results, as they stand now.
  Results& add_to(RunResults& run_results) {
    Results& results = run_results.results();
    results.warnings = warnings.warnings();
    clock.account(results.work);
    return results;
  }

  PhaseClock clock{"analysis"};
  WarningKeeper warnings;
};

} // namespace cmutate
