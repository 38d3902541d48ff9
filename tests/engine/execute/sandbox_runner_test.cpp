#include "engine/support/parallel.hpp"
#include "tests/engine/execute/shell_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TestRunResult run_whole(ShellProject& project, const std::string& name, unsigned slot = 0) {
  return project.runner().run(slot, {.units = {project.index_of(name)}});
}

TEST(TestRun, HasItsFixturesAndPredecessorsAroundItEachOnce) {
  ShellProject project;
  for (const char* name : {"start", "prepare"}) project.add(name, "echo set").targets = {name};
  cmutate::Test& earlier = project.add("earlier", "exit 1");
  cmutate::Test& test = project.add("test", "echo run");
  for (const char* name : {"tidy", "stop"}) project.add(name, ":").targets = {name};
  earlier.set_up = {0};
  earlier.clean_up = {5};
  earlier.targets = test.targets = {"program"};
  test.set_up = {0, 1};
  test.clean_up = {4};
  test.follows = {2};
  project.add("script", ":").set_up = {0};
  project.measure();

  const TestRunResult result = run_whole(project, "test");
  EXPECT_EQ(project.runs(), "start, earlier, prepare, test, tidy, stop");
  EXPECT_EQ(result.status, RunStatus::passed);
  EXPECT_EQ(result.output, "set\nset\nrun\n");
  EXPECT_THAT(targets_for(project.tests(), project.baseline, 3),
              ElementsAre("start", "program", "prepare", "program", "tidy", "stop"));
  EXPECT_THAT(targets_for(project.tests(), project.baseline, 6), IsEmpty());
}

TEST(TestRun, OnlyCleansUpAfterAFixtureHasFailed) {
  ShellProject project;
  project.add("start", "exit 77").is_decided_by_output = true;
  cmutate::Test& test = project.add("test", ":");
  project.add("stop", ":");
  test.set_up = {0};
  test.clean_up = {2};
  project.measure();
  EXPECT_EQ(run_whole(project, "test").status, RunStatus::passed);

  project.runs();
  project.force_outcomes("start", "x");
  const TestRunResult result = run_whole(project, "test");
  EXPECT_EQ(project.runs(), "start");
  EXPECT_EQ(result.status, RunStatus::failed);
  EXPECT_EQ(result.summary, "needs start, which exited with code 77, with output that fails it");
}

TEST(TestRun, LeavesWhatAFixtureStartedRunningUntilItsEnd) {
  ShellProject project;
  project.add("start", "sleep 60 >/dev/null 2>&1 & echo $! >daemon");
  project.add("test", "read -r daemon <daemon && kill -0 $daemon").set_up = {0};
  project.measure();
  EXPECT_EQ(project.unit("test").health, Health::good);
}

TEST(TestRun, FailsWhereTheProjectIsAtFaultAndIsBrokenWhereTheMachineIs) {
  ShellProject project;
  project.add("lacks a file", ":");
  project.required["lacks a file"] = {project.tree() / "built", project.tree() / "missing"};
  project.add("no program", "").command.arguments = {project.tree() / "missing"};
  project.add("no permission", "").command.arguments = {project.tree() / "built"};
  project.add("no folder", "").command.arguments = {project.tree() / "built/program"};
  project.add("too long", std::string(200'000, ' '));
  project.measure();
  for (const char* name : {"lacks a file", "no program", "no permission", "no folder"})
    EXPECT_EQ(run_whole(project, name).status, RunStatus::failed) << name;
  EXPECT_EQ(run_whole(project, "too long").status, RunStatus::broken);
}

TEST(TestRun, NeverOverlapsWithOneThatSharesALockOrMustBeAlone) {
  ShellProject project(2);
  project.has_common_folder = true;
  // Only one process at a time can make the folder.
  const std::string script = "mkdir ../common/in && sleep 0.01 && rmdir ../common/in";
  project.add("locked", script).locks = {"port"};
  project.add("serial", script).serial = true;
  project.add("wide", script).processors = 2;
  cmutate::Test& sharing = project.add("sharing", script);
  sharing.serial = true;
  project.measure();
  sharing.serial = false;
  project.suite("sharing").needs_common_lock = true;
  for (const std::string& name : project.ids())
    parallel_for(
        4, 2, [&](std::size_t, unsigned slot) { EXPECT_TRUE(run_whole(project, name, slot).ok()) << name; });
}

} // namespace
} // namespace cmutate::test
