#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/gates.hpp"
#include "tests/end-to-end/support/running_cmutate.hpp"
#include "tests/support/processes.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

TEST(Stopping, FailFastStopsAfterSoManySurvivorsAndTheNextRunGoesOn) {
  const Gates project;
  project.write("src/size.c",
                "int is_large(int size) { return size > 9 && size > 8 && size > 7 && size > 6; }\n");
  project.configure();
  const Results first = mutate(project, {"--fail-fast", "-j1"});
  EXPECT_EQ(count_of(first, Verdict::survived), 1U);
  EXPECT_GT(count_of(first, Verdict::pending), 0U);

  const Results second = mutate(project, {"--fail-fast=2", "-j1"});
  EXPECT_EQ(count_of(second, Verdict::survived), 3U);
  EXPECT_EQ(count_reused(second), count_of(first, Verdict::killed) + 1);
}

TEST(Stopping, RunsOnATimeBudgetGetPastATimeout) {
  const Gates project;
  project.write("src/age.c", "int is_adult(int age) { while (age == 99) {} return age >= 18; }\n");
  project.configure();
  Results results;
  std::size_t pending = SIZE_MAX;
  for (int run = 0; run < 4; ++run) {
    results = mutate(project, {"--time-budget", "0.001", "-j1"});
    const std::size_t open = count_of(results, Verdict::pending) + count_of(results, Verdict::timeout);
    EXPECT_GT(open, 0U);
    EXPECT_LE(open, std::exchange(pending, open));
  }
  EXPECT_GT(count_reused(results), 0U);
}

TEST(Stopping, EarlierKillsThatArePendingCountOnceOneHasRecurred) {
  const Gates project;
  project.configure();
  mutate(project, {"is_adult", "--no-explain"});
  // Another limit makes every verdict stale.
  const ProcessResult cut = call_cmutate(
      project, {"run", "is_adult", "--timeout=77", "--time-budget", "0.001", "-j1", "--no-explain"});
  EXPECT_THAT(cut.output, HasSubstr("at which such kills recurred: 1 of 1"));
}

/// A run that has tested all mutants but the last, and waits in that.
class BlockedRun : public testing::Test {
protected:
  void SetUp() override {
    project.configure();
    mutants = all_mutants(mutate(project));
    remove_tree(reports_of(project));
    std::erase_if(mutants, [](const MutantResult& mutant) { return mutant.status.tests_completed == 0; });
  }

  void start() {
    run.emplace(project, Words{"run", "-j1", "--timeout=600"}, project.blocked_on(mutants.back().id));
    ASSERT_TRUE(eventually([&] { return fs::exists(project.blocked_file()); })) << run->output();
  }

  void expect_to_resume() const {
    EXPECT_EQ(count_of(load_results(project.report()), Verdict::pending), 1U);
    EXPECT_TRUE(fs::exists(reports_of(project) / "mutation-report.html"));
    const Results resumed = mutate(project, {"--timeout=600"});
    EXPECT_EQ(count_reused(resumed) + 1, all_mutants(resumed).size());
  }

  Gates project;
  std::vector<MutantResult> mutants;
  std::optional<RunningCMutate> run;
};

TEST_F(BlockedRun, LeavesACheckpointOnCtrlC) {
  start();
  EXPECT_EQ(run->stop(SIGINT), 128 + SIGINT);
  expect_to_resume();
}

TEST_F(BlockedRun, ResumesFromItsLastCheckpointWhenKilled) {
  project.write(".cmutate.yml", project.read(".cmutate.yml") + "reports:\n  checkpoint_every: 1\n");
  start();
  run->stop(SIGKILL);
  EXPECT_GT(count_of(load_results(project.report()), Verdict::killed), 0U);
  Words tested;
  for (const MutantResult& mutant : all_mutants(mutate(project, {"--timeout=600"})))
    if (mutant.status.tests_completed > 0 && !mutant.status.from_cache) tested.push_back(mutant.id);
  EXPECT_EQ(tested, Words{mutants.back().id});
}

TEST_F(BlockedRun, KeepsOtherWritersOutUnlessTheyWait) {
  start();
  const Path elsewhere = project.root() / "other reports";
  for (const Words& words :
       {Words{"run"}, {"run", "--reports-dir", elsewhere}, {"clean"}, {"report"}, {"history", "gc"}}) {
    const ProcessResult refused = call_cmutate(project, words);
    EXPECT_EQ(refused.code, 2) << words.back();
    EXPECT_THAT(refused.errors, HasSubstr("pid " + std::to_string(run->pid()) + ", started"));
  }
  EXPECT_EQ(call_cmutate(project, {"history", "list"}).code, 0);

  RunningCMutate waiting(project, {"run", "--wait", "--min-score=0"});
  ASSERT_TRUE(eventually([&] { return waiting.output().find("waiting") != std::string::npos; }));
  run->stop(SIGKILL);
  EXPECT_EQ(waiting.wait(), 0) << waiting.output();
}

} // namespace
} // namespace cmutate::test
