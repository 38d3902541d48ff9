#pragma once

#include "engine/model/settings.hpp"

#include <chrono>
#include <functional>

namespace cmutate {

/// Decides when a run saves what it has, and when it stops early.
class StopRule {
public:
  using Clock = std::chrono::steady_clock;

  StopRule(const Settings& settings, Clock::time_point start) : settings_(settings), start_(start) {}

  /// Calls `save_history` when a checkpoint is due, and `write_reports` too unless that would take over a
  /// twentieth of the run: a report grows with the project, and so does the number of checkpoints.
  void count_verdict(const std::function<void()>& save_history, const std::function<void()>& write_reports);
  void count_survivor() { ++survivors_; }

  /// Why the rest is to stay pending; empty to go on.
  std::string reason_to_stop() const;

private:
  const Settings& settings_;
  Clock::time_point start_;
  Clock::time_point last_checkpoint_ = Clock::now();
  Clock::time_point next_reports_;
  std::uint64_t since_checkpoint_ = 0;
  std::uint64_t survivors_ = 0;
};

} // namespace cmutate
