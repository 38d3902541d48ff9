#pragma once

#include "engine/model/probes.hpp"
#include "engine/model/trace.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/support/files.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cmutate {

/// CMutate's side of the memory that it shares with a worker's tests. A mutant may scribble over it, so each
/// run sets all of it anew, and nothing read from it is used as a size.
class ProbeMemory {
public:
  ProbeMemory(const Path& file, ProbeCounts counts);
  ~ProbeMemory();
  ProbeMemory(const ProbeMemory&) = delete;
  ProbeMemory& operator=(const ProbeMemory&) = delete;

  /// Each of these three functions resets the memory for a new run.
  void switch_off();
  void record_reach();
  void switch_on(SwitchSlots chosen, const std::optional<LoopBudget>& budget);
  /// After `switch_on`: switches a further mutant on, in another function.
  void also_switch_on(SwitchSlots further);
  bool has_reached(SwitchSlots further) const {
    return switches_[further.mutant] == CMUTATE_ALSO_ON_AND_REACHED;
  }

  /// After `switch_on`: makes the run record values.
  void start_trace(const TraceRequest& request);
  Trace trace(const TraceRequest& request) const;

  bool has_mutant_on() const { return has_mutant_on_; }

  cmutate_probe_memory& header() { return *static_cast<cmutate_probe_memory*>(memory_); }
  Reach reach() const;
  /// Sorted by counter. With a mutant on, only the mutant's own function is counted beyond its first entry.
  std::vector<CounterUse> counter_uses() const { return uses_in(counters_); }
  /// The same as it was halfway to the time limit. Valid only if the header says that there is a sample.
  std::vector<CounterUse> sampled_uses() const {
    return uses_in({counters_.data() + counters_.size(), counters_.size()});
  }

private:
  std::vector<CounterUse> uses_in(std::span<long> counters) const;
  void begin(unsigned char every_switch, const std::optional<LoopBudget>& budget);

  Path file_;
  std::size_t size_;
  bool has_mutant_on_ = false;
  void* memory_ = nullptr;
  std::span<long> counters_;
  std::span<unsigned char> switches_;
  std::vector<long> counters_at_start_;
  std::vector<unsigned char> unreached_;
};

} // namespace cmutate
