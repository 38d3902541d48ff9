#include "engine/execute/unchecked_kills.hpp"

#include "engine/support/parallel.hpp"

#include <algorithm>

namespace cmutate {
namespace {

double seconds_since(UncheckedKills::Clock::time_point start) {
  return std::chrono::duration<double>(UncheckedKills::Clock::now() - start).count();
}

} // namespace

void UncheckedKills::add(Kill kill) {
  kill.result.log.shrink_to_fit(); // the string still has the capacity of the test's whole output
  kill.result.counters.shrink_to_fit();
  const std::scoped_lock lock(mutex_);
  entries_.push_back({std::move(kill), tester_.flakiness().now()});
  ++added_since_due_;
}

bool UncheckedKills::are_due(const CheckpointSettings& checkpoints) {
  const std::scoped_lock lock(mutex_);
  if (entries_.empty() ||
      (added_since_due_ < checkpoints.every && seconds_since(last_due_) < checkpoints.interval))
    return false;
  added_since_due_ = 0;
  last_due_ = Clock::now();
  return true;
}

double UncheckedKills::seconds_to_spare() const {
  const std::scoped_lock lock(mutex_);
  return 1 + (seconds_since(start_) / 20) - seconds_spent_;
}

void UncheckedKills::check(double seconds, std::optional<unsigned> worker) {
  const FlakinessTracker& flakiness = tester_.flakiness();
  const auto cost_of = [&](UnitIndex unit) { return tester_.baseline().units[unit].cost.wall_seconds; };
  std::vector<std::pair<UnitIndex, LimitSettings>> killers;
  {
    const std::scoped_lock lock(mutex_);
    std::map<UnitIndex, LimitSettings> unchecked;
    for (const auto& [kill, time] : entries_)
      if (const UnitIndex unit = *kill.result.killer;
          flakiness.can_kill(unit) && !flakiness.has_passed_since(unit, time))
        unchecked[unit] = jobs_[kill.job].settings.limits;
    killers.assign(unchecked.begin(), unchecked.end());
    std::ranges::stable_sort(killers, {}, [&](const auto& killer) { return cost_of(killer.first); });
    std::erase_if(killers, [&](const auto& killer) { return (seconds -= cost_of(killer.first)) < 0; });
    for (const auto& [unit, limits] : killers) seconds_spent_ += cost_of(unit);
  }
  parallel_for(
      killers.size(), worker ? 1 : tester_.runner().workers(), [&](std::size_t index, unsigned free_worker) {
        tester_.check_still_passes(worker.value_or(free_worker), killers[index].first, killers[index].second);
      });
}

std::vector<UncheckedKills::Kill> UncheckedKills::take_checked() {
  const std::scoped_lock lock(mutex_);
  const FlakinessTracker& flakiness = tester_.flakiness();
  std::vector<Kill> checked;
  std::vector<Entry> waiting;
  for (Entry& entry : entries_) {
    const UnitIndex unit = *entry.kill.result.killer;
    if (flakiness.turned_out_flaky(unit)) continue;
    if (flakiness.has_passed_since(unit, entry.time))
      checked.push_back(std::move(entry.kill));
    else
      waiting.push_back(std::move(entry));
  }
  entries_ = std::move(waiting);
  return checked;
}

} // namespace cmutate
