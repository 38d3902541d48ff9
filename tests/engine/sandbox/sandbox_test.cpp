#include "engine/sandbox/sandbox.hpp"
#include "engine/support/environment.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::SizeIs;

TEST(SandboxView, LaysOverlaysAndKeepsTheUsersFoldersReal) {
  const TemporaryFolder work;
  const Path& top = work.path();
  fs::create_directory(top / "data");
  SandboxSpec spec{.tree = top / "tree", .work_folder = top, .writable = {top / "data", top / "missing"}};
  EXPECT_THAT(view_of_sandbox(spec, Overlays::none, "/s/one").overlaid, IsEmpty());
  EXPECT_THAT(view_of_sandbox(spec, Overlays::none, "/s/one").overlaid_if_possible, IsEmpty());
  const View view = view_of_sandbox(spec, Overlays::yes, "/s/one");
  EXPECT_THAT(view.overlaid, ElementsAre(spec.tree));
  EXPECT_THAT(view.overlaid_if_possible, IsSupersetOf({"/tmp", "/var/tmp", "/dev/shm"}));
  EXPECT_EQ(view.layers, top / "layers/one");
  EXPECT_THAT(view.real, ElementsAre(top / "data", "/s/one"));
  EXPECT_THAT(view.own, ElementsAre(spec.tree, "/s/one"));

  spec.writable = {"/var"};
  EXPECT_THAT(view_of_sandbox(spec, Overlays::yes, "/s/one").overlaid_if_possible, Not(Contains("/var/tmp")));
}

class OneSandbox : public testing::Test {
protected:
  TemporaryFolder work_;
  Path tree_ = work_.path() / "tree";
  Command probe_{.arguments = {put_probe_in(tree_), "check", "1"}};
  Sandbox sandbox_{{.tree = tree_, .work_folder = work_.path(), .probes = {3, 3}}, 4, Overlays::none};
};

TEST_F(OneSandbox, GivesACommandTheUsersFoldersAndTheRunsVariablesLast) {
  const Command show{.arguments = {"sh", "-c", "echo $CMUTATE_WORKER_SLOT $A $B $TMPDIR,$HOME"},
                     .environment = {{"A", "test"}, {"B", "test"}}};
  EXPECT_EQ(sandbox_.run(show, {.variables = {{"B", "run"}}}).output,
            "4 test run " + environment_variable("TMPDIR") + "," + environment_variable("HOME") + "\n");
}

TEST_F(OneSandbox, KeepsOneServerForEachProgramFolderAndEnvironment) {
  const int server = sandbox_.server_for(probe_, {});
  ASSERT_NE(server, 0);
  EXPECT_EQ(sandbox_.server_for({.arguments = {probe_.arguments[0]}}, {}), server);
  const std::vector<Command> others = {{{"other"}},
                                       probe_,
                                       {probe_.arguments, tree_},
                                       {probe_.arguments, {}, {{"A", ""}}},
                                       {probe_.arguments, {}, {{"A", "1"}}},
                                       {probe_.arguments, {}, {{"A", std::nullopt}}}};
  std::set<std::string> keys;
  for (const Command& command : others) keys.insert(Sandbox::server_key(command));
  EXPECT_THAT(keys, SizeIs(others.size()));

  sandbox_.probe_memory().switch_on({1}, {});
  EXPECT_EQ(sandbox_.run(probe_, {.server = server}).code, 1);
  sandbox_.run({{probe_.arguments[0], "if-forked", "2"}}, {.server = server});
  EXPECT_THAT(sandbox_.probe_memory().counter_uses(), Contains(CounterUse{2, 1}));
  EXPECT_EQ(sandbox_.server_for(probe_, {}), server);
}

TEST_F(OneSandbox, StartsAServerAnewAfterItHasStopped) {
  const int first = sandbox_.server_for(probe_, {});
  sandbox_.stop_server_for(probe_);
  const int second = sandbox_.server_for(probe_, {});
  EXPECT_NE(second, first);
  EXPECT_EQ(sandbox_.run(probe_, {.server = first}).ending, Ending::not_started);
  EXPECT_NE(sandbox_.server_for(probe_, {}), second);
}

TEST_F(OneSandbox, StopsTheIdlestServerToMakeRoomForTheSixtyFifth) {
  const auto server_number = [&](int number) {
    return sandbox_.server_for({probe_.arguments, {}, {{"NUMBER", std::to_string(number)}}}, {});
  };
  const int busy = server_number(0);
  const int idle = server_number(1);
  for (int number = 2; number < 64; ++number) server_number(number);
  EXPECT_EQ(server_number(0), busy);
  server_number(64);
  EXPECT_EQ(server_number(0), busy);
  EXPECT_EQ(sandbox_.run(probe_, {.server = idle}).ending, Ending::not_started);
  EXPECT_NE(server_number(1), idle);
}

TEST_F(OneSandbox, WritesEvenAFileThatIsReadOnlyAndMakesItLookNew) {
  const Path file = tree_ / "code.c";
  write_file(file, "old");
  fs::permissions(file, fs::perms::owner_read);
  const auto before = fs::file_time_type::clock::now();
  sandbox_.write(file, "new");
  EXPECT_EQ(read_file(file), "new");
  EXPECT_GE(fs::last_write_time(file), before);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read);
  EXPECT_TRUE(sandbox_.has(file));
}

TEST_F(OneSandbox, LetsFilesMoveBetweenFolders) {
  const ProcessResult result =
      sandbox_.run({{"sh", "-c", "mkdir a b && echo >a/file && ln a/file b"}, tree_}, {});
  EXPECT_TRUE(result.succeeded()) << result.output;
}

TEST_F(OneSandbox, AForkGetsTheRunsVariablesAndTheNextForkDoesNot) {
  const int server = sandbox_.server_for(probe_, {});
  const Command command{{probe_.arguments[0], "expect", "7"}};
  EXPECT_EQ(sandbox_.run(command, {.server = server, .variables = {{"NUMBER", "7"}}}).code, 0);
  EXPECT_EQ(sandbox_.run(command, {.server = server}).code, 1);
}

TEST_F(OneSandbox, AProgramWithoutItsEnvironmentStillFindsTheBoard) {
  sandbox_.probe_memory().switch_on({1}, {});
  EXPECT_EQ(sandbox_.run({{"env", "-i", probe_.arguments[0], "check", "1"}}, {}).code, 1);
}

TEST_F(OneSandbox, AnInteractiveRunIsConfinedAndHasTheCallersOutput) {
  const std::string script =
      R"(grep -q 'NoNewPrivs:.1' /proc/self/status && test "`readlink /proc/$$/fd/1`" = "$OUT")";
  EXPECT_TRUE(
      sandbox_.run_interactively({{"sh", "-c", script}}, {{"OUT", fs::read_symlink("/proc/self/fd/1")}})
          .succeeded());
}

} // namespace
} // namespace cmutate::test
