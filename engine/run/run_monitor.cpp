#include "engine/run/run_monitor.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/supervisor.hpp"

#include <algorithm>

namespace cmutate {
namespace {

const auto time_of_loading = std::chrono::steady_clock::now();

} // namespace

std::chrono::steady_clock::time_point process_start() {
  return time_of_loading;
}

void RunMonitor::enter_phase(std::string_view name) {
  auto phase = std::ranges::find(phases_, phase_, &PhaseTime::name);
  if (phase == phases_.end()) phase = phases_.insert(phase, {phase_});
  const auto now = std::chrono::steady_clock::now();
  const double cpu = std::max(total_cpu_seconds(), cpu_at_phase_start_);
  phase->wall_seconds += std::chrono::duration<double>(now - std::exchange(phase_start_, now)).count();
  phase->cpu_seconds += cpu - std::exchange(cpu_at_phase_start_, cpu);
  phase_ = name;
}

void RunMonitor::warn(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  warnings_.push_back(message);
  next_.warn(message);
}

void RunMonitor::report_to(Results& results) {
  enter_phase(std::string(phase_));
  results.work.phases = phases_;
  results.work.peak_memory = peak_memory();
  const std::scoped_lock lock(mutex_);
  results.warnings = warnings_;
}

} // namespace cmutate
