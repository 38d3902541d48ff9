#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/many-machines/one_node_slurm.hpp"
#include "tests/end-to-end/support/gates.hpp"
#include "tests/end-to-end/support/running_cmutate.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"
#include "tests/support/processes.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace cmutate::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

/// Within a task, its test notes each run in `notes/runs`. If the last of its mutants is on and `notes/armed`
/// exists, it renames that file to `notes/blocked` and waits.
class ClusterProject : public TinyProject {
public:
  ClusterProject() {
    fs::create_directories(notes());
    add_settings(writable_setting(notes()));
    add_code(
        "int many(int a) { return a + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8; }\nint last(int a) { return a + 1; }");
    add_test("checks", "#define NOTES \"" + notes().native() + R"(/"
int many(int), last(int);
int main(void) {
  const char *job = getenv("SLURM_ARRAY_JOB_ID"), *mutant = getenv("CMUTATE_MUTANT_ID");
  if (job)
    dprintf(open(NOTES "runs", O_WRONLY | O_CREAT | O_APPEND, 0600), "%s_%s %s %s\n", job,
            getenv("SLURM_ARRAY_TASK_ID"), mutant ? mutant : "none", getenv("CMUTATE_WORKER_SLOT"));
  if (job && last(1) != 2 && rename(NOTES "armed", NOTES "blocked") == 0) pause();
  return !gap(2, 1) || sum(2, 3) != 5 || many(0) != 36 || last(1) != 2;
})");
  }

  Path notes() const { return root() / "notes"; }
  void arm() const {
    fs::remove(notes() / "blocked");
    write_file(notes() / "armed", "");
  }
  bool blocks() const {
    return eventually([&] { return fs::exists(notes() / "blocked"); });
  }

  /// For each run in a task: the task, the mutant and the worker.
  std::vector<Words> runs() const {
    std::vector<Words> all;
    const std::string text = read_file(notes() / "runs");
    for (const std::string_view line : split_lines(text)) all.push_back(shell_split(line));
    return all;
  }
  std::set<std::string> tasks_that_ran(const std::string& mutant = {}) const {
    std::set<std::string> tasks;
    for (const Words& run : runs())
      if (mutant.empty() || run.at(1) == mutant) tasks.insert(run.front());
    return tasks;
  }
};

class OnSlurm : public testing::Test {
protected:
  static void TearDownTestSuite() { slurm.reset(); }

  void SetUp() override {
    if (const std::string why = OneNodeSlurm::why_impossible(); !why.empty()) GTEST_SKIP() << why;
    if (!slurm) slurm = std::make_unique<OneNodeSlurm>();
    ASSERT_THAT(slurm->listening_known_accesses(), testing::AllOf(SizeIs(2), Each(StartsWith("127."))));
  }

  static std::string queued() { return slurm->ask({"squeue", "--noheader"}); }
  /// Without overlays, only one task can use the build.
  static std::size_t tasks_of(std::size_t wanted) { return has_mount_namespaces() ? wanted : 1; }

  /// The task in which the last mutant was run last.
  std::string blocked_task(const Results& reference) const {
    const std::string id = mutants_in(reference, "last").at(0).id;
    std::string task;
    for (const Words& run : project.runs())
      if (run.at(1) == id) task = run.front();
    return task;
  }

  Results tested_here() const {
    project.configure();
    Results results = mutate(project);
    remove_tree(reports_of(project));
    return results;
  }

  static inline std::unique_ptr<OneNodeSlurm> slurm;
  ClusterProject project;
  const Words patient_run = {"run", "--slurm=2", "--timeout=600", "--no-canary"};
};

TEST_F(OnSlurm, TasksUseThePresetsOfTheRun) {
  project.add_test("strict", R"(int main(void) { return getenv("STRICT") && gap(2, 1) != 1; })");
  project.write("CMakePresets.json", R"({"version": 3,
    "configurePresets": [{"name": "dev", "generator": "Ninja", "binaryDir": "${sourceDir}/../build"}],
    "testPresets": [{"name": "dev", "configurePreset": "dev"},
                    {"name": "strict", "configurePreset": "dev", "environment": {"STRICT": "1"}}]})");
  const Results results = mutate(project, {"--slurm=1", "--test-preset=strict"}, slurm->environment());
  EXPECT_EQ(verdicts_by_function(results).at("gap"), "killed");
  EXPECT_THAT(project.tasks_that_ran(), SizeIs(1));
}

