#include "engine/distribute/partition.hpp"

#include "engine/mutants/scope/partition.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Rough figures for what the baseline does not measure.
constexpr double seconds_to_start = 0.002;
constexpr double seconds_to_build = 1;

std::vector<bool> tests_that_lock(const TestRunner& runner) {
  const auto locks = [&](std::size_t step) {
    const Test& test = runner.list().tests()[step];
    return test.serial || !test.locks.empty() || runner.baseline().suites[step].needs_common_lock;
  };
  std::vector<bool> locking(runner.baseline().suites.size());
  for (std::size_t test = 0; test < locking.size(); ++test)
    locking[test] = std::ranges::any_of(runner.steps_for(test), locks);
  return locking;
}

bool takes_a_lock(const MutantJob& job, const Baseline& baseline, const std::vector<bool>& locking) {
  const auto any_in = [&](const std::vector<UnitIndex>& units) {
    return std::ranges::any_of(units,
                               [&](UnitIndex unit) -> bool { return locking[baseline.units[unit].test]; });
  };
  return any_in(job.units_if_it_survives()) || (job.if_not_killed && any_in(job.if_not_killed->to_run));
}

std::uint64_t milliseconds_for(const MutantJob& job, const Baseline& baseline) {
  double seconds = seconds_to_start;
  for (const UnitIndex unit : job.units_if_it_survives()) seconds += baseline.units[unit].cost.wall_seconds;
  if (!job.switched) seconds += seconds_to_build;
  if (job.if_not_killed) seconds += seconds_to_build / 3;
  return static_cast<std::uint64_t>(seconds * 1000);
}

} // namespace

std::vector<Partition> partition_jobs(std::span<const MutantJob> mutant_jobs, const Partition& chosen,
                                      unsigned count, const TestRunner& runner, Observer& observer) {
  const Baseline& baseline = runner.baseline();
  const std::vector<bool> locking = tests_that_lock(runner);
  // The first bundle holds those with locks, and every other one job.
  std::vector<Partition> bundles(1);
  std::vector<WorkPiece> pieces(1);
  const MutantJob* last = nullptr;
  for (const std::size_t index : chosen) {
    const MutantJob& job = mutant_jobs[index];
    if (takes_a_lock(job, baseline, locking)) {
      bundles.front().push_back(index);
      pieces.front().cost += milliseconds_for(job, baseline);
      continue;
    }
    const bool is_neighbour =
        last != nullptr && last->file == job.file && last->mutant->function == job.mutant->function;
    bundles.push_back({index});
    pieces.push_back({milliseconds_for(job, baseline), is_neighbour ? Seam::none : Seam::function});
    last = &job;
  }
  if (count > 1 && !bundles.front().empty())
    observer.note(
        fmt::format("One task gets the {} whose tests need a lock, a port or the machine to themselves.",
                    counted(bundles.front().size(), "mutant")));

  const std::vector<std::size_t> cuts = cut_into_parts(pieces, count);
  std::vector<Partition> partitions(count);
  for (unsigned part = 0; part < count; ++part) {
    for (std::size_t piece = cuts[part]; piece < cuts[part + 1]; ++piece)
      partitions[part].insert(partitions[part].end(), bundles[piece].begin(), bundles[piece].end());
    std::ranges::sort(partitions[part]);
  }
  std::erase(partitions, Partition());
  return partitions;
}

} // namespace cmutate
