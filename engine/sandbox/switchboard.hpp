#pragma once

#include "engine/process/board.h"
#include "engine/support/files.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cmutate {

struct ProbeCounts {
  std::uint32_t switches = 0;
  std::uint32_t counters = 0;
};

/// How often a loop went round, or a function was entered.
struct CounterUse {
  std::uint32_t counter = 0;
  std::uint64_t count = 0;
  bool operator==(const CounterUse&) const = default;
};

/// How far each counter may run before that is taken for a hang.
struct LoopBudget {
  /// For every counter.
  std::uint64_t common = 0;
  /// On top of that; a counter may occur more than once.
  std::vector<CounterUse> extra;
  double grace_seconds = 0;
};

/// The switches that a run reached, in order, and those of them where the mutant would have made a
/// difference.
struct Reach {
  std::vector<std::uint32_t> reached;
  std::vector<std::uint32_t> infected;
};

/// CMutate's side of the memory that it shares with a worker's tests. A mutant may scribble over it, so each
/// run sets all of it anew, and nothing read from it is used as a size.
class Switchboard {
public:
  Switchboard(const Path& file, ProbeCounts counts);
  ~Switchboard();
  Switchboard(const Switchboard&) = delete;
  Switchboard& operator=(const Switchboard&) = delete;

  /// Each of these three begins a run.
  void switch_off();
  void record_reach();
  void switch_on(std::uint32_t slot, std::optional<std::uint32_t> gate,
                 const std::optional<LoopBudget>& budget);

  cmutate_board& header() { return *static_cast<cmutate_board*>(memory_); }
  Reach reach() const;
  /// In the order of the counters.
  std::vector<CounterUse> counter_uses() const;

private:
  void begin(unsigned char every_switch, const std::optional<LoopBudget>& budget);

  std::size_t size_;
  void* memory_ = nullptr;
  std::span<long> fuel_;
  std::span<unsigned char> switches_;
  std::vector<long> fuel_at_start_;
};

} // namespace cmutate
