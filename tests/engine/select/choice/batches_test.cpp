#include "engine/model/request.hpp"
#include "engine/ports/test_framework.hpp"
#include "engine/select/choice/batches.hpp"
#include "tests/support/sample_baseline.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

class Batches : public testing::Test {
protected:
  std::vector<Batch> plan(const Batch& units, const Batch& likely_killers = {}) const {
    return BatchPlanner(baseline_).plan(units, likely_killers);
  }

  Baseline baseline_;
};

TEST_F(Batches, GrowFourfold) {
  test::add_suite(baseline_, 30);
  EXPECT_THAT(plan(baseline_.suites[0].cases), ElementsAre(SizeIs(1), SizeIs(4), SizeIs(16), SizeIs(9)));
}

TEST_F(Batches, LikelyKillersComeFirstIfTheyAreAmongTheUnits) {
  for (int count = 0; count < 5; ++count) test::add_suite(baseline_);
  EXPECT_THAT(plan({0, 1, 2, 3}, {3, 4, 1, 3}), ElementsAre(Batch{3}, Batch{1}, Batch{0}, Batch{2}));
}

TEST_F(Batches, CountedWorkOrdersUnitsAndTheClockOnlyByMagnitude) {
  for (const auto& [seconds, turns] : {std::pair{0.5, 1U}, {0.001, 900U}, {0.02, 5U}}) {
    MeasuredUnit& unit = baseline_.units[test::add_suite(baseline_)];
    unit.cost.wall_seconds = seconds;
    unit.counts = {{0, turns}};
  }
  EXPECT_THAT(plan({0, 1, 2}), ElementsAre(Batch{2}, Batch{1}, Batch{0}));
}

TEST_F(Batches, ASlowCaseRunsAloneAndTheWholeTestLast) {
  test::add_suite(baseline_, 5);
  baseline_.units[1].cost.wall_seconds = baseline_.units[2].cost.wall_seconds = 1;
  EXPECT_THAT(plan({0, 1, 2, 3, 4, 5}), ElementsAre(Batch{3}, Batch{4, 5}, Batch{1}, Batch{2}, Batch{0}));
}

TEST_F(Batches, TheNamesOfABatchFitInOneArgument) {
  test::add_suite(baseline_, 5);
  for (const UnitIndex unit : baseline_.suites[0].cases)
    baseline_.units[unit].test_case = TestCase{.name = std::string(TestFramework::most_name_bytes / 3, 'n')};
  EXPECT_THAT(plan(baseline_.suites[0].cases), ElementsAre(SizeIs(1), SizeIs(2), SizeIs(2)));
}

TEST_F(Batches, EachUnitRunsOnceWithOthersOfItsTestInWhateverOrderTheyAreGiven) {
  for (const std::size_t cases : {20, 0, 9}) test::add_suite(baseline_, cases);
  const auto any_unit = rc::gen::resize(100, rc::gen::inRange<UnitIndex>(0, baseline_.units.size()));
  EXPECT_TRUE(rc::check([&] {
    const auto drawn = *rc::gen::container<Batch>(any_unit);
    const std::set units(drawn.begin(), drawn.end());
    const auto killers = *rc::gen::container<Batch>(any_unit);
    const std::vector<Batch> batches = plan({units.begin(), units.end()}, killers);
    RC_ASSERT(batches == plan({units.rbegin(), units.rend()}, killers));
    std::multiset<UnitIndex> planned;
    for (const Batch& batch : batches)
      for (const UnitIndex unit : batch) {
        planned.insert(unit);
        RC_ASSERT(baseline_.units[unit].test == baseline_.units[batch.front()].test);
        RC_ASSERT(baseline_.units[unit].test_case.has_value() || batch.size() == 1U);
      }
    RC_ASSERT(std::ranges::equal(planned, units));
  }));
}

TEST_F(Batches, AWholeTestThatMustRunIsPrecededByItsQuickCases) {
  test::add_suite(baseline_, 2);
  test::add_suite(baseline_, 2);
  baseline_.units[2].cost.cpu_seconds = 0.03;
  const BatchPlanner planner(baseline_);
  EXPECT_THAT(planner.with_quick_cases({0}), ElementsAre(0, 1));
  EXPECT_THAT(planner.with_quick_cases({3, 4}), ElementsAre(3, 4));
  EXPECT_THAT(planner.with_quick_cases({1}), ElementsAre(1));
}

TEST_F(Batches, AShortWallTimeAndTheCountsOfAUnitThatVariesSayNothing) {
  for (int count = 0; count < 3; ++count) test::add_suite(baseline_);
  baseline_.units[0].cost.wall_seconds = 0.3;
  baseline_.units[1].counts = {{0, 1}};
  baseline_.units[2].cost.wall_seconds = 0.29;
  baseline_.units[2].counts = {{0, 900}};
  baseline_.units[2].steady = false;
  EXPECT_THAT(plan({0, 1, 2}), ElementsAre(Batch{2}, Batch{1}, Batch{0}));
}

TEST_F(Batches, AQuickCaseNeverJoinsASlowLikelyKiller) {
  test::add_suite(baseline_, 3);
  baseline_.units[2].cost.wall_seconds = 1;
  EXPECT_THAT(plan({1, 2, 3}, {1, 2}), ElementsAre(Batch{1}, Batch{2}, Batch{3}));
}

TEST(WidestFilter, ChoosesWhatAnyOfTheFiltersChooses) {
  std::vector<TestFilter> filters = {{{"a", "b"}, {"slow", "gui"}, {"net"}},
                                     {{"b", "c"}, {"slow"}, {"net", "gpu"}}};
  EXPECT_EQ(widest_filter(filters), (TestFilter{{"a", "b", "c"}, {"slow"}, {"net"}}));
  filters.insert(filters.begin() + 1, TestFilter());
  EXPECT_EQ(widest_filter(filters), TestFilter());
}

TEST(BatchPlanner, PutsATestThatTheClockSeedsLastEvenIfItKilledBefore) {
  Baseline baseline;
  for (int count = 0; count < 2; ++count) test::add_suite(baseline);
  baseline.units[0].steady = false;
  baseline.units[0].reads_clock = true;
  EXPECT_EQ(BatchPlanner(baseline).plan({0, 1}, std::vector<UnitIndex>{0}), (std::vector<Batch>{{1}, {0}}));
}

} // namespace
} // namespace cmutate