TEST_F(OnSlurm, GivesTheVerdictsOfOneRunAndTheNextRunSubmitsNothing) {
  project.add_code("enum { two = 1 + 1, six = 3 + 3 };\nint pair(void) { return two; }");
  project.add_test("pairs",
                   R"(int pair(void); int main(void) { fopen("scribble", "w"); return pair() != 2; })");
  const Results single = tested_here();

  const std::string comment = "it's $(true) `true` \"50%j\"";
  const Words options = {"--slurm", "2", "--slurm-option", "--comment=" + comment,
                         "--slurm-option=--partition=short"};
  const Results spread = mutate(project, options, slurm->environment());
  EXPECT_EQ(verdicts_of(spread), verdicts_of(single));
  EXPECT_EQ(count_reused(spread), 0U);
  EXPECT_THAT(slurm->ask({"squeue", "--states=all", "--format=%k"}), HasSubstr(comment));
  EXPECT_EQ(spread.work.jobs, tasks_of(2)); // one CPU each

  const std::size_t runs = project.runs().size();
  EXPECT_EQ(count_reused(mutate(project, options, slurm->environment())),
            count_of(single, Verdict::killed) + count_of(single, Verdict::survived));
  EXPECT_THAT(project.runs(), SizeIs(runs));
}

TEST_F(OnSlurm, TasksRunSingleCasesOfAFramework) {
  const TinyProject framed(
      "enable_language(CXX)\nfind_package(GTest REQUIRED)\nadd_executable(cases tests/cases.cpp)\n"
      "target_link_libraries(cases calc GTest::gtest_main)\nadd_test(NAME cases COMMAND cases)");
  framed.write("tests/cases.cpp", R"(#include <gtest/gtest.h>
extern "C" int sum(int, int), gap(int, int);
TEST(Calc, Gap) { EXPECT_NE(gap(2, 1), 0); }
TEST(Calc, Sum) { EXPECT_EQ(sum(2, 3), 5); }
)");
  framed.configure();
  const Results results = mutate(framed, {"--slurm=2"}, slurm->environment());
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_EQ(results.tests.at(mutants_in(results, "sum").at(0).status.killed_by.value_or(0)).id,
            "cases::Calc.Sum");
}

TEST_F(OnSlurm, TasksNeitherBuildNorMapAndPathsStayText) {
  project.add_cmake("add_custom_target(witness ALL COMMAND sh -c \"env >> " +
                    (project.notes() / "builds").native() + "\" VERBATIM)");

  const Path folder = project.root() / "a b %j";
  const ProcessResult result = run_tool(
      {{cmutate_call(project, {}).arguments.front(), "run", "-B", folder, "--slurm=2", "--no-canary"},
       project.source(),
       slurm->environment()});
  EXPECT_EQ(result.code, 0) << result.output;
  EXPECT_THAT(project.tasks_that_ran(), SizeIs(tasks_of(2)));
  EXPECT_THAT(read_file(project.notes() / "builds"), Not(HasSubstr("SLURM_JOB_ID")));
  // Each task checks once that its killer still passes.
  EXPECT_LE(std::ranges::count_if(project.runs(), [](const Words& run) { return run.at(1) == "none"; }), 2);
}

TEST_F(OnSlurm, ALostTaskGoesOnFromItsCheckpoint) {
  project.write(".cmutate.yml", project.read(".cmutate.yml") + "reports: {checkpoint_every: 1}\n");
  const Results single = tested_here();
  project.arm();
  RunningCMutate run(project, patient_run, slurm->environment());
  ASSERT_TRUE(project.blocks()) << run.output();
  const std::string lost = blocked_task(single);
  slurm->ask({"scancel", "--batch", "--signal=KILL", lost});

  EXPECT_EQ(run.wait(), 0) << run.output();
  EXPECT_THAT(run.output(), HasSubstr("was lost"));
  EXPECT_EQ(verdicts_of(load_results(reports_of(project))), verdicts_of(single));
  const std::string successor = blocked_task(single);
  EXPECT_NE(successor, lost);
  std::map<std::string, std::set<std::string>> mutants_by_task;
  for (const Words& each : project.runs())
    if (each.at(1) != "none") mutants_by_task[each.front()].insert(each.at(1));
  EXPECT_GT(mutants_by_task[lost].size(), 3U);
  EXPECT_THAT(mutants_by_task[successor], SizeIs(2)); // the one at hand, and the last kill before it
}

