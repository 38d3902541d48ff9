#include "engine/execute/rounds.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/support/error.hpp"
#include "tests/support/listener.hpp"
#include "tests/support/sample_baseline.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using enum Verdict;

/// Starts no process. A test says how each run and each build ends.
class FakeRunner final : public TestRunner, private EditBuilder {
public:
  using TestRunner::TestRunner;

  unsigned workers() const override { return 1; }
  bool can_edit_in_parallel() const override { return true; }
  Command command_for(const Batch& /*units*/) const override { return {{"fake"}}; }

  TestRunResult run(unsigned /*worker*/, const TestRun& test_run) override {
    const std::optional<std::uint32_t> slot =
        test_run.active ? std::optional(test_run.active->mutant) : std::nullopt;
    return {.status = on_run(test_run.units.front(), slot), .summary = "ended", .reached_mutant = true};
  }

  void with_edits(unsigned /*worker*/, const EditBuildOptions& /*options*/,
                  const std::function<void(EditBuilder&)>& work) override {
    work(*this);
  }

  /// `slot` is the switch that is on, if any.
  std::function<RunStatus(UnitIndex unit, std::optional<std::uint32_t> slot)> on_run;
  std::function<std::optional<BuildFailure>(std::string_view text)> on_build;

private:
  void write(const Path& /*user_file*/, std::string_view text) override { text_ = text; }
  std::optional<BuildFailure> build(const std::vector<std::string>& /*targets*/) override {
    return on_build(text_);
  }
  void start_over() override {}
  bool uses_stand_ins() const override { return false; }

  std::string text_;
};

/// Two tests, "first" and "second", and a plan whose jobs have the switches 0, 1 and so on.
class ExecutePlan : public testing::Test {
protected:
  ExecutePlan() {
    for (const cmutate::Test& test : tests) baseline.units[add_suite(baseline)].description.id = test.name;
  }

  MutantJob& add_job(const std::vector<UnitIndex>& units) {
    const std::size_t index = plan.jobs.size();
    plan.to_run.push_back(index);
    verdicts.push_back(pending);
    return plan.jobs.emplace_back(MutantJob{.index = index,
                                            .file = &file,
                                            .span = {0, 4},
                                            .replacement = "bad",
                                            .switched = SwitchSlots{static_cast<std::uint32_t>(index)},
                                            .choice = UnitChoice::of(units, "given")});
  }

  void add_reused(const std::vector<UnitIndex>& units, const JobResult& result) {
    plan.reused[add_job(units).index] = result;
    plan.to_run.pop_back();
    verdicts.back() = result.verdict();
  }

  void execute(const StopRule& stop_rule = {}) {
    MutantTester tester(runner);
    const Executor executor = [&](const JobIndices& chosen, const ResultSink& sink) {
      run_jobs(tester, plan.jobs, chosen, sink, listener);
    };
    const RecordResult record = [&](const MutantJob& job, const JobResult& result) {
      ever_recorded.push_back(verdicts[job.index] = result.verdict());
      last = result;
    };
    execute_plan(plan, executor, tester.flakiness(), stop_rule, record, work, listener);
  }

  std::vector<cmutate::Test> tests = {{.name = "first"}, {.name = "second"}};
  Baseline baseline;
  FakeRunner runner{tests, baseline};
  SourceFile file{.text = "good"};
  RunPlan plan;
  Listener listener;
  WorkDone work;
  std::vector<Verdict> verdicts;
  std::vector<Verdict> ever_recorded;
  JobResult last;
};

RunStatus fails_if(bool condition) {
  return condition ? RunStatus::failed : RunStatus::passed;
}

TEST_F(ExecutePlan, TestsWhatIsNotReusedAndCountsTheRuns) {
  add_job({0});
  add_reused({0}, {.outcome = {Cause::tests_passed}});
  add_job({0, 1});
  add_job({});
  runner.on_run = [](UnitIndex, auto slot) { return fails_if(slot == 0U || slot == 1U); };
  execute();
  EXPECT_THAT(verdicts, ElementsAre(killed, survived, survived, no_coverage));
  EXPECT_EQ(work.test_runs, 4U) << "a first kill is run twice";
  EXPECT_THAT(listener.warnings, testing::IsEmpty());
}

TEST_F(ExecutePlan, GivesTheMutantsOfATestThatBreaksToTheOtherTests) {
  add_reused({0, 1}, {.outcome = {Cause::test_failed}, .killer = 0});
  add_reused({0}, {.outcome = {Cause::tests_passed}});
  add_job({0, 1});
  add_job({0, 1});
  runner.on_run = [](UnitIndex unit, auto slot) { return fails_if(unit == 0 || slot == 3U); };
  execute();
  EXPECT_THAT(verdicts, ElementsAre(survived, neutral, survived, killed));
  EXPECT_EQ(std::ranges::count(ever_recorded, killed), 1) << "no false kill may reach a checkpoint";
  EXPECT_THAT(listener.warnings, ElementsAre(HasSubstr("first turned out to be flaky")));
}

