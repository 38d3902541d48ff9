#include "engine/run/part_by_part.hpp"

#include <algorithm>

namespace cmutate {
namespace {

struct JobsOfBuild {
  /// Nothing for jobs that run no test, and so can do with any build.
  std::optional<Part> part;
  JobIndices jobs;
};

/// The parts are in the order of their first jobs, for a run that stops early.
std::vector<JobsOfBuild> group_by_build(const JobIndices& chosen, std::span<const MutantJob> jobs,
                                        const SingleBuild& build) {
  std::vector<JobsOfBuild> groups(1);
  std::map<std::size_t, std::size_t> group_of_part;
  JobIndices edits;
  for (const std::size_t index : chosen) {
    const MutantJob& job = jobs[index];
    const bool runs_switch = job.switched && !job.units_if_it_survives().empty();
    if (job.starts_with_edit()) {
      edits.push_back(index);
    } else if (const auto part = runs_switch ? build.part_of(job.switched->mutant) : std::nullopt) {
      const auto [group, is_new] = group_of_part.try_emplace(*part, groups.size());
      if (is_new) groups.push_back({build.parts()[*part]});
      groups[group->second].jobs.push_back(index);
    } else {
      groups.front().jobs.push_back(index);
    }
  }
  groups.push_back({Part(), std::move(edits)});
  std::erase_if(groups, [](const JobsOfBuild& group) { return group.jobs.empty(); });
  return groups;
}

} // namespace

Executor part_by_part(Executor executor, std::span<const MutantJob> jobs, SingleBuild& build,
                      SandboxPool& pool) {
  return [executor = std::move(executor), jobs, &build, &pool](const JobIndices& chosen,
                                                               const ResultSink& sink) {
    bool goes_on = true;
    const ResultSink watching_sink = [&](std::size_t job, JobResult result) {
      if (!sink(job, std::move(result))) goes_on = false;
      return goes_on;
    };
    for (const JobsOfBuild& group : group_by_build(chosen, jobs, build)) {
      if (!goes_on) return;
      if (group.part) pool.change_tree([&] { build.build_part(*group.part); });
      executor(group.jobs, watching_sink);
    }
  };
}

} // namespace cmutate
