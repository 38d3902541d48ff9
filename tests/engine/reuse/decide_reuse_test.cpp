#include "engine/reuse/decide_reuse.hpp"
#include "tests/support/sample_baseline.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// A mutant that the tests "one" and "two" cover, and that "one" killed.
class DecideReuse : public testing::Test {
protected:
  DecideReuse() {
    for (const char* name : {"one", "two", "far"})
      baseline.units[add_suite(baseline)].description = {name, name};
    stored.selection = TestIndex(baseline).selection_of(job);
  }

  ReuseDecision decide() {
    Changes changes(then, now);
    facts.changes = &changes;
    const ReuseDecision decision = decide_reuse(stored, job, TestIndex(baseline), facts);
    EXPECT_EQ(decision.reused.has_value(), decision.note.starts_with("Reused"));
    facts.changes = nullptr;
    return decision;
  }

  void store_without_killer(Cause cause, Lane lane = Lane::fork) {
    stored.outcome = {.cause = cause, .lane = lane};
    stored.killer.clear();
  }

  Baseline baseline;
  Snapshot then{.files = {{"a.c", "1"}},
                .programs = {{{"lib"}}},
                .tests = {{1, {"one"}}},
                .inputs = {{"lib", {"a.c"}}}};
  Snapshot now = then;
  MutantJob job{.choice = UnitChoice::of({0, 1}, "given")};
  StoredVerdict stored{.outcome = {.cause = Cause::test_failed, .tests_completed = 1},
                       .killer = "one",
                       .snapshot = "digest",
                       .evidence = {.tests = {1}}};
  ReuseFacts facts;
};

TEST_F(DecideReuse, AKillHoldsWhileItsKillerCanKillAndRunsTheSameCode) {
  job.choice = UnitChoice::of({0, 2}, "other tests");
  now.configuration = "2";
  EXPECT_EQ(decide().reused.value().cause, Cause::test_failed);
  now.files["a.c"] = "2";
  EXPECT_EQ(decide().note, "Run again, because a.c changed.");
  EXPECT_EQ(decide().last_killer, 0U);
  now = then;
  baseline.units[0].health = Health::flaky;
  EXPECT_THAT(decide().note, HasSubstr("its killer one is gone, left out or failing"));
  stored.killer = "two";
  EXPECT_THAT(decide().note, HasSubstr("its killer two"));
}

TEST_F(DecideReuse, ASurvivorHoldsOnlyWithTheSameTestsAndConfiguration) {
  store_without_killer(Cause::tests_passed);
  job.choice = UnitChoice::of({1, 0}, "in another order");
  EXPECT_TRUE(decide().reused);
  now.configuration = "2";
  EXPECT_THAT(decide().note, HasSubstr("configuration changed"));
  now = then;
  baseline.units[1].health = Health::failing;
  EXPECT_THAT(decide().note, HasSubstr("other tests cover it now"));
}

TEST_F(DecideReuse, AFailureOfAToolIsNeverReused) {
  for (const Cause cause : {Cause::tool_failed, Cause::denied, Cause::not_run}) {
    store_without_killer(cause, Lane::rebuild);
    EXPECT_THAT(decide().note, HasSubstr("is never reused")) << name_of(cause);
  }
}

TEST_F(DecideReuse, AHangHoldsLikeAKillUnlessItWasOnlyWaitedFor) {
  for (const Cause cause :
       {Cause::loop_budget_spent, Cause::cpu_time_spent, Cause::deadlocked, Cause::wall_time_spent}) {
    stored.outcome.cause = cause;
    EXPECT_EQ(decide().is_never_reused, cause == Cause::wall_time_spent);
    EXPECT_EQ(decide().reused.has_value(), cause != Cause::wall_time_spent);
  }
}

TEST_F(DecideReuse, TheRunsOwnSettingsCanRuleItOut) {
  job.settings.all_logs = true;
  EXPECT_THAT(decide().note, HasSubstr("--all-logs"));
  facts.has_log = true;
  EXPECT_THAT(decide().note, StartsWith("Reused"));
  facts.settings_digest = "other";
  EXPECT_THAT(decide().note, HasSubstr("a setting"));
  facts.force = true;
  EXPECT_THAT(decide().note, HasSubstr("--force"));
  EXPECT_FALSE(decide().last_killer);
}

TEST_F(DecideReuse, NeedsTheVerdictsSnapshot) {
  EXPECT_EQ(what_changed(stored, nullptr), "its record is incomplete");
  stored.snapshot.clear();
  EXPECT_THAT(decide().note, HasSubstr("was saved during its last run"));
}

TEST(DigestOfSettings, HoldsEachWritableFolderButNotThePlaceOfTheCheckout) {
  const auto digest = [](const Path& root, const Path& writable) {
    return digest_of_settings({.writable = {writable}}, root);
  };
  EXPECT_NE(digest("/a/shop", "/srv/one"), digest("/a/shop", "/srv/two"));
  EXPECT_EQ(digest("/a/shop", "/a/data"), digest("/b/shop", "/b/data"));
}

} // namespace
} // namespace cmutate::test
