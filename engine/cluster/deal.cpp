#include "engine/cluster/deal.hpp"

#include "engine/scope/partition.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Rough figures for what the baseline does not measure.
constexpr double seconds_to_start = 0.002;
constexpr double seconds_to_build = 1;

std::vector<bool> tests_that_lock(const TrialRunner& runner) {
  const auto locks = [&](std::size_t step) {
    const Test& test = runner.list().tests()[step];
    return test.serial || !test.locks.empty() || runner.baseline().suites[step].needs_common_lock;
  };
  std::vector<bool> locking(runner.baseline().suites.size());
  for (std::size_t test = 0; test < locking.size(); ++test)
    locking[test] = std::ranges::any_of(runner.steps_for(test), locks);
  return locking;
}

bool takes_a_lock(const Candidate& candidate, const Baseline& baseline, const std::vector<bool>& locking) {
  const auto any_in = [&](const std::vector<UnitIndex>& units) {
    return std::ranges::any_of(units,
                               [&](UnitIndex unit) -> bool { return locking[baseline.units[unit].test]; });
  };
  return any_in(candidate.units_if_it_survives()) ||
         (candidate.if_not_killed && any_in(candidate.if_not_killed->to_run));
}

std::uint64_t milliseconds_for(const Candidate& candidate, const Baseline& baseline) {
  double seconds = seconds_to_start;
  for (const UnitIndex unit : candidate.units_if_it_survives())
    seconds += baseline.units[unit].cost.wall_seconds;
  if (!candidate.switched) seconds += seconds_to_build;
  if (candidate.if_not_killed) seconds += seconds_to_build / 3;
  return static_cast<std::uint64_t>(seconds * 1000);
}

} // namespace

std::vector<Hand> deal(std::span<const Candidate> candidates, const Hand& chosen, unsigned count,
                       const TrialRunner& runner, Observer& observer) {
  const Baseline& baseline = runner.baseline();
  const std::vector<bool> locking = tests_that_lock(runner);
  // The first bundle holds those with locks, and every other one candidate.
  std::vector<Hand> bundles(1);
  std::vector<WorkPiece> pieces(1);
  const Candidate* last = nullptr;
  for (const std::size_t index : chosen) {
    const Candidate& candidate = candidates[index];
    if (takes_a_lock(candidate, baseline, locking)) {
      bundles.front().push_back(index);
      pieces.front().cost += milliseconds_for(candidate, baseline);
      continue;
    }
    const bool is_neighbour = last != nullptr && last->file == candidate.file &&
                              last->mutant->function == candidate.mutant->function;
    bundles.push_back({index});
    pieces.push_back({milliseconds_for(candidate, baseline), is_neighbour ? Seam::none : Seam::function});
    last = &candidate;
  }
  if (count > 1 && !bundles.front().empty())
    observer.note(
        fmt::format("One task gets the {} whose tests need a lock, a port or the machine to themselves.",
                    counted(bundles.front().size(), "mutant")));

  const std::vector<std::size_t> cuts = cut_into_parts(pieces, count);
  std::vector<Hand> hands(count);
  for (unsigned part = 0; part < count; ++part) {
    for (std::size_t piece = cuts[part]; piece < cuts[part + 1]; ++piece)
      hands[part].insert(hands[part].end(), bundles[piece].begin(), bundles[piece].end());
    std::ranges::sort(hands[part]);
  }
  std::erase(hands, Hand());
  return hands;
}

} // namespace cmutate
