#include "engine/select/choice/probe_map.hpp"
#include "tests/support/sample_baseline.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Unit 0 is a test with the cases 1 and 2, and unit 3 is one that stays whole. There is one probe of each
/// kind.
class Probes : public testing::Test {
protected:
  Probes() {
    test::add_suite(baseline_, 2);
    test::add_suite(baseline_);
  }

  void reach(std::initializer_list<UnitIndex> units) {
    for (const UnitIndex unit : units) baseline_.units[unit].reach.reached = {0};
  }
  void infect(std::initializer_list<UnitIndex> units) {
    for (const UnitIndex unit : units) baseline_.units[unit].reach = {{0}, {0}};
  }
  UnitChoice choice() const { return ProbeMap(baseline_, {1, 1}).for_switch(0); }

  Baseline baseline_;
};

TEST_F(Probes, NothingCoversASwitchThatNothingReaches) {
  EXPECT_THAT(choice().covering, IsEmpty());
  EXPECT_THAT(choice().to_run, IsEmpty());
}

TEST_F(Probes, AUnitInWhichTheMutantCannotDifferCoversItButDoesNotRun) {
  infect({0, 2});
  reach({1, 3});
  EXPECT_THAT(choice().covering, ElementsAre(1, 2, 3));
  EXPECT_THAT(choice().to_run, ElementsAre(2));
}

TEST_F(Probes, AUnitThatVariesRunsWhereverItReaches) {
  reach({3});
  baseline_.units[3].steady = false;
  EXPECT_THAT(choice().to_run, ElementsAre(3));
}

TEST_F(Probes, TheWholeRunsForWhatNoCaseAloneGetsTo) {
  infect({0});
  reach({1});
  EXPECT_THAT(choice().to_run, ElementsAre(0));
  EXPECT_THAT(choice().covering, ElementsAre(0, 1));
}

TEST_F(Probes, TheWholeRunsBesideItsCasesIfSomePassOnlyWithinIt) {
  infect({0, 1});
  baseline_.suites[0].has_dependent_cases = true;
  EXPECT_THAT(choice().to_run, ElementsAre(1, 0));
}

TEST_F(Probes, WhatRunsBeforeMainGoesToTheWholeOrIfThatFailsToEveryCase) {
  baseline_.suites[0].startup_reach = {{0}, {0}};
  infect({1});
  EXPECT_THAT(choice().to_run, ElementsAre(0));
  baseline_.units[0].health = Health::failing;
  EXPECT_THAT(choice().to_run, ElementsAre(1, 2));
}

TEST_F(Probes, AFunctionGoesToTheUnitsThatEnterIt) {
  for (const UnitIndex unit : {0, 2, 3}) baseline_.units[unit].counts = {{0, 1}};
  EXPECT_THAT(ProbeMap(baseline_, {1, 1}).for_counter(0).to_run, ElementsAre(2, 3));
}

TEST_F(Probes, ATestThatWasNotChosenHasNoUnits) {
  baseline_.suites.emplace_back();
  EXPECT_THAT(all_of_suites(baseline_, [](std::size_t test) { return test != 0; }), ElementsAre(3));
}

TEST_F(Probes, AWholeThatOnlyRepeatsItsCasesIsDropped) {
  EXPECT_THAT(without_repeats(baseline_, {0, 1, 3}), ElementsAre(1, 3));
  EXPECT_THAT(without_repeats(baseline_, {0, 3}), ElementsAre(0, 3));
  baseline_.suites[0].has_dependent_cases = true;
  EXPECT_THAT(without_repeats(baseline_, {0, 1}), ElementsAre(0, 1));
}

TEST_F(Probes, AFailingTestWithoutCasesStillStandsForItself) {
  baseline_.units[3].health = Health::failing;
  EXPECT_THAT(all_of_suite(baseline_, baseline_.suites[1]), ElementsAre(3));
}

TEST_F(Probes, AChoiceNamesItsRuleAndPassesOverTestsThatWereNotChosen) {
  baseline_.suites.emplace_back();
  infect({3});
  EXPECT_THAT(choice().covering, ElementsAre(3));
  EXPECT_EQ(choice().rule, "reach");
  EXPECT_EQ(ProbeMap(baseline_, {1, 1}).for_counter(0).rule, "enters its function");
}

} // namespace
} // namespace cmutate
