// What it takes for a test's result, a survivor or a kill to count.
#include "engine/execute/unconfirmed_survivors.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/execute/shell_project.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class Proof : public testing::Test {
protected:
  Proof() { project.checks_driver = true; }

  JobResult test_switch(std::uint32_t slot, const Words& ids) {
    return project.tester().by_switch(0, project.switched(slot, ids));
  }

  ShellProject project;
};

TEST_F(Proof, ATestThatEndsOrRunsOtherwiseUnderTheDriverIsLeftToIt) {
  project.hook = "export HOOKED=1";
  project.add("same", "./probe check 1");
  project.add("needs the hook", "test $HOOKED && ./probe check 2");
  project.add("does less", "test $HOOKED || ./probe check 3");
  project.add("fails only there", "test ! $HOOKED");
  project.measure();
  EXPECT_FALSE(project.suite("same").by_driver);
  for (const char* name : {"needs the hook", "does less", "fails only there"})
    EXPECT_TRUE(project.suite(name).by_driver) << name;
  EXPECT_THAT(project.unit("does less").reach.reached, testing::IsEmpty());
  EXPECT_EQ(project.unit("fails only there").health, Health::failing);
  EXPECT_EQ(test_switch(2, {"needs the hook"}).outcome.reason(), "needs the hook fails under CTest");
}

TEST_F(Proof, ADriverThatFailsByItselfStopsTheRun) {
  project.hook = "exit 3";
  project.add("test", ":");
  EXPECT_THAT([&] { project.measure(); }, testing::ThrowsMessage<Error>(HasSubstr("without blaming a test")));
}

TEST_F(Proof, ALaterTestThatReadsAnEarlierOnesFileCanKill) {
  project.add("writer", "./probe check 1 miss 2; echo $? >note");
  project.add("reader", "! read -r text <note || { test $text = 0 && ./probe check 3; }");
  project.measure();
  const JobResult killed = test_switch(1, {"writer"});
  EXPECT_EQ(project.runs(), "writer, driver, driver, driver") << "twice with the mutant, and once without";
  EXPECT_EQ(killed.outcome.reason(), "reader fails under CTest, when all tests run in order");
  EXPECT_THAT(killed.whole_runs, ElementsAre(0, 1));
  EXPECT_EQ(test_switch(2, {"writer"}).verdict(), Verdict::survived);
  EXPECT_THAT(project.unit("reader").reach.infected, ElementsAre(3)) << "it gets there only after the writer";
  EXPECT_EQ(test_switch(3, {"reader"}).verdict(), Verdict::killed);

  MutantJob filtered = project.switched(1, {"writer"});
  filtered.allowed_tests = {true, false};
  EXPECT_EQ(project.tester().by_switch(0, filtered).verdict(), Verdict::survived);
}

TEST_F(Proof, AFileThatOnlyTheMutantLeavesCountsToo) {
  project.add("writer", "./probe check 1 || : >litter");
  project.add("reader", "test ! -e litter");
  project.measure();
  EXPECT_EQ(test_switch(1, {"writer"}).killer, 1U);
  project.runs();
  EXPECT_EQ(test_switch(2, {"writer"}).verdict(), Verdict::survived);
  EXPECT_EQ(project.runs(), "writer");
}

TEST_F(Proof, TheWholeTestHasTheLastWordOnItsCases) {
  project.add_cases("suite", {"./probe check 1 || spoilt=1; ready=1", "test -z \"$spoilt\"",
                              "./probe check 2 || test \"$ready\""});
  project.measure();
  project.unit("suite").cost = {};
  MutantTester tester(project.runner());
  EXPECT_EQ(tester.by_switch(0, project.switched(1, {"suite::a"})).killer, project.index_of("suite"));
  EXPECT_EQ(tester.by_switch(0, project.switched(2, {"suite::c"})).verdict(), Verdict::survived);
  project.unit("suite").cost.wall_seconds = 1;
  EXPECT_EQ(tester.by_switch_deferring(0, project.switched(2, {"suite::c"}), {}).verdict(),
            Verdict::survived);
}

TEST_F(Proof, SurvivorsOfASlowTestAreConfirmedTogetherAndAFailingGroupIsSplit) {
  project.add_cases("suite",
                    {"./probe miss 1 miss 2 miss 3; ./probe check 4 || spoilt=1", "test -z \"$spoilt\""});
  project.measure();
  project.unit("suite").cost.wall_seconds = 100;
  std::vector<MutantJob> jobs;
  for (const std::uint32_t slot : {1U, 2U, 3U, 4U})
    jobs.emplace_back(project.switched(slot, {"suite::a"})).function = slot;
  const auto confirm = [&](std::size_t count) {
    UnconfirmedSurvivors survivors(project.tester(), jobs);
    for (std::size_t job = 0; job < count; ++job) {
      JobResult result = project.tester().by_switch_deferring(0, jobs[job], {});
      if (!result.unconfirmed.empty()) survivors.add(job, std::move(result));
    }
    project.runs();
    std::vector<Verdict> verdicts;
    for (const auto& [job, result] : survivors.confirm()) verdicts.push_back(result.verdict());
    return verdicts;
  };
  using enum Verdict;
  EXPECT_THAT(confirm(3), ElementsAre(survived, survived)) << "the first is confirmed by itself";
  EXPECT_EQ(project.runs(), "suite a b");
  EXPECT_THAT(confirm(4), ElementsAre(survived, survived, survived, killed));
}

TEST(DealIntoGroups, KeepsNeighboursAndTheMutantsOfOneFunctionApart) {
  std::vector<MutantJob> jobs;
  for (const std::uint32_t function : {0U, 0U, 0U, 1U, 2U, 3U}) jobs.push_back({.function = function});
  JobIndices all(jobs.size());
  std::iota(all.begin(), all.end(), 0);
  EXPECT_THAT(deal_into_groups(jobs, all, 16),
              ElementsAre(ElementsAre(0, 3), ElementsAre(1, 4), ElementsAre(2, 5)));
  EXPECT_THAT(deal_into_groups(jobs, {2, 3, 4, 5}, 2), ElementsAre(ElementsAre(2, 4), ElementsAre(3, 5)));
}

TEST_F(Proof, AnEditIsUncoveredIfTheTestsPassWithATrapInItsPlace) {
  project.add("test", "read -r text <built; test $text != reachedgood");
  project.measure();
  MutantJob job = project.edited("bad", {"test"});
  job.trap = Trap{0, "unreached"};
  EXPECT_EQ(project.tester().by_edit(0, job).verdict(), Verdict::no_coverage);
  job.trap = Trap{0, "reached"};
  EXPECT_EQ(project.tester().by_edit(0, job).verdict(), Verdict::survived);
}

TEST_F(Proof, ACrashIsAKillEvenIfItsHandlerNeverEnds) {
  write_file(project.tree() / "stall.c", R"(#include <signal.h>
#include <unistd.h>
static void stall(int signal) { for (;;) sleep(signal); }
int main(void) { signal(SIGSEGV, stall); return raise(SIGSEGV); })");
  must_run({"gcc", "stall.c", "-o", "stall"}, project.tree());
  project.add("test", "./probe check 1 || ./stall");
  project.measure();
  project.settings.limits.timeout = 0.3;
  project.settings.limits.max_flaky_retries = 0;
  const JobResult result = test_switch(1, {"test"});
  EXPECT_EQ(result.verdict(), Verdict::killed);
  EXPECT_THAT(result.outcome.reason(), EndsWith("in its handler of the crash"));
}

} // namespace
} // namespace cmutate::test
