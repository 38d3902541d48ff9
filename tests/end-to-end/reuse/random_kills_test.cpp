#include "engine/store/history_file.hpp"
#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/gates.hpp"
#include "tests/end-to-end/support/running_cmutate.hpp"
#include "tests/support/processes.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

namespace cmutate::test {
namespace {

using Seconds = std::chrono::duration<double>;

class RandomKills : public testing::TestWithParam<bool> {
protected:
  RandomKills() {
    project.write(".cmutate.yml", project.read(".cmutate.yml") + "reports:\n  checkpoint_every: 1\n");
    // Its mutant takes a real edit and a build.
    project.replace("src/size.c", "int is_large(int size) { return size > 9;",
                    "static const int most = 4 + 5;\nint is_large(int size) { return size > most;");
    project.configure(gcc, {GetParam() ? "-GNinja" : "-GUnix Makefiles"});
    if (!GetParam()) environment["CMUTATE_NO_NAMESPACES"] = "1";
  }

  void forget_everything() const { remove_tree(project.build() / "cmutate"); }

  /// Flips a verdict, and has the next run parse, build, map and test again.
  void edit() {
    project.replace("src/size.c", is_edited ? "4 - 2" : "4 + 5", is_edited ? "4 + 5" : "4 - 2");
    is_edited = !is_edited;
  }

  Seconds unbroken_run() {
    const auto start = std::chrono::steady_clock::now();
    expected[is_edited] = verdicts_of(mutate(project, {}, environment));
    return std::chrono::steady_clock::now() - start;
  }

  void expect_valid_files() const {
    if (fs::exists(project.report())) {
      EXPECT_FALSE(load_results(project.report()).files.empty());
    }
    if (!fs::exists(project.history())) return;
    // A copy, so that it is the next run that finds the journal.
    const TemporaryFolder copy;
    fs::copy(reports_of(project), copy.path());
    const Database history = open_existing_history(copy.path());
    Statement check = history.prepare("PRAGMA integrity_check");
    EXPECT_TRUE(check.step() && check.bytes(0) == "ok");
  }

  /// Kills one run in each of `count` equal parts of its length, at a random moment.
  void kill_runs(int count, Seconds length, const std::function<void()>& prepare) {
    for (int part = 0; part < count; ++part) {
      prepare();
      RunningCMutate run(project, {"run"}, environment);
      std::this_thread::sleep_for(length * (part + std::uniform_real_distribution()(random)) / count);
      killed += run.stop(SIGKILL) == -SIGKILL ? 1 : 0;
      SCOPED_TRACE(testing::Message() << "killed in part " << part << " of " << count << ", after:\n"
                                      << run.output());
      expect_valid_files();
      const ProcessResult next = call_cmutate(project, {"run", "--min-score=0"}, environment);
      ASSERT_TRUE(next.succeeded()) << next.errors;
      EXPECT_EQ(next.errors.find("damaged"), std::string::npos) << next.errors;
      EXPECT_EQ(verdicts_of(load_results(project.report())), expected[is_edited]);
    }
  }

  Gates project;
  EnvironmentChanges environment;
  std::mt19937 random{GetParam() ? 1U : 2U};
  bool is_edited = false;
  std::map<bool, std::map<std::string, std::string>> expected;
  int killed = 0;
};

TEST_P(RandomKills, LeaveValidFilesAndChangeNoVerdictOfTheNextRun) {
  const Seconds cold = unbroken_run();
  edit();
  const Seconds warm = unbroken_run();
  ASSERT_NE(expected[false], expected[true]);
  kill_runs(8, warm, [&] { edit(); });
  kill_runs(6, cold, [&] { forget_everything(); });
  EXPECT_GT(killed, 0);
}

TEST_P(RandomKills, AHalfWrittenObjectIsMadeAgain) {
  // Once, it leaves half an object and waits to be killed.
  project.write("../compiler", R"(#!/bin/sh
"$@" || exit
case "$CMUTATE_BUILD_LOG $*" in */mutants" "*size.c*) [ -n "$CMUTATE_BLOCKED_FILE" ] || exit 0 ;; *) exit 0 ;; esac
while [ "$1" != -o ]; do shift; done
truncate -s 100 "$2" && touch "$CMUTATE_BLOCKED_FILE" && sleep 600
)");
  write_script(project.root() / "gcc",
               "#!/bin/sh\nexec sh '" + (project.root() / "compiler").native() + "' gcc \"$@\"\n");
  remove_tree(project.build());
  project.configure({.c = project.root() / "gcc"}, {GetParam() ? "-GNinja" : "-GUnix Makefiles"});

  EnvironmentChanges blocking = environment;
  blocking.merge(project.blocked_on(""));
  RunningCMutate run(project, {"run"}, blocking);
  ASSERT_TRUE(eventually([&] { return fs::exists(project.blocked_file()); })) << run.output();
  run.stop(SIGKILL);

  const Results next = mutate(project, {}, environment);
  EXPECT_EQ(boundary_of(next, "is_large").status.verdict, Verdict::survived);
  EXPECT_NE(boundary_of(next, "is_large").status.lane, Lane::rebuild) << "the mutants were blamed for it";
}

INSTANTIATE_TEST_SUITE_P(With, RandomKills, testing::Bool(), [](const auto& each) {
  return each.param ? "NinjaAndNamespaces" : "MakeAndNoNamespaces";
});

} // namespace
} // namespace cmutate::test
