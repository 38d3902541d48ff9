#pragma once

#include "engine/model/results.hpp"

#include <chrono>

namespace cmutate {

/// Books wall and CPU time to the phase that is under way.
class PhaseClock {
public:
  /// The time since the process began goes to the first phase.
  explicit PhaseClock(std::string first);

  static std::chrono::steady_clock::time_point process_began();

  /// A phase may be entered more than once.
  void enter(std::string name);
  /// Up to now, with the peak memory of this process.
  void account(WorkDone& work);

private:
  std::vector<PhaseTime> phases_;
  std::string current_;
  std::chrono::steady_clock::time_point wall_mark_;
  double cpu_mark_ = 0;
};

} // namespace cmutate
