#include "engine/os/linux/host.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/support/processes.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace cmutate {
namespace {

using test::is_alive;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

Launch shell(const std::string& script, Limits limits = {}) {
  return {.arguments = {"sh", "-c", script}, .environment = child_environment({}), .limits = limits};
}

TEST(Tool, GivesOutputAndExitCode) {
  const ProcessResult result = run_tool({.arguments = {"sh", "-c", "echo $A $PWD; echo oops >&2; exit 3"},
                                         .directory = "/",
                                         .environment = {{"A", "b c"}}},
                                        {.errors_apart = true});
  EXPECT_EQ(result.output, "b c /\n");
  EXPECT_EQ(result.errors, "oops\n");
  EXPECT_EQ(describe_ending(result), "exited with code 3");
}

TEST(Tool, MixesErrorsIntoTheOutputUnlessAsked) {
  const ProcessResult result = run_tool({.arguments = {"sh", "-c", "echo out; echo oops >&2"}});
  EXPECT_EQ(result.output, "out\noops\n");
  EXPECT_EQ(result.errors, "");
}

TEST(Tool, AMissingProgramOrFolderNeverStarts) {
  EXPECT_EQ(run_tool({.arguments = {"no-such-program"}}).ending, Ending::not_started);
  EXPECT_EQ(run_tool({.arguments = {"true"}, .directory = "/no/such/folder"}).ending, Ending::not_started);
}

TEST(Supervisor, TellsASignalFromAnExit) {
  EXPECT_EQ(describe_ending(Supervisor().run(shell("kill -SEGV $$"))), "was ended by SIGSEGV");
}

TEST(Supervisor, AsksWithTermBeforeItKills) {
  const ProcessResult result = Supervisor().run(
      shell("trap 'echo asked' TERM; while :; do sleep 9 & wait; done", {.wall_seconds = 0.2}));
  EXPECT_EQ(result.ending, Ending::over_wall_time);
  EXPECT_THAT(result.output, HasSubstr("asked"));
}

TEST(Supervisor, EndsAHangWhereTheKernelListsNoChildren) {
  if (!has_mount_namespaces()) GTEST_SKIP() << "this machine allows no mount namespaces";
  // In the supervisor's own mount namespace, this hides its /proc/PID/task/TID/children.
  const TemporaryFolder empty;
  Supervisor supervisor({.mounts = {{empty.path(), "/proc/thread-self"}}});
  ASSERT_TRUE(supervisor.run(shell("test ! -e /proc/$PPID/task/$PPID/children")).succeeded());

  const ProcessResult result =
      supervisor.run(shell("trap '' TERM; setsid sleep 99 & echo $!; wait", {.wall_seconds = 0.2}));
  EXPECT_EQ(result.ending, Ending::over_wall_time);
  EXPECT_EQ(result.code, SIGKILL);
  EXPECT_FALSE(is_alive(std::stoi(result.output)));
}

TEST(Supervisor, CountsTheCpuTimeOfGrandchildren) {
  EXPECT_EQ(Supervisor().run(shell("sh -c 'while :; do :; done'; true", {.cpu_seconds = 0.05})).ending,
            Ending::over_cpu_time);
}

TEST(Supervisor, StopsAChildAtItsMemoryLimit) {
  EXPECT_EQ(Supervisor().run(shell("tail /dev/zero", {.memory_bytes = 20 << 20})).ending,
            Ending::over_memory);
}

TEST(Supervisor, CapsFiles) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "flood";
  EXPECT_FALSE(Supervisor().run(shell("yes >" + file.native(), {.file_bytes = 4096})).succeeded());
  EXPECT_EQ(fs::file_size(file), 4096);
}

TEST(Supervisor, KeepsBothEndsOfAFlood) {
  const ProcessResult result = Supervisor().run(shell("seq 300000", {.output_bytes = 1000}));
  EXPECT_TRUE(result.truncated);
  EXPECT_LT(result.output.size(), 1100);
  EXPECT_THAT(result.output,
              AllOf(StartsWith("1\n2\n"), EndsWith("299999\n300000\n"), HasSubstr("left out")));
}

TEST(Supervisor, EndsADetachedGrandchild) {
  Supervisor supervisor;
  const ProcessResult result = supervisor.run(shell("setsid sleep 99 >/dev/null 2>&1 & echo $!"));
  EXPECT_TRUE(result.succeeded());
  EXPECT_FALSE(is_alive(std::stoi(result.output)));
}

TEST(Supervisor, WaitsForAChildThatHoldsTheOutput) {
  EXPECT_EQ(Supervisor().run(shell("(sleep 0.1; echo late) &")).output, "late\n");
}

TEST(Supervisor, KeepsWhatASetUpStartedUntilAReset) {
  Supervisor supervisor;
  Launch set_up = shell("sleep 99 >/dev/null 2>&1 & echo $!");
  set_up.keep_descendants = true;
  const pid_t daemon = std::stoi(supervisor.run(set_up).output);
  EXPECT_TRUE(is_alive(daemon));
  supervisor.reset();
  EXPECT_FALSE(is_alive(daemon));
}

TEST(Supervisor, LeavesNothingWhenItIsKilled) {
  const TemporaryFolder folder;
  const Path note = folder.path() / "pid";
  EXPECT_THROW(
      Supervisor().run(shell("setsid sleep 99 & echo $! >" + note.native() + "; kill -9 $PPID; wait")),
      SupervisorLost);
  EXPECT_FALSE(is_alive(std::stoi(read_file(note))));
}

TEST(Tool, ThatFailsIsQuotedByItsErrorsOrElseItsOutput) {
  const auto quoting = [](const char* script, const char* message) {
    EXPECT_THAT(([&] { tool_output({{"sh", "-c", script}}); }),
                testing::ThrowsMessage<Error>(EndsWith(message)));
  };
  EXPECT_EQ(tool_output({{"sh", "-c", "echo out; echo noise >&2"}}), "out\n");
  quoting("echo out; echo err >&2; exit 1", "exited with code 1:\nerr");
  quoting("echo out; exit 1", "exited with code 1:\nout");
  quoting("exit 2", "`sh -c 'exit 2'` exited with code 2");
}

TEST(Tool, EachEndingHasItsWords) {
  const auto words = [](Ending ending, int code = 0) {
    return describe_ending(
        {.ending = ending, .code = code, .wall_seconds = 2, .cpu_seconds = 1, .peak_memory = 3U << 20U});
  };
  EXPECT_EQ(words(Ending::signalled, 40), "was ended by signal 40");
  EXPECT_EQ(words(Ending::not_started, ENOENT), "could not be started (No such file or directory)");
  EXPECT_EQ(words(Ending::over_wall_time), "was stopped after 2.0 s");
  EXPECT_EQ(words(Ending::over_cpu_time), "was stopped after 1.0 s of CPU time");
  EXPECT_EQ(words(Ending::over_memory), "was stopped at 3 MiB of memory");
}

TEST(Tool, IsFoundOnlyIfItIsOnThePath) {
  EXPECT_EQ(find_program("sh").value_or("").filename(), "sh");
  EXPECT_EQ(find_program("no-such-program"), std::nullopt);
}

} // namespace
} // namespace cmutate
