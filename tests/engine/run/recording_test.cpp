#include "engine/run/advice.hpp"
#include "engine/run/run_recorder.hpp"
#include "tests/engine/run/run_fixture.hpp"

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

using Recording = RunFixture;

TEST_F(Recording, StartsWithEveryMutantPending) {
  add_file("a.c", "ab");
  add_file("b.c", "c");
  inventory.in_scope[1].subjects = {"core"};
  request.subject_settings["core"].thresholds.low = 7;
  Results results = pending_results();
  ASSERT_THAT(results.files, ElementsAre(Field(&FileResults::path, "a.c"), Field(&FileResults::path, "b.c")));
  EXPECT_THAT(results.files[0].mutants.at(1).subjects, ElementsAre("core"));
  EXPECT_EQ(results.subjects.at(0).thresholds.low, 7);
  EXPECT_EQ(statuses_in(results).at(2), &results.files[1].mutants.at(0).status);
}

TEST_F(Recording, ALogLastsAsLongAsItsVerdict) {
  add_file("a.c", "a");
  RunMonitor monitor(listener);
  const ResultStore store(request.settings.reports_dir, /*with_history=*/false, monitor);
  RunRecorder recorder(store, request.settings, monitor);
  recorder.start(pending_results());
  const MutantJob job{.id = "a", .history_note = "why"};
  const MutantStatus& status = recorder.status(0);
  recorder.record_plan({.jobs = {job}, .to_run = {0}});
  recorder.record(job, {.outcome = {Cause::test_failed}, .log = "text"});
  EXPECT_EQ(status.history_note + read_file(request.settings.reports_dir / status.log), "whytext");

  const RunPlan reusing{.jobs = {job}, .reused = {{0, {.outcome = {Cause::test_failed, "old"}}}}};
  recorder.record_plan(reusing);
  EXPECT_TRUE(status.from_cache && status.reason == "old");
  EXPECT_THAT(status.log, EndsWith("/a.log"));
  recorder.record(job, {});
  EXPECT_THAT(status.history_note, HasSubstr("flaky"));
  recorder.record_plan(reusing);
  EXPECT_EQ(status.log, "");
}

TEST_F(Recording, WarningsAreKeptAndAllIsPassedOn) {
  RunMonitor monitor(listener);
  monitor.begin("a", 1);
  monitor.step();
  monitor.step_with_verdict(Verdict::killed);
  monitor.note("b");
  monitor.detail("c");
  monitor.warn("d");
  Results results;
  monitor.report_to(results);
  EXPECT_THAT(results.warnings, ElementsAre("d"));
  EXPECT_THAT(listener.steps, ElementsAre("step", "killed"));
  EXPECT_EQ(listener.activities.at(0) + listener.notes.at(0) + listener.details.at(0) +
                listener.warnings.at(0),
            "a 1bcd");
}

std::string warning_for(const std::vector<Verdict>& verdicts) {
  Results results{.files = {{}}};
  for (const Verdict verdict : verdicts) results.files[0].mutants.push_back({.status = {verdict}});
  return score_warning_for(results).value_or(ScoreWarning()).warning;
}

TEST(Advice, ComesWhenOverAQuarterCouldNotBeTested) {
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

/// What is saved after each of five verdicts: "h" for the history, and "r" for the reports.
std::string checkpoints(const CheckpointSettings& wanted, std::chrono::milliseconds report_time = {}) {
  CheckpointTimer timer(wanted);
  std::string done;
  for (int verdict = 0; verdict < 5; ++verdict, done += '.')
    timer.count_verdict([&] { done += 'h'; },
                        [&] {
                          done += 'r';
                          std::this_thread::sleep_for(report_time);
                        });
  return done;
}

TEST(CheckpointTimer, SavesByCountOrTimeAndPutsOffSlowReports) {
  EXPECT_THAT(checkpoints({.every = 2, .interval = 9999}), testing::MatchesRegex(R"(\.hr\.\.hr?\.\.)"));
  EXPECT_EQ(checkpoints({.enabled = false, .every = 1}), ".....");
  EXPECT_EQ(checkpoints({.interval = 0}, std::chrono::milliseconds(100)), "hr.h.h.h.h.");
}

TEST(Phases, AddUpToTheLifeOfTheProcess) {
  const auto age = [] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - process_start()).count();
  };
  Observer nobody;
  RunMonitor monitor(nobody);
  for (const char* name : {"b", "analysis", "c"}) monitor.enter_phase(name);
  Results results;
  const double before = age();
  monitor.report_to(results);
  const WorkDone& work = results.work;
  ASSERT_THAT(work.phases, ElementsAre(Field(&PhaseTime::name, "analysis"), Field(&PhaseTime::name, "b"),
                                       Field(&PhaseTime::name, "c")));
  const double sum = work.phases[0].wall_seconds + work.phases[1].wall_seconds + work.phases[2].wall_seconds;
  EXPECT_TRUE(before <= sum && sum <= age());
  EXPECT_TRUE(work.phases[0].cpu_seconds > 0 && work.phases[1].cpu_seconds >= 0);
  EXPECT_GT(work.peak_memory, 1U << 20U);
}

} // namespace
} // namespace cmutate::test
