#include "engine/run/phases.hpp"

#include "engine/os/linux/supervisor.hpp"

#include <algorithm>
#include <sys/resource.h>

namespace cmutate {
namespace {

const auto process_start = std::chrono::steady_clock::now();

} // namespace

PhaseClock::PhaseClock(std::string first) : current_(std::move(first)), wall_mark_(process_start) {}

std::chrono::steady_clock::time_point PhaseClock::process_began() {
  return process_start;
}

void PhaseClock::enter(std::string name) {
  auto phase = std::ranges::find(phases_, current_, &PhaseTime::name);
  if (phase == phases_.end()) phase = phases_.insert(phase, {current_});
  const auto now = std::chrono::steady_clock::now();
  const double cpu = std::max(total_cpu_seconds(), cpu_mark_);
  phase->wall_seconds += std::chrono::duration<double>(now - std::exchange(wall_mark_, now)).count();
  phase->cpu_seconds += cpu - std::exchange(cpu_mark_, cpu);
  current_ = std::move(name);
}

void PhaseClock::account(WorkDone& work) {
  enter(current_);
  work.phases = phases_;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  work.peak_memory = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

} // namespace cmutate
