#include "engine/execute/canary.hpp"
#include "engine/execute/scheduler.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/shell_project.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::SizeIs;
using testing::StartsWith;
using testing::ThrowsMessage;

JobIndices all_of(const std::vector<MutantJob>& jobs) {
  JobIndices all(jobs.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// The last verdict on each job. The run is stopped once `most` jobs have a result.
std::map<std::size_t, Verdict> run_all(ShellProject& project, const std::vector<MutantJob>& jobs,
                                       std::size_t most = 99) {
  std::map<std::size_t, Verdict> verdicts;
  const ResultSink sink = [&](std::size_t job, const JobResult& result) {
    verdicts[job] = result.verdict();
    return verdicts.size() < most;
  };
  MutantTester tester(project.runner());
  run_jobs(tester, jobs, all_of(jobs), sink, project.listener);
  return verdicts;
}

TEST(Scheduler, LeavesToRealEditsWhatASwitchCannotSettle) {
  ShellProject project;
  project.add("test", "./probe check 1 misfit 3 && read -r text <built && test $text = good");
  project.measure();
  std::vector<MutantJob> jobs = {project.switched(1, {"test"}), project.switched(2, {"test"}),
                                 project.switched(3, {"test"}), project.switched(4, {"test"}),
                                 project.edited("good", {"test"})};
  for (MutantJob& job : std::span(jobs).first(3)) job.if_not_killed = job.choice;
  EXPECT_EQ(run_all(project, jobs).at(1), Verdict::killed);
  EXPECT_THAT(project.listener.activities, ElementsAre("Running mutants 4", "Building and running edits 2"));
  EXPECT_THAT(project.listener.steps,
              ElementsAre("killed", "step", "compile-error", "survived", "killed", "survived"));
}

TEST(Scheduler, StopsWhenTheSinkSaysSo) {
  ShellProject project;
  project.add("test", "./probe check 1");
  project.measure();
  const std::vector<MutantJob> jobs = {project.switched(1, {"test"}), project.switched(2, {"test"}),
                                       project.edited("bad", {"test"})};
  EXPECT_THAT(run_all(project, jobs, 1), ElementsAre(Pair(0, Verdict::killed)));
  EXPECT_EQ(project.runs(), "test, test, test") << "twice with the mutant, and then the check";
}

TEST(Scheduler, TriesTheKillersOfANeighbourFirstButNotThoseOfAnotherFunction) {
  ShellProject project;
  project.add("first", "./probe check 4");
  project.add("second", "./probe check 1 check 2 check 3 check 4");
  project.measure();
  project.unit("second").cost = project.unit("first").cost = {};
  project.settings.limits.max_flaky_retries = 0;
  std::vector<MutantJob> jobs;
  for (const std::uint32_t slot : {1U, 2U, 4U, 3U})
    jobs.push_back(project.switched(slot, {"first", "second"}));
  jobs[2].last_killer = 0;
  jobs[3].function = 1;
  run_all(project, jobs);
  // At the end each killer that has not passed since runs once more, with no mutant on.
  EXPECT_EQ(project.runs(), "first, second, second, first, first, second, second");
}

TEST(Scheduler, APassAfterAKillSparesTheCheck) {
  ShellProject project;
  project.add("test", "./probe check 1 miss 2");
  project.measure();
  project.settings.limits.max_flaky_retries = 0;
  const std::vector<MutantJob> jobs = {project.switched(1, {"test"}), project.switched(2, {"test"})};
  EXPECT_THAT(run_all(project, jobs), ElementsAre(Pair(0, Verdict::killed), Pair(1, Verdict::survived)));
  EXPECT_EQ(project.runs(), "test, test");
}

auto canary_failure(const std::string& words) {
  return ThrowsMessage<Error>(AllOf(StartsWith("the canary failed"), HasSubstr(words)));
}

TEST(Canary, SendsAHarmlessAndAFatalChangeThroughEachLaneInUse) {
  ShellProject project;
  project.add("test", "./probe miss 1");
  project.add("broken", "false");
  project.measure();
  const auto check = [&](const std::vector<MutantJob>& jobs) {
    check_canaries(project.tester(), jobs, all_of(jobs));
    return project.runs();
  };
  EXPECT_EQ(check({project.switched(1, {"broken"})}), "");
  EXPECT_EQ(check({project.switched(2, {"test"})}), "test");
  EXPECT_EQ(check({project.switched(1, {"test"}), project.edited("bad", {"test"})}),
            "test, test, test, build all");
  EXPECT_EQ(check({project.edited("bad", {"test"})}), "build all, build all, test");
}

TEST(Canary, StopsARunWhoseTestsCannotFailOrCannotPass) {
  ShellProject project;
  project.add("deaf", "./probe miss 1; true");
  project.measure();
  const std::vector<MutantJob> jobs(25, project.switched(1, {"deaf"}));
  const auto check = [&] { check_canaries(project.tester(), jobs, all_of(jobs)); };
  EXPECT_THAT(check, canary_failure("a crash in code that the tests run came out as `survived`\n"));
  EXPECT_THAT(split(project.runs(), ','), SizeIs(10));
  project.force_outcomes("deaf", "xx");
  EXPECT_THAT(check, canary_failure("a change that does nothing came out as `killed`, because deaf exited"));
}

TEST(Canary, StopsARunWhoseBuildMissesAnEdit) {
  ShellProject project;
  project.add("test", ":");
  write_file(project.tree() / "unbuilt.c", "");
  project.measure();
  const SourceFile unbuilt{project.tree() / "unbuilt.c"};
  MutantJob job = project.edited("bad", {"test"});
  job.file = &unbuilt;
  EXPECT_THAT([&] { check_canaries(project.tester(), {&job, 1}, {0}); },
              canary_failure("unbuilt.c came out as `survived`"));
}

} // namespace
} // namespace cmutate::test
