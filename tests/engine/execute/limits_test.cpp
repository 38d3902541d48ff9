#include "engine/execute/flakiness_tracker.hpp"
#include "engine/execute/limits.hpp"
#include "engine/os/linux/host.hpp"
#include "tests/support/sample_baseline.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::UnorderedElementsAre;

/// For the cases 1 and 2 of the test that is unit 0.
class RunLimits : public testing::Test {
protected:
  RunLimits() { test::add_suite(baseline_, 2); }

  void each_case_takes(double seconds) {
    for (const UnitIndex unit : cases_) baseline_.units[unit].cost = {seconds, seconds / 2};
  }
  Limits limits(double wall_time_factor = 1) const {
    return mutant_limits(test_, baseline_, cases_, settings_, wall_time_factor);
  }
  std::optional<LoopBudget> budget() const { return loop_budget(baseline_, cases_, settings_); }

  Baseline baseline_;
  std::vector<UnitIndex> cases_ = {1, 2};
  cmutate::Test test_;
  LimitSettings settings_;
};

TEST_F(RunLimits, AHangHasHadTenTimesTheTestsTimeAndAQuarterOfASecond) {
  EXPECT_DOUBLE_EQ(budget().value().grace_seconds, 0.25);
  EXPECT_GT(limits().cpu_seconds, 0.25);
  each_case_takes(10);
  EXPECT_DOUBLE_EQ(budget().value().grace_seconds, 100);
  EXPECT_GT(limits().cpu_seconds, 100);
  EXPECT_DOUBLE_EQ(limits().wall_seconds, 200);
  settings_.timeout_multiplier = 5;
  EXPECT_DOUBLE_EQ(limits().wall_seconds, 100);
}

TEST_F(RunLimits, ARunMakesProgressOnlyBelowTheUsualCounts) {
  baseline_.units[1].counts = baseline_.units[2].counts = {{0, 50}, {1, 50}};
  EXPECT_TRUE(made_progress(baseline_, cases_, {{0, 99}, {1, 500}}, {{0, 100}, {1, 900}}));
  EXPECT_TRUE(made_progress(baseline_, cases_, {{1, 500}}, {{0, 1}, {1, 900}}));
  EXPECT_FALSE(made_progress(baseline_, cases_, {{0, 60}, {1, 100}}, {{0, 60}, {1, 900}, {2, 9}}));
}

TEST_F(RunLimits, TheCapNeverCutsIntoWhatTheTestsNeed) {
  settings_.max_timeout = 30;
  each_case_takes(7);
  EXPECT_NEAR(limits().wall_seconds, 30, 2);
  each_case_takes(50);
  EXPECT_GT(limits().wall_seconds, 100);
}

TEST_F(RunLimits, ASecondTryStretchesTheWallTimeAsFarAsTheTestsOwnLimit) {
  each_case_takes(1);
  EXPECT_DOUBLE_EQ(limits(2).wall_seconds, 2 * limits().wall_seconds);
  EXPECT_DOUBLE_EQ(limits(2).cpu_seconds, limits().cpu_seconds);
  test_.timeout = 9;
  EXPECT_DOUBLE_EQ(limits(2).wall_seconds, 9);
}

TEST_F(RunLimits, AnExplicitTimeoutIsTheOnlyLimitOnTime) {
  each_case_takes(50);
  settings_.timeout = 2;
  EXPECT_DOUBLE_EQ(limits().wall_seconds, 2);
  EXPECT_DOUBLE_EQ(limits().cpu_seconds, 0);
}

TEST_F(RunLimits, CasesMayTakeAsMuchMemoryAsTheWholeUnlessTheSettingsSayOtherwise) {
  const std::uint64_t floor = limits().memory_bytes;
  baseline_.units[0].cost.memory_bytes = 1'000'000;
  EXPECT_GT(limits().memory_bytes, floor + 1'000'000);
  settings_.max_memory = 1234;
  EXPECT_EQ(limits().memory_bytes, 1234U);
}

TEST_F(RunLimits, ASmallLogDoesNotCutTheOutputThatDecidesAVerdict) {
  settings_.max_log_bytes = 10;
  const std::uint64_t usual = limits().output_bytes;
  EXPECT_GT(usual, 1'000'000U);
  test_.is_decided_by_output = true;
  EXPECT_GT(limits().output_bytes, usual);
}

TEST_F(RunLimits, EachLoopGetsAMultipleOfItsTurnsAndRoomForThoseOfEachUnitsBusiest) {
  const std::uint64_t floor = budget().value_or(LoopBudget{}).common;
  settings_.loop_budget = 10;
  baseline_.units[1].counts = {{0, 3}, {1, 4}};
  baseline_.units[2].counts = {{0, 5}};
  baseline_.suites[0].startup_counts = {{2, 6}};
  const LoopBudget found = budget().value_or(LoopBudget{});
  EXPECT_EQ(found.common, floor + 4 + 5 + 6);
  EXPECT_THAT(found.extra, UnorderedElementsAre(CounterUse{0, 30}, CounterUse{1, 40}, CounterUse{0, 50},
                                                CounterUse{2, 60}));
}

TEST_F(RunLimits, TheClockAloneDecidesIfAUnitVariesOrTheBudgetIsZero) {
  baseline_.units[2].steady = false;
  EXPECT_FALSE(budget());
  baseline_.units[2].steady = true;
  settings_.loop_budget = 0;
  EXPECT_FALSE(budget());
}

TEST_F(RunLimits, TheBaselineGetsTheTestsOwnTimeAndMostOfTheMachinesMemory) {
  const Limits usual = baseline_limits(test_, settings_);
  EXPECT_EQ(usual.wall_seconds, 1500);
  EXPECT_EQ(usual.file_bytes, 2U << 30U);
  EXPECT_GT(usual.memory_bytes, available_memory() / 2);
  EXPECT_LT(usual.memory_bytes, available_memory());
  settings_.max_memory = 1ULL << 40U;
  EXPECT_EQ(limits().memory_bytes, 1ULL << 40U);
}

TEST_F(RunLimits, ATimeoutOfZeroIsNoneAndALowCapLeavesSomeRoom) {
  test_.timeout = 0;
  settings_.max_timeout = 0.1;
  each_case_takes(1);
  EXPECT_GT(limits().wall_seconds, 3);
  EXPECT_LT(limits().wall_seconds, 4);
}

TEST(FlakinessTracker, TrustOnlyHealthyUnitsThatHaveNotTurnedOutFlaky) {
  Baseline baseline;
  test::add_suite(baseline, 2);
  baseline.units[0].health = Health::failing;
  FlakinessTracker flakiness(baseline);
  flakiness.mark_flaky(2);
  EXPECT_THAT(flakiness.able_to_kill({0, 1, 2}), UnorderedElementsAre(1));
  EXPECT_THAT(flakiness.flaky_units(), UnorderedElementsAre(2));
}

} // namespace
} // namespace cmutate
