#include "engine/execute/test_runner.hpp"
#include "engine/support/parallel.hpp"
#include "tests/engine/execute/stage.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TestRunResult run_whole(Stage& stage, const std::string& name, unsigned slot = 0) {
  return TestRunner(stage.pool(), stage, stage.baseline).run(slot, {.units = {stage.index_of(name)}});
}

TEST(TestRun, HasItsFixturesAndPredecessorsAroundItEachOnce) {
  Stage stage;
  for (const char* name : {"start", "prepare"}) stage.add(name, "echo set").targets = {name};
  cmutate::Test& earlier = stage.add("earlier", "exit 1");
  cmutate::Test& test = stage.add("test", "echo run");
  for (const char* name : {"tidy", "stop"}) stage.add(name, ":").targets = {name};
  earlier.set_up = {0};
  earlier.clean_up = {5};
  earlier.targets = test.targets = {"program"};
  test.set_up = {0, 1};
  test.clean_up = {4};
  test.follows = {2};
  stage.add("script", ":").set_up = {0};
  stage.measure();

  const TestRunResult result = run_whole(stage, "test");
  EXPECT_EQ(stage.runs(), "start, earlier, prepare, test, tidy, stop");
  EXPECT_EQ(result.status, RunStatus::passed);
  EXPECT_EQ(result.output, "set\nset\nrun\n");
  const TestRunner runner(stage.pool(), stage, stage.baseline);
  EXPECT_THAT(runner.targets_for(3), ElementsAre("start", "program", "prepare", "program", "tidy", "stop"));
  EXPECT_THAT(runner.targets_for(6), IsEmpty());
}

TEST(TestRun, OnlyCleansUpAfterAFixtureHasFailed) {
  Stage stage;
  stage.add("start", "exit 77").judged_by_output = true;
  cmutate::Test& test = stage.add("test", ":");
  stage.add("stop", ":");
  test.set_up = {0};
  test.clean_up = {2};
  stage.measure();
  EXPECT_EQ(run_whole(stage, "test").status, RunStatus::passed);

  stage.runs();
  stage.rig("start", "x");
  const TestRunResult result = run_whole(stage, "test");
  EXPECT_EQ(stage.runs(), "start");
  EXPECT_EQ(result.status, RunStatus::failed);
  EXPECT_EQ(result.summary, "needs start, which exited with code 77, with output that fails it");
}

TEST(TestRun, LeavesWhatAFixtureStartedRunningUntilItsEnd) {
  Stage stage;
  stage.add("start", "sleep 60 >/dev/null 2>&1 & echo $! >daemon");
  stage.add("test", "read -r daemon <daemon && kill -0 $daemon").set_up = {0};
  stage.measure();
  EXPECT_EQ(stage.unit("test").health, Health::good);
}

TEST(TestRun, FailsWhereTheProjectIsAtFaultAndIsBrokenWhereTheMachineIs) {
  Stage stage;
  stage.add("lacks a file", ":");
  stage.required["lacks a file"] = {stage.tree() / "built", stage.tree() / "missing"};
  stage.add("no program", "").command.arguments = {stage.tree() / "missing"};
  stage.add("no permission", "").command.arguments = {stage.tree() / "built"};
  stage.add("no folder", "").command.arguments = {stage.tree() / "built/program"};
  stage.add("too long", std::string(200'000, ' '));
  stage.measure();
  for (const char* name : {"lacks a file", "no program", "no permission", "no folder"})
    EXPECT_EQ(run_whole(stage, name).status, RunStatus::failed) << name;
  EXPECT_EQ(run_whole(stage, "too long").status, RunStatus::broken);
}

TEST(TestRun, NeverOverlapsWithOneThatSharesALockOrMustBeAlone) {
  Stage stage(2);
  // Only one process at a time can make the folder.
  const std::string script = "mkdir ../common/in && sleep 0.01 && rmdir ../common/in";
  stage.add("locked", script).locks = {"port"};
  stage.add("serial", script).serial = true;
  stage.add("wide", script).processors = 2;
  cmutate::Test& sharing = stage.add("sharing", script);
  sharing.serial = true;
  stage.measure();
  sharing.serial = false;
  stage.suite("sharing").needs_common_lock = true;
  for (const std::string& name : stage.ids())
    parallel_for(
        4, 2, [&](std::size_t, unsigned slot) { EXPECT_TRUE(run_whole(stage, name, slot).fine()) << name; });
}

} // namespace
} // namespace cmutate::test