TEST_F(OnSlurm, ATaskThatIsLostAgainAndAgainEndsTheRun) {
  const Results single = tested_here();
  project.arm();
  RunningCMutate run(project, patient_run, slurm->environment());
  for (int attempt = 0; attempt < 4; ++attempt) {
    ASSERT_TRUE(project.blocks()) << run.output();
    const std::string task = blocked_task(single);
    project.arm();
    slurm->ask({"scancel", task});
  }
  EXPECT_EQ(run.wait(), 2);
  EXPECT_THAT(run.output(), HasSubstr("was lost (CANCELLED), as in all 3 attempts before"));
  EXPECT_EQ(queued(), "");
}

TEST_F(OnSlurm, CtrlCCancelsTheTasksAndKeepsTheirVerdicts) {
  const Results single = tested_here();
  project.arm();
  const TemporaryFolder folder;
  const Path progress = folder.path() / "progress";
  Words words = patient_run;
  words.push_back("--progress-file=" + progress.native());
  RunningCMutate run(project, words, slurm->environment());
  ASSERT_TRUE(project.blocks()) << run.output();
  const auto count_kills = [&] {
    const std::string events = read_file(progress);
    return std::ranges::count_if(split_lines(events),
                                 [](std::string_view line) { return contains(line, "killed"); });
  };
  // The other tasks may start later than the one that blocks.
  for (int look = 0; look < 400 && count_kills() < 3; ++look)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_NE(queued(), "");
  EXPECT_EQ(run.stop(SIGINT), 128 + SIGINT);
  EXPECT_EQ(queued(), "");

  const Results resumed = mutate(project, {"--timeout=600"});
  EXPECT_GT(count_reused(resumed), 2U);
  EXPECT_EQ(verdicts_of(resumed), verdicts_of(single));
}

TEST_F(OnSlurm, MutantsWhoseTestsShareALockGoToOneTask) {
  project.add_cmake("set_tests_properties(checks PROPERTIES RESOURCE_LOCK database)");
  project.configure();
  mutate(project, {"--slurm=3"}, slurm->environment());
  EXPECT_THAT(project.tasks_that_ran(), SizeIs(1));
}

TEST_F(OnSlurm, NodesWithoutOverlaysLeaveTheBuildToOneTask) {
  project.add_code("enum { six = 3 + 3 };");
  const Results single = tested_here();
  const Results spread = mutate(project, {"--slurm=2", "--slurm-option=--export=ALL,CMUTATE_NO_NAMESPACES=1"},
                                slurm->environment());
  EXPECT_EQ(verdicts_of(spread), verdicts_of(single));
  EXPECT_THAT(spread.warnings, testing::Contains(HasSubstr("no overlay mounts")));
  EXPECT_THAT(project.tasks_that_ran(), SizeIs(1));
}

TEST_F(OnSlurm, SaysSoIfTheNodesCannotSeeTheWorkFolder) {
  if (!has_mount_namespaces()) GTEST_SKIP() << "it takes a mount to hide a folder from the node";
  project.configure();
  const Path work = project.build() / "cmutate";
  fs::create_directories(work);
  const TemporaryFolder local_disk;
  const ProcessResult result = run_tool(cmutate_call(project, {"run", "--slurm=2"}, slurm->environment()),
                                        {.mounts = {{local_disk.path(), work}}});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.output, HasSubstr("the nodes cannot see the work folder"));
  EXPECT_EQ(queued(), "");
}

TEST_F(OnSlurm, QuotesWhySbatchRefuses) {
  project.add_settings("slurm: {options: [--partition=none]}");
  project.configure();
  const ProcessResult result = call_cmutate(project, {"run", "--slurm=2"}, slurm->environment());
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("invalid partition"));
}

} // namespace
} // namespace cmutate::test
