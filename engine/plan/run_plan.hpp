#pragma once

#include "engine/execute/mutant_job.hpp"
#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// The mutants that have to be tested, in order.
struct RunPlan {
  std::vector<MutantJob> jobs;
  /// For each job, the position of its mutant among the inventory's entries.
  std::vector<std::size_t> entries;

  void add(std::size_t entry, MutantJob job);
};

/// Where a mutant goes in the plan.
enum class Turn { none, in_order, last };

/// `turn_for` is asked once for each mutant that is not exempt, and may add what it knows to the job. Throws
/// if the mutants and their tests are too many for `memory` bytes.
RunPlan make_plan(const Inventory& inventory, const std::function<MutantJob(const Entry&)>& job_for,
                  const std::function<Turn(std::size_t entry, MutantJob&)>& turn_for, std::uint64_t memory);

} // namespace cmutate
