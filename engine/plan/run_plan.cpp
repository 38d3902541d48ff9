#include "engine/plan/run_plan.hpp"

#include "engine/build/single/capacity.hpp"

namespace cmutate {

void RunPlan::add(std::size_t entry, MutantJob job) {
  entries.push_back(entry);
  jobs.push_back(std::move(job));
}

RunPlan make_plan(const Inventory& inventory, const std::function<MutantJob(const Entry&)>& job_for,
                  const std::function<Turn(std::size_t entry, MutantJob&)>& turn_for, std::uint64_t memory) {
  RunPlan plan;
  RunPlan last;
  std::uint64_t pairs = 0;
  for (std::size_t entry = 0; entry < inventory.entries.size(); ++entry) {
    if (inventory.mutant_of(inventory.entries[entry]).exemption) continue;
    MutantJob job = job_for(inventory.entries[entry]);
    require_room_for_pairs(pairs += job.choice.covering.size(), memory);
    if (const Turn turn = turn_for(entry, job); turn != Turn::none)
      (turn == Turn::last ? last : plan).add(entry, std::move(job));
  }
  for (std::size_t index = 0; index < last.jobs.size(); ++index)
    plan.add(last.entries[index], std::move(last.jobs[index]));
  return plan;
}

} // namespace cmutate
