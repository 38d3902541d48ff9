#include "engine/os/linux/process_tree.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/installation.hpp"
#include "tests/end-to-end/support/running_cmutate.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"
#include "tests/support/processes.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>

namespace cmutate::test {
namespace {

/// A zombie, which only waits for init to notice it, has no command line.
bool still_runs(pid_t process) {
  return std::ifstream(fmt::format("/proc/{}/cmdline", process)).get() != EOF;
}

class Signal : public testing::TestWithParam<int> {};

TEST_P(Signal, LeavesNoProcessAndTheNextRunWorks) {
  const TinyProject project;
  const Path signs = project.root() / "signs";
  write_file(signs / "hang", "");
  project.add_settings(writable_setting(signs));
  project.add_test("unit", fmt::format(R"(#include <signal.h>
int main(void) {{
  if (sum(2, 3) == 5) return !gap(2, 1);
  if (access("{0}/hang", F_OK) != 0) return 1;
  signal(SIGINT, SIG_IGN), signal(SIGTERM, SIG_IGN);
  if (fork() == 0) setsid(), creat("{0}/hanging", 0600);
  sleep(200);
}})",
                                       signs.native()));
  project.configure();

  RunningCMutate cmutate(project, {"run", "-q", "--timeout", "300"});
  EXPECT_TRUE(eventually([&] { return fs::exists(signs / "hanging"); }));
  const std::vector<pid_t> processes = with_descendants({cmutate.pid()});
  const int exit_code = cmutate.stop(GetParam());

  EXPECT_GE(processes.size(), 4U) << "CMutate, a supervisor, the test and its child";
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(processes, still_runs); }));
  if (GetParam() != SIGKILL) {
    EXPECT_EQ(exit_code, 128 + GetParam());
    EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))).at("sum"), "pending");
  }
  fs::remove(signs / "hang");
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

INSTANTIATE_TEST_SUITE_P(Any, Signal, testing::Values(SIGINT, SIGTERM, SIGKILL),
                         [](const auto& signal) { return sigabbrev_np(signal.param); });

/// Where the tests run as root, hands the project and a copy of CMutate over to `nobody`.
Command as_ordinary_user(const ScratchProject& project, Command command) {
  if (geteuid() != 0) return command;
  for (const char* folder : {"bin", "libexec"})
    fs::copy(installation_prefix() / folder, project.root() / folder, fs::copy_options::recursive);
  must_run({"chown", "-R", "65534:65534", project.root()});
  command.arguments.front() = project.root() / "bin/cmutate";
  command.arguments.insert(command.arguments.begin(),
                           {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
  command.environment["HOME"] = project.root();
  return command;
}

TEST(OrdinaryUser, GetsTrueVerdictsFromTestsThatWriteWithAndWithoutNamespaces) {
  for (const EnvironmentChanges& environment : {EnvironmentChanges(), no_namespaces}) {
    const TinyProject project;
    project.add_code("int room(void) { static int size = 8 - 3; return size; }");
    project.write("data/seed", "");
    project.add_test("unit", R"(#include <sys/stat.h>
int room(void);
int main(void) {
  int fresh = unlink("../source/data/seed") == 0 && mkdir("locked", 0700) == 0 && creat("locked/file", 0) >= 0;
  int in_tmp = tmpfile() != 0 && chmod("locked", 0) == 0;
  return !fresh || !in_tmp || !gap(2, 1) || sum(2, 3) != 5 || room() != 5;
})");
    const ProcessResult result =
        run_tool(as_ordinary_user(project, cmutate_call(project, {"run", "--jobs", "3"}, environment)));
    ASSERT_EQ(result.code, 0) << result.output;
    Verdicts expected = usual_verdicts;
    expected["room"] = "killed";
    EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))), expected);
    EXPECT_TRUE(fs::exists(project.source() / "data/seed"));
  }
}

TEST(OrdinaryUser, IsNotHinderedByWhatOverlaysCannotDoInAUserNamespace) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give files to other users and groups";
  const TinyProject project;
  const TemporaryFolder roots;
  fs::permissions(roots.path(), fs::perms::all | fs::perms::sticky_bit);
  project.add_code("enum { ROOM = 8 - 3 };\nint room(void) { return ROOM; }");
  project.write("data/seed", "");
  project.add_test("unit", fmt::format(R"(int room(void);
int main(void) {{
  return !fopen("{}/log", "a") || rename("../source/data", "../source/old") || !gap(2, 1) || sum(2, 3) != 5 || room() != 5;
}})",
                                       roots.path().native()));
  Command command = as_ordinary_user(project, cmutate_call(project, {"run"}));
  // `nobody` is also what such a namespace calls every other user.
  must_run({"chown", "-R", "4321:5000", project.root()});
  std::ranges::copy(Words{"--reuid=4321", "--regid=4321", "--groups=5000"}, command.arguments.begin() + 1);
  const ProcessResult result = run_tool(command);
  ASSERT_EQ(result.code, 0) << result.output;
  Verdicts expected = usual_verdicts;
  expected[""] = "killed";
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))), expected);
  EXPECT_TRUE(fs::is_empty(roots.path()));
}

} // namespace
} // namespace cmutate::test
