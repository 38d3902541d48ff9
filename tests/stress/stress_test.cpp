#include "engine/os/linux/host.hpp"
#include "engine/os/linux/process_tree.hpp"
#include "engine/support/parallel.hpp"
#include "tests/stress/resource_counts.hpp"
#include "tests/stress/stress_fixture.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <random>

namespace cmutate::test {
namespace {

constexpr double short_wait = 0.2;
constexpr double long_wait = 120;
constexpr std::uint64_t most_heap_growth = 64U << 10U;
constexpr std::uint64_t most_worker_growth = 2U << 20U;

/// The slow kinds are rare.
std::vector<Scenario> all_scenarios() {
  using enum Verdict;
  return {{"nothing", 400},
          {"fail", 300, killed, "exited with code 1"},
          {"abort", 60, killed, "SIGABRT"},
          {"crash", 60, killed, "SIGSEGV"},
          {"loop", 16, timeout, "budget of loop iterations"},
          {"spin", 2, timeout, "of CPU time"},
          {"sleep", 6, timeout, "was stopped after", short_wait},
          {"stubborn-sleep", 2, timeout, "was stopped after", short_wait},
          {"stop", 2, timeout, "was stopped after", short_wait},
          {"flood", 6, killed, "exited with code 1"},
          {"endless-flood", 2, timeout, "was stopped after", short_wait / 2},
          {"hoard", 4, killed, "MiB of memory", long_wait},
          {"litter", 40},
          {"delete", 20, killed, "exited with code 1"},
          {"blocked-grandchild", 6, timeout, "was stopped after", short_wait},
          {"detached-grandchild", 50},
          {"stubborn-grandchild", 4},
          {.action = "fail", .per_thousand = 4, .verdict = killed, .victim = Victim::idle_server},
          {.action = "fail", .per_thousand = 4, .verdict = killed, .victim = Victim::idle_supervisor},
          {.action = "await", .per_thousand = 6, .timeout = long_wait, .victim = Victim::busy_server},
          {.action = "await", .per_thousand = 6, .timeout = long_wait, .victim = Victim::busy_supervisor}};
}

using Round = std::vector<std::pair<Scenario, Isolation>>;

/// At least that many runs, and every kind in each lane.
Round round_of(std::size_t runs) {
  Round round;
  for (const Scenario& scenario : all_scenarios())
    for (const Isolation lane : {Isolation::fork, Isolation::exec})
      round.insert(round.end(), ((runs * scenario.per_thousand) + 1999) / 2000, {scenario, lane});
  return round;
}

ResourceCounts play(StressFixture& fixture, Round round, unsigned seed) {
  std::ranges::shuffle(round, std::mt19937(seed));
  const auto kills_supervisor = [](const Round::value_type& run) {
    return run.first.victim == Victim::idle_supervisor || run.first.victim == Victim::busy_supervisor;
  };
  Round put_off;
  parallel_for(round.size(), StressFixture::workers, [&](std::size_t index, unsigned slot) {
    // One supervisor lives through all rounds, or a slow leak could die with each.
    if (slot == 0 && kills_supervisor(round[index]))
      put_off.push_back(round[index]);
    else
      fixture.check(slot, round[index].first, round[index].second);
  });
  for (const auto& [scenario, lane] : put_off) fixture.check(1, scenario, lane);
  for (unsigned slot = 0; slot < StressFixture::workers; ++slot) {
    // So that each has its server again, and all that it sets up only when first needed.
    for (const char* action : {"litter", "nothing"}) fixture.check(slot, {.action = action}, Isolation::fork);
  }
  return ResourceCounts::of(fixture.pool());
}

void play_rounds(StressFixture& fixture, std::size_t runs) {
  const std::size_t rounds = std::max<std::size_t>(2, runs / 1000);
  const Round round = round_of(runs / rounds);
  const ResourceCounts first = play(fixture, round, 0);
  EXPECT_EQ(first.processes, 1 + (2 * StressFixture::workers));
  for (unsigned number = 1; number < rounds && !testing::Test::HasFailure(); ++number) {
    const ResourceCounts later = play(fixture, round, number);
    EXPECT_EQ(later.processes, first.processes);
    EXPECT_EQ(later.descriptors, first.descriptors);
    EXPECT_LT(later.heap_bytes, first.heap_bytes + most_heap_growth);
    EXPECT_LT(later.worker_bytes, first.worker_bytes + most_worker_growth);
  }
}

/// With namespaces, and without. Each takes half of the runs.
class Stress : public testing::TestWithParam<bool> {
protected:
  Stress() { setenv("CMUTATE_NO_NAMESPACES", GetParam() ? "0" : "1", 1); }
  ~Stress() override { unsetenv("CMUTATE_NO_NAMESPACES"); }

  static std::size_t runs() {
    const char* given = std::getenv("CMUTATE_STRESS_RUNS");
    return (given == nullptr ? 400 : std::stoul(given)) / 2;
  }

  TemporaryFolder folder_;
};
INSTANTIATE_TEST_SUITE_P(Namespaces, Stress, testing::Bool());

TEST_P(Stress, EveryResultIsRightAndNothingLeaks) {
  if (GetParam() && !has_mount_namespaces()) GTEST_SKIP() << "this machine allows no mount namespaces";
  must_run({"true"}); // the first child opens what the process keeps for good
  const std::size_t descriptors = descriptor_count(getpid());
  {
    StressFixture fixture(folder_.path());
    ASSERT_EQ(fixture.pool().shares_tree(), !GetParam());
    play_rounds(fixture, runs());
  }
  EXPECT_THAT(children_of(getpid()), testing::IsEmpty());
  EXPECT_EQ(descriptor_count(getpid()), descriptors);
  EXPECT_TRUE(fs::exists(folder_.path() / "work/tree/kept"));
  EXPECT_FALSE(fs::exists(folder_.path() / "work/tree/litter"));
}

} // namespace
} // namespace cmutate::test
