#include "engine/os/linux/probe_memory.hpp"

#include "engine/os/linux/trace_file.hpp"
#include "engine/support/descriptor.hpp"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <limits>
#include <sys/mman.h>

namespace cmutate {
namespace {

constexpr std::uint64_t endless_budget = std::numeric_limits<long>::max() / 4;

/// Calls `visit` with each index at which the two differ. A run touches little of a large probe memory, and
/// `memcmp` passes over the rest far faster than a loop.
template <typename Value>
void for_each_change(std::span<Value> now, const Value* before, const auto& visit) {
  constexpr std::size_t block = 256;
  for (std::size_t first = 0; first < now.size(); first += block) {
    const std::size_t end = std::min(first + block, now.size());
    if (std::memcmp(&now[first], before + first, (end - first) * sizeof(Value)) == 0) continue;
    for (std::size_t index = first; index < end; ++index)
      if (now[index] != before[index]) visit(static_cast<std::uint32_t>(index));
  }
}

} // namespace

ProbeMemory::ProbeMemory(const Path& file, ProbeCounts counts)
    : file_(file),
      size_(sizeof(cmutate_probe_memory) + (2 * sizeof(long) * counts.counters) + counts.switches),
      counters_at_start_(counts.counters), unreached_(counts.switches, CMUTATE_UNREACHED) {
  static_assert(sizeof(cmutate_probe_memory) % alignof(long) == 0);
  write_file(file, std::string(size_, '\0'));
  const Descriptor opened(checked(open(file.c_str(), O_RDWR | O_CLOEXEC), "cannot open " + file.native()));
  memory_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, opened.get(), 0);
  checked(memory_ == MAP_FAILED ? -1 : 0, "cannot map " + file.native());
  counters_ = {reinterpret_cast<long*>(&header() + 1), counts.counters};
  switches_ = {reinterpret_cast<unsigned char*>(counters_.data() + (2 * counters_.size())), counts.switches};
  switch_off();
}

ProbeMemory::~ProbeMemory() {
  munmap(memory_, size_);
}

void ProbeMemory::begin(unsigned char every_switch, const std::optional<LoopBudget>& budget) {
  has_mutant_on_ = false;
  header() = {.switch_count = static_cast<std::uint32_t>(switches_.size()),
              .counter_count = static_cast<std::uint32_t>(counters_.size())};
  std::ranges::fill(switches_, every_switch);
  std::ranges::fill(counters_at_start_,
                    static_cast<long>(std::min(budget ? budget->common : endless_budget, endless_budget)));
  if (budget) {
    header().grace_milliseconds = static_cast<std::uint32_t>(budget->grace_seconds * 1000);
    for (const CounterUse& use : budget->extra) {
      long& budget_left = counters_at_start_.at(use.counter);
      budget_left =
          static_cast<long>(std::min(budget_left + std::min(use.count, endless_budget), endless_budget));
    }
  }
  std::ranges::copy(counters_at_start_, counters_.begin());
}

void ProbeMemory::switch_off() {
  begin(0, std::nullopt);
}

void ProbeMemory::record_reach() {
  begin(CMUTATE_UNREACHED, std::nullopt);
}

void ProbeMemory::switch_on(SwitchSlots chosen, const std::optional<LoopBudget>& budget) {
  begin(1, budget);
  has_mutant_on_ = true;
  header().active = chosen.mutant + 1;
  header().active_gate = chosen.gate ? *chosen.gate + 1 : 0;
  if (chosen.mutant != 0 && !switches_.empty()) switches_.front() = 0; // it says that tests are being mapped
}

void ProbeMemory::also_switch_on(SwitchSlots further) {
  header().has_group = 1;
  switches_[further.mutant] = CMUTATE_ALSO_ON;
  if (further.gate) switches_[*further.gate] = CMUTATE_ALSO_ON;
}

void ProbeMemory::start_trace(const TraceRequest& request) {
  clear_trace(file_, static_cast<std::uint32_t>(switches_.size()));
  header().traces = header().has_group = 1;
  for (const std::uint32_t gate : request.gates) switches_[gate] = CMUTATE_ALSO_ON;
}

Trace ProbeMemory::trace(const TraceRequest& request) const {
  return read_trace(file_, request.slots);
}

Reach ProbeMemory::reach() const {
  Reach reach;
  for_each_change(switches_, unreached_.data(), [&](std::uint32_t slot) {
    reach.reached.push_back(slot);
    if (switches_[slot] != CMUTATE_REACHED) reach.infected.push_back(slot);
  });
  return reach;
}

std::vector<CounterUse> ProbeMemory::uses_in(std::span<long> counters) const {
  std::vector<CounterUse> uses;
  for_each_change(counters, counters_at_start_.data(), [&](std::uint32_t counter) {
    uses.push_back({counter, static_cast<std::uint64_t>(counters_at_start_[counter]) -
                                 static_cast<std::uint64_t>(counters[counter])});
  });
  return uses;
}

} // namespace cmutate
