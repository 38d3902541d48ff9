#include "engine/run/advice.hpp"
#include "engine/run/phases.hpp"
#include "engine/run/run_account.hpp"
#include "engine/run/stop_rule.hpp"
#include "engine/store/results/run_results.hpp"
#include "tests/engine/run/desk.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::StartsWith;

using Bookkeeping = Desk;

TEST_F(Bookkeeping, TheLedgerStartsWithEveryMutantPending) {
  add_file("a.c", "ab");
  add_file("b.c", "c");
  inventory.entries[1].subjects = {"core"};
  context.subject_settings["core"].thresholds.low = 7;
  RunResults run_results(context, inventory);
  const Results& results = run_results.results();
  ASSERT_THAT(results.files, ElementsAre(Field(&FileResults::path, "a.c"), Field(&FileResults::path, "b.c")));
  EXPECT_THAT(results.files[0].mutants.at(1).subjects, ElementsAre("core"));
  EXPECT_EQ(results.subjects.at(0).thresholds.low, 7);
  EXPECT_EQ(&run_results.status(2), &results.files[1].mutants.at(0).status);
}

TEST_F(Bookkeeping, ALogLastsAsLongAsItsVerdict) {
  add_file("a.c", "a");
  RunResults run_results(context, inventory);
  run_results.status(0).history_note = "why";
  run_results.record(0, {.status = {.verdict = Verdict::killed}, .log = "text"});
  EXPECT_EQ(run_results.status(0).history_note +
                read_file(context.settings.reports_dir / run_results.status(0).log),
            "whytext");
  run_results.record_reused(0, {.reason = "old"});
  EXPECT_EQ(run_results.status(0).reason, "old");
  EXPECT_THAT(run_results.status(0).log, EndsWith("/a.log"));
  run_results.record(0, {});
  run_results.record_reused(0, {});
  EXPECT_EQ(run_results.status(0).log, "");
}

TEST_F(Bookkeeping, WarningsAreKeptAndAllIsPassedOn) {
  WarningKeeper keeper(listener);
  keeper.begin("a", 1);
  keeper.step();
  keeper.judged(Verdict::killed);
  keeper.note("b");
  keeper.detail("c");
  keeper.warn("d");
  EXPECT_THAT(keeper.warnings(), ElementsAre("d"));
  EXPECT_THAT(listener.steps, ElementsAre("step", "killed"));
  EXPECT_EQ(listener.activities.at(0) + listener.notes.at(0) + listener.details.at(0) +
                listener.warnings.at(0),
            "a 1bcd");
}

std::string warning_for(const std::vector<Verdict>& verdicts) {
  Results results{.files = {{}}};
  for (const Verdict verdict : verdicts) results.files[0].mutants.push_back({.status = {verdict}});
  return weakness_of(results).value_or(Weakness()).warning;
}

TEST(Advice, ComesWhenOverAQuarterWentUnjudged) {
  using enum Verdict;
  EXPECT_EQ(warning_for({killed, killed, survived, neutral}), "");
  EXPECT_THAT(warning_for({killed, survived, neutral, ignored, equivalent, pending}),
              AllOf(StartsWith("1 of 3 mutants"), HasSubstr("most are `neutral`. Only tests that fail")));
  EXPECT_THAT(warning_for({neutral, unresolved, unresolved}), HasSubstr("tests.mappings"));
  EXPECT_THAT(warning_for({compile_error}), HasSubstr("do not build"));
  EXPECT_THAT(warning_for({runtime_error}), HasSubstr("could not run"));
  EXPECT_THAT(warning_for({no_coverage}), StartsWith("no test reaches"));
  for (const std::vector<Verdict>& fine :
       {std::vector{no_coverage, killed}, {no_coverage, pending}, {ignored}})
    EXPECT_EQ(warning_for(fine), "");
}

/// What each of five verdicts brings: nothing, or "h" for the history and "r" for the reports.
std::string checkpoints(const CheckpointSettings& wanted, std::chrono::milliseconds report_time = {}) {
  const Settings settings{.checkpoints = wanted};
  StopRule stop_rule(settings, StopRule::Clock::now());
  std::string done;
  for (int verdict = 0; verdict < 5; ++verdict, done += '.')
    stop_rule.count_verdict([&] { done += 'h'; },
                            [&] {
                              done += 'r';
                              std::this_thread::sleep_for(report_time);
                            });
  return done;
}

TEST(StopRule, SavesByCountOrTimeAndPutsOffSlowReports) {
  EXPECT_THAT(checkpoints({.every = 2, .interval = 9999}), testing::MatchesRegex(R"(\.hr\.\.hr?\.\.)"));
  EXPECT_EQ(checkpoints({.enabled = false, .every = 1}), ".....");
  EXPECT_EQ(checkpoints({.interval = 0}, std::chrono::milliseconds(100)), "hr.h.h.h.h.");
}

TEST(StopRule, StopsAtEnoughSurvivorsOrWhenTheTimeIsUp) {
  Settings settings{.fail_fast = 2, .time_budget = 7200};
  StopRule stop_rule(settings, StopRule::Clock::now() - std::chrono::hours(1));
  stop_rule.count_survivor();
  EXPECT_EQ(stop_rule.reason_to_stop(), "");
  settings.time_budget = 3600;
  EXPECT_THAT(stop_rule.reason_to_stop(), HasSubstr("time budget"));
  stop_rule.count_survivor();
  EXPECT_EQ(stop_rule.reason_to_stop(), "after 2 survivors");
}

TEST(Phases, AddUpToTheLifeOfTheProcess) {
  const auto age = [] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - PhaseClock::process_began())
        .count();
  };
  PhaseClock clock("a");
  for (const char* name : {"b", "a", "c"}) clock.enter(name);
  WorkDone work;
  const double before = age();
  clock.account(work);
  ASSERT_THAT(work.phases, ElementsAre(Field(&PhaseTime::name, "a"), Field(&PhaseTime::name, "b"),
                                       Field(&PhaseTime::name, "c")));
  const double sum = work.phases[0].wall_seconds + work.phases[1].wall_seconds + work.phases[2].wall_seconds;
  EXPECT_TRUE(before <= sum && sum <= age());
  EXPECT_TRUE(work.phases[0].cpu_seconds > 0 && work.phases[1].cpu_seconds >= 0);
  EXPECT_GT(work.peak_memory, 1U << 20U);
}

} // namespace
} // namespace cmutate::test
