#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/observer.hpp"

#include <chrono>
#include <mutex>

namespace cmutate {

/// When this process began. The time budget and the first phase count from then.
std::chrono::steady_clock::time_point process_start();

/// Passes a run's progress on, and keeps its warnings and the time of each phase for the reports.
class RunMonitor : public Observer {
public:
  explicit RunMonitor(Observer& next) : next_(next) {}

  /// A phase may be entered more than once. The first is "analysis".
  void enter_phase(std::string_view name) override;
  void begin(std::string_view activity, std::size_t steps) override { next_.begin(activity, steps); }
  void step() override { next_.step(); }
  void step_with_verdict(Verdict verdict) override { next_.step_with_verdict(verdict); }
  void note(const std::string& message) override { next_.note(message); }
  void detail(const std::string& message) override { next_.detail(message); }
  void warn(const std::string& message) override;

  /// Puts the warnings, times and peak memory so far into the results.
  void report_to(Results& results);

private:
  Observer& next_;
  std::mutex mutex_;
  std::vector<std::string> warnings_;
  std::vector<PhaseTime> phases_;
  std::string phase_ = "analysis";
  std::chrono::steady_clock::time_point phase_start_ = process_start();
  double cpu_at_phase_start_ = 0;
};

} // namespace cmutate
