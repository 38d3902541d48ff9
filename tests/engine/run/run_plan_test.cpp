#include "engine/plan/run_plan.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

TEST(MakePlan, LeavesOutExemptAndReusedMutantsAndKeepsTheOrderOfTheRest) {
  Inventory inventory{.files = {{.source = {.mutants = std::vector<Mutant>(6)}}}};
  for (std::uint32_t mutant = 0; mutant < 6; ++mutant) inventory.entries.push_back({0, mutant});
  inventory.files[0].source.mutants[4].exemption.emplace();
  const std::vector turns = {Turn::last, Turn::in_order, Turn::none,
                             Turn::last, Turn::in_order, Turn::in_order};
  const RunPlan plan = make_plan(
      inventory, [&](const Entry& entry) { return MutantJob{.mutant = &inventory.mutant_of(entry)}; },
      [&](std::size_t entry, MutantJob& job) {
        job.last_killer = entry;
        return turns[entry];
      },
      std::uint64_t{1} << 30U);
  ASSERT_THAT(plan.entries, testing::ElementsAre(1, 5, 0, 3));
  for (std::size_t index = 0; index < plan.entries.size(); ++index) {
    EXPECT_EQ(plan.jobs[index].mutant, &inventory.files[0].source.mutants[plan.entries[index]]);
    EXPECT_EQ(plan.jobs[index].last_killer, plan.entries[index]);
  }
}

} // namespace
} // namespace cmutate::test
