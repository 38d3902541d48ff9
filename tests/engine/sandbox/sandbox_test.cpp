#include "engine/sandbox/sandbox.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sys/syscall.h>
#include <unistd.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::UnorderedElementsAre;

TEST(SandboxView, LaysOverlaysAndKeepsTheUsersFoldersReal) {
  const TemporaryFolder work;
  const Path& top = work.path();
  fs::create_directory(top / "data");
  const SandboxSpec spec{.tree = top / "tree",
                         .work_folder = top,
                         .mounts = {{top / "tree/home", "/home/ann/shop"}},
                         .writable = {top / "data", top / "missing", top}};
  EXPECT_THAT(view_of_sandbox(spec, Overlays::none, "/s/one").overlaid, IsEmpty());
  EXPECT_THAT(view_of_sandbox(spec, Overlays::tree, "/s/one").overlaid, ElementsAre(spec.tree));
  const View view = view_of_sandbox(spec, Overlays::tree_and_tmp, "/s/one");
  EXPECT_THAT(view.overlaid, ElementsAre("/tmp", spec.tree));
  EXPECT_EQ(view.layers, top / "layers/one");
  EXPECT_THAT(view.real, ElementsAre("/s/one", top / "data"));
  EXPECT_THAT(view.emptied, ElementsAre("/s/one/tmp", "/s/one/home"));
  EXPECT_THAT(view.writable,
              UnorderedElementsAre("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", spec.tree, "/s/one",
                                   "/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts",
                                   "/dev/random", "/dev/urandom", "/home/ann/shop", top / "data", top));
}

class OneSandbox : public testing::Test {
protected:
  TemporaryFolder work_;
  Path tree_ = work_.path() / "tree";
  Command probe_{.arguments = {put_probe_in(tree_), "check", "1"}};
  Sandbox sandbox_{{.tree = tree_, .work_folder = work_.path(), .probes = {3, 3}}, 4, Overlays::none};
};

TEST_F(OneSandbox, GivesACommandItsOwnFoldersAndTheRunsVariablesLast) {
  const Command show{.arguments = {"sh", "-c", "echo $CMUTATE_WORKER_SLOT $A $B $TMPDIR $HOME"},
                     .environment = {{"A", "test"}, {"B", "test"}}};
  const Path folder = sandbox_.temporary_folder();
  EXPECT_EQ(sandbox_.run(show, {.variables = {{"B", "run"}}}).output,
            "4 test run " + folder.native() + " " + (folder.parent_path() / "home").native() + "\n");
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

  sandbox_.board().switch_on({1}, {});
  EXPECT_EQ(sandbox_.run(probe_, {.server = server}).code, 1);
  sandbox_.run({{probe_.arguments[0], "if-forked", "2"}}, {.server = server});
  EXPECT_THAT(sandbox_.board().counter_uses(), Contains(CounterUse{2, 1}));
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
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(sandbox_.has(file));
}

TEST_F(OneSandbox, LetsFilesMoveBetweenFolders) {
  const ProcessResult result =
      sandbox_.run({{"sh", "-c", "mkdir a b && echo >a/file && ln a/file b"}, tree_}, {});
  EXPECT_TRUE(result.succeeded()) << result.output;
}

TEST_F(OneSandbox, LetsATestSignalOnlyWhatItOrItsFixturesStarted) {
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) < 6)
    GTEST_SKIP() << "this kernel confines no signals";
  const auto reaches = [&](const std::string& pid) {
    return sandbox_.run({{"sh", "-c", "kill -0 " + pid}}, {.keep_descendants = true}).succeeded();
  };
  EXPECT_FALSE(reaches(std::to_string(getpid())));
  const std::string daemon =
      sandbox_.run({{"sh", "-c", "sleep 99 >/dev/null 2>&1 & echo $!"}}, {.keep_descendants = true}).output;
  EXPECT_TRUE(reaches(daemon));
  EXPECT_FALSE(reaches(std::to_string(getpid())));
  EXPECT_FALSE(reaches("$PPID"));
}

TEST_F(OneSandbox, AForkGetsTheRunsVariablesAndTheNextForkDoesNot) {
  const int server = sandbox_.server_for(probe_, {});
  const Command command{{probe_.arguments[0], "expect", "7"}};
  EXPECT_EQ(sandbox_.run(command, {.server = server, .variables = {{"NUMBER", "7"}}}).code, 0);
  EXPECT_EQ(sandbox_.run(command, {.server = server}).code, 1);
}

TEST_F(OneSandbox, AProgramWithoutItsEnvironmentStillFindsTheBoard) {
  sandbox_.board().switch_on({1}, {});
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
