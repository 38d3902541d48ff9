#include "engine/distribute/partition.hpp"

#include "engine/distribute/even_parts.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Rough figures for what the baseline does not measure.
constexpr double seconds_to_start = 0.002;
constexpr double seconds_to_build = 1;

std::vector<bool> tests_that_lock(const std::vector<Test>& tests, const Baseline& baseline) {
  const auto locks = [&](std::size_t step) {
    const Test& test = tests[step];
    return test.serial || !test.locks.empty() || baseline.suites[step].needs_common_lock;
  };
  std::vector<bool> locking(baseline.suites.size());
  for (std::size_t test = 0; test < locking.size(); ++test)
    locking[test] = std::ranges::any_of(steps_for(tests, baseline, test), locks);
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
  if (job.starts_with_edit()) seconds += seconds_to_build;
  if (job.if_not_killed) seconds += seconds_to_build / 3;
  return static_cast<std::uint64_t>(seconds * 1000);
}

} // namespace

std::vector<JobIndices> partition_jobs(std::span<const MutantJob> jobs, const JobIndices& chosen,
                                       unsigned count, const std::vector<Test>& tests,
                                       const Baseline& baseline, Observer& observer) {
  const std::vector<bool> locking = tests_that_lock(tests, baseline);
  // The first bundle holds all jobs that take a lock. Every other bundle holds one job.
  std::vector<JobIndices> bundles(1);
  std::vector<WorkPiece> pieces(1);
  const MutantJob* last = nullptr;
  for (const std::size_t index : chosen) {
    const MutantJob& job = jobs[index];
    if (takes_a_lock(job, baseline, locking)) {
      bundles.front().push_back(index);
      pieces.front().cost += milliseconds_for(job, baseline);
      continue;
    }
    const bool is_neighbour = last != nullptr && last->is_beside(job);
    bundles.push_back({index});
    pieces.push_back({milliseconds_for(job, baseline), is_neighbour ? Boundary::none : Boundary::function});
    last = &job;
  }
  if (count > 1 && !bundles.front().empty())
    observer.note(
        fmt::format("One task gets the {} whose tests need a lock, a port or the machine to themselves.",
                    counted(bundles.front().size(), "mutant")));

  const std::vector<std::size_t> cuts = cut_into_parts(pieces, count);
  std::vector<JobIndices> partitions(count);
  for (unsigned part = 0; part < count; ++part) {
    for (std::size_t piece = cuts[part]; piece < cuts[part + 1]; ++piece)
      partitions[part].insert(partitions[part].end(), bundles[piece].begin(), bundles[piece].end());
    std::ranges::sort(partitions[part]);
  }
  std::erase(partitions, JobIndices());
  return partitions;
}

} // namespace cmutate
