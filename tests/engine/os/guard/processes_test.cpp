#include "tests/engine/os/guard/guarded.hpp"
#include "tests/support/scratch.hpp"

#include <csignal>
#include <linux/capability.h>
#include <sys/wait.h>

namespace cmutate::test {
namespace {

using GuardedProcesses = Guarded;
INSTANTIATE_TEST_SUITE_P(Namespaces, GuardedProcesses, testing::Bool());

/// A child of the test, in a group of its own, that stands for another program.
class Bystander {
public:
  Bystander() : pid_(checked(fork(), "fork")) {
    if (pid_ == 0) _exit(pause());
    setpgid(pid_, pid_);
  }
  ~Bystander() {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  Bystander(const Bystander&) = delete;
  Bystander& operator=(const Bystander&) = delete;

  std::string pid() const { return std::to_string(pid_); }
  bool is_alive() const { return waitpid(pid_, nullptr, WNOHANG) == 0; }

private:
  pid_t pid_;
};

TEST_P(GuardedProcesses, ARunCannotSignalAProcessOutsideButSeesThatItIsThere) {
  const Bystander other;
  for (const std::string& target : {other.pid(), "-" + other.pid(), std::string("$PPID")})
    EXPECT_EQ(denial_in(run("kill -s KILL -- " + target)), "signal a process outside its run") << target;
  EXPECT_THAT(denial_in(run("prlimit --nofile=1 --pid " + other.pid())), testing::StartsWith("limit"));
  EXPECT_TRUE(run("kill -0 " + other.pid()).succeeded());
  EXPECT_TRUE(other.is_alive());
}

TEST_P(GuardedProcesses, ARunMaySignalItsOwnProcessesAndItsFixtures) {
  const std::string daemon = run("sleep 99 >/dev/null 2>&1 & echo $!", {.keep_descendants = true}).output;
  const ProcessResult result = run("kill " + daemon + "sleep 99 & kill $!; wait; kill 0");
  EXPECT_EQ(describe_ending(result), "was ended by SIGTERM");
  EXPECT_THAT(result.outside_accesses, testing::IsEmpty());
}

TEST_P(GuardedProcesses, ARunCannotSignalAForkServer) {
  const int server = sandbox().server_for({{put_probe_in(spec_.tree)}}, {});
  ASSERT_NE(server, 0);
  EXPECT_NE(denial_in(run("kill " + std::to_string(server))), "");
}

TEST_P(GuardedProcesses, TellsWhenASignalBrokeOffACheckedCall) {
  EXPECT_FALSE(run(": >/dev/null").had_call_interrupted);
  const ProcessResult result = run("exec $ACTOR timer -");
  if (result.succeeded()) GTEST_SKIP() << "no call was broken off";
  EXPECT_EQ(result.code, EINTR);
  EXPECT_TRUE(result.had_call_interrupted);
  EXPECT_FALSE(run(": >/dev/null").had_call_interrupted);
}

TEST_P(GuardedProcesses, ARunHasNoRightsOverTheNetworkOrTheClock) {
  const std::uint64_t rights =
      std::stoull(run("sed -n 's/^CapPrm://p' /proc/self/status").output, nullptr, 16);
  EXPECT_EQ(rights & ((1U << CAP_NET_ADMIN) | (1U << CAP_SYS_TIME)), 0U);
}

TEST_P(GuardedProcesses, AChildThatRunsAsAnotherUserFindsTheBoardAndWritesAsThatUser) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can change its user";
  if (!run_tool({{"setpriv", "--reuid=65534", actor_program(), "-", "-"}}).succeeded())
    GTEST_SKIP() << "other users cannot enter the build folder";
  fs::permissions(work_.path(), fs::perms::others_exec, fs::perm_options::add);
  const std::string as_nobody = "setpriv --reuid=65534 --regid=65534 --clear-groups ";
  EXPECT_EQ(run_as_mutant(as_nobody + put_probe_in(spec_.tree).native() + " check 0").code, 1);
  EXPECT_EQ(run(as_nobody + "touch $SHARED.file; stat -c %u $SHARED.file").output, "65534\n");
  EXPECT_EQ(run(as_nobody + "touch file 2>/dev/null").code, 1);
}

} // namespace
} // namespace cmutate::test