TEST_F(ExecutePlan, WithdrawsTheKillsOfABrokenTestWhenItStopsEarly) {
  add_reused({0}, {.outcome = {Cause::test_failed}, .killer = 0});
  add_job({0});
  add_job({1});
  add_job({1});
  runner.on_run = [](UnitIndex unit, auto) { return fails_if(unit == 0); };
  execute({.most_survivors = 1});
  EXPECT_THAT(verdicts, ElementsAre(pending, pending, survived, pending));
  EXPECT_THAT(listener.notes, Contains(HasSubstr("Stopped after 1 survivor, with 3 mutants pending")));
}

TEST_F(ExecutePlan, WithdrawsThemWhenTheTimeIsUp) {
  add_reused({0}, {.outcome = {Cause::test_failed}, .killer = 0});
  add_job({0});
  add_job({1});
  runner.on_run = [](UnitIndex unit, auto) { return fails_if(unit == 0); };
  execute({.time_budget = 0});
  EXPECT_THAT(verdicts, Each(pending));
  EXPECT_THAT(listener.notes, Contains(HasSubstr("the time budget is spent")));
}

TEST(Rounds, GrowUntilTheyWouldTakeHalfOfTheTimeLeft) {
  EXPECT_EQ(next_round_size(16, 1, std::nullopt), 64U);
  EXPECT_EQ(next_round_size(100, 10, 10), 50U);
  EXPECT_EQ(next_round_size(100, 10, -1), 4U);
}

TEST(Rounds, TakeTheJobsInOrderUntilTheSinkStopsThem) {
  JobIndices all(100);
  std::iota(all.rbegin(), all.rend(), 0);
  std::vector<std::pair<std::size_t, std::size_t>> firsts_and_sizes;
  const Executor executor = [&](const JobIndices& round, const ResultSink& sink) {
    firsts_and_sizes.emplace_back(round.front(), round.size());
    for (const std::size_t job : round) sink(job, {});
  };
  in_rounds(executor, {})(all, [](std::size_t job, const JobResult& /*result*/) { return job != 50; });
  EXPECT_THAT(firsts_and_sizes, testing::ElementsAre(std::pair(99, 16), std::pair(83, 64)));
}

TEST_F(ExecutePlan, ChecksItsKillsWhenItIsInterrupted) {
  add_reused({0}, {.outcome = {Cause::test_failed}, .killer = 0});
  add_job({0});
  add_job({1});
  add_job({1});
  runner.on_run = [](UnitIndex unit, auto slot) {
    if (slot == 3U) throw Interrupted(SIGINT);
    return fails_if(unit == 0 || slot == 2U);
  };
  EXPECT_THROW(execute(), Interrupted);
  EXPECT_THAT(verdicts, ElementsAre(pending, pending, killed, pending));
}

TEST_F(ExecutePlan, NeverTakesAFailureOfTheMachineForAVerdict) {
  add_job({0});
  add_job({0}).switched.reset();
  runner.on_run = [](UnitIndex, auto) { return RunStatus::broken; };
  runner.on_build = [](std::string_view) { return BuildFailure{Cause::build_step_failed}; };
  execute();
  EXPECT_THAT(ever_recorded, ElementsAre(runtime_error, runtime_error));
  EXPECT_EQ(last.outcome.reason(), "its build fails, and so does one without the edit");
  EXPECT_EQ(work.retried_mutants, 2U);
}

TEST_F(ExecutePlan, CountsAFailedBuildStepOnlyIfItPassesWithoutTheEdit) {
  add_job({0}).switched.reset();
  runner.on_build = [](std::string_view text) {
    return text == "good" ? std::nullopt : std::optional(BuildFailure{Cause::build_step_failed});
  };
  execute();
  EXPECT_EQ(last.outcome.cause, Cause::build_step_failed);
}

TEST_F(ExecutePlan, RecordsNoKillThatItCannotCheck) {
  add_job({0});
  runner.on_run = [](UnitIndex, auto slot) { return slot ? RunStatus::failed : RunStatus::broken; };
  EXPECT_THAT([&] { execute(); }, testing::ThrowsMessage<Error>(HasSubstr("to check that it still passes")));
  EXPECT_THAT(ever_recorded, testing::IsEmpty());
}

TEST(StopRule, StopsAtEnoughSurvivorsOrWhenTheTimeIsUp) {
  StopRule rule{2, 7200, std::chrono::steady_clock::now() - std::chrono::hours(1)};
  EXPECT_EQ(rule.reason_to_stop(1), "");
  rule.time_budget = 3600;
  EXPECT_THAT(rule.reason_to_stop(1), HasSubstr("time budget"));
  EXPECT_EQ(rule.reason_to_stop(2), "after 2 survivors");
}

} // namespace
} // namespace cmutate::test
