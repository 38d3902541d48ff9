#include "engine/execute/limits.hpp"

#include "engine/os/linux/host.hpp"

#include <algorithm>
#include <thread>

namespace cmutate {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;
constexpr std::uint64_t most_file_bytes = 2048 * mebibyte;
constexpr std::uint64_t most_matched_output = 32 * mebibyte;
constexpr std::uint64_t spare_memory = 512 * mebibyte;
constexpr double default_test_timeout = 1500;
constexpr double wall_floor = 1.5;
constexpr double cpu_floor = 0.25;
constexpr std::uint64_t loop_floor = 20'000;
/// Probes make calls of a mutated function several times as slow. So a run in which no loop is seen to spin
/// gets this much more CPU time.
constexpr double seconds_for_probes = 0.75;

/// The time that a run gets before it counts as hung.
double allowed(double measured, double floor, const LimitSettings& settings) {
  const double usual = std::max(settings.timeout_multiplier * measured, floor);
  const double needed = (1.5 * measured) + (floor / 4);
  return std::max(std::min(usual, settings.max_timeout.value_or(usual)), needed);
}

std::uint64_t machine_memory() {
  static const std::uint64_t bytes = available_memory();
  return bytes;
}

} // namespace

void wait_for_next_second() {
  // `time` follows the clock's ticks, and lags by up to one of them.
  const auto second = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  std::this_thread::sleep_until(second + std::chrono::milliseconds(1020));
}

bool made_progress(const Baseline& baseline, std::span<const UnitIndex> units,
                   const std::vector<CounterUse>& earlier, const std::vector<CounterUse>& later) {
  const auto count_in = [](const std::vector<CounterUse>& uses, std::uint32_t counter) {
    const auto use = std::ranges::lower_bound(uses, counter, {}, &CounterUse::counter);
    return use != uses.end() && use->counter == counter ? use->count : 0;
  };
  return std::ranges::any_of(later, [&](const CounterUse& use) {
    std::uint64_t usual = 0;
    for (const UnitIndex unit : units) usual += count_in(baseline.units[unit].counts, use.counter);
    return count_in(earlier, use.counter) < std::min(use.count, usual);
  });
}

Cost cost_of(const Baseline& baseline, std::span<const UnitIndex> units) {
  Cost total;
  for (const UnitIndex unit : units) {
    const Cost& cost = baseline.units[unit].cost;
    total.wall_seconds += cost.wall_seconds;
    total.cpu_seconds += cost.cpu_seconds;
    total.memory_bytes = std::max(total.memory_bytes, cost.memory_bytes);
  }
  return total;
}

Limits baseline_limits(const Test& test, const LimitSettings& settings) {
  // Output can decide a verdict, so it must not be cut to the size of a log.
  const std::uint64_t needed_output = test.is_decided_by_output ? most_matched_output : 8 * mebibyte;
  return {.wall_seconds = test.timeout.value_or(default_test_timeout),
          .memory_bytes = settings.max_memory.value_or(machine_memory() / 4 * 3),
          .file_bytes = most_file_bytes,
          .output_bytes = std::max(settings.max_log_bytes, needed_output)};
}

Limits mutant_limits(const Test& test, const Baseline& baseline, std::span<const UnitIndex> units,
                     const LimitSettings& settings, double wall_time_factor) {
  Limits limits = baseline_limits(test, settings);
  const Cost cost = cost_of(baseline, units);
  // Several cases in one process may use as much memory as the whole test.
  const Suite& suite = baseline.suites[baseline.units[units.front()].test];
  const std::uint64_t memory =
      std::max(cost.memory_bytes, baseline.units[suite.whole.value_or(units.front())].cost.memory_bytes);
  if (!settings.max_memory) limits.memory_bytes = std::min(limits.memory_bytes, (4 * memory) + spare_memory);

  if (settings.timeout) {
    limits.wall_seconds = *settings.timeout;
    return limits;
  }
  limits.cpu_seconds = allowed(cost.cpu_seconds, cpu_floor, settings) + seconds_for_probes;
  limits.wall_seconds =
      std::max(allowed(cost.wall_seconds, wall_floor, settings), limits.cpu_seconds + 0.5) * wall_time_factor;
  if (test.timeout && *test.timeout > 0) limits.wall_seconds = std::min(limits.wall_seconds, *test.timeout);
  return limits;
}

Limits limits_in_order(const Baseline& baseline, std::span<const UnitIndex> units,
                       const LimitSettings& settings) {
  // The driver needs time of its own to start each test, and a fixed limit is meant for one test.
  const auto count = static_cast<double>(units.size());
  LimitSettings for_all = settings;
  for_all.max_timeout.reset();
  if (for_all.timeout) *for_all.timeout *= count;
  Limits limits = mutant_limits({}, baseline, units, for_all);
  limits.wall_seconds += 1 + (count / 10);
  if (limits.cpu_seconds > 0) limits.cpu_seconds += count / 10;
  return limits;
}

std::optional<LoopBudget> loop_budget(const Baseline& baseline, std::span<const UnitIndex> units,
                                      const LimitSettings& settings) {
  if (settings.loop_budget == 0) return std::nullopt;
  LoopBudget budget{.common = loop_floor,
                    .grace_seconds = allowed(cost_of(baseline, units).cpu_seconds, cpu_floor, settings)};
  // Any loop may also run as often as the busiest one, as when a mutant turns a fast path off.
  const auto allow = [&](const std::vector<CounterUse>& counts) {
    std::uint64_t busiest = 0;
    for (const CounterUse& use : counts) {
      busiest = std::max(busiest, use.count);
      budget.extra.push_back({use.counter, use.count * settings.loop_budget});
    }
    budget.common += busiest;
  };
  for (const UnitIndex unit : units) {
    if (!baseline.units[unit].steady) return std::nullopt;
    allow(baseline.units[unit].counts);
  }
  allow(baseline.suites[baseline.units[units.front()].test].startup_counts);
  return budget;
}

} // namespace cmutate
