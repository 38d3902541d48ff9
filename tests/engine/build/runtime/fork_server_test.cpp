#include "engine/build/runtime/runtime_library.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/sandbox/sandbox_pool.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;

constexpr std::string_view probed_program = R"(
#include "runtime/probes.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define ON(n) (cmutate_switches[n] && cmutate_hit(n))
__attribute__((constructor)) static void early(void) {
  (void)ON(0);
  if (write(1, "early ", 6) < 0 || getenv("OPEN_EARLY")) fopen("/dev/null", "r");
}
int main(int argc, char** argv) {
  int round;
  if (argc > 1 && !strcmp(argv[1], "bare")) execle(argv[0], argv[0], (char*)0, (char*[]){0});
  if (argc > 1 && !strcmp(argv[1], "place")) {
    char place[4096] = "";
    return readlink("/proc/self/exe", place, sizeof place - 1) < 0 || puts(place) < 0;
  }
  (void)(cmutate_switches[2] && cmutate_hit_if(2, 0));
  for (round = 0; round < 5 || ON(3); ++round) (void)(--cmutate_counters[1] < 0 && cmutate_spent(1));
  printf("%s %d %s", ON(1) ? "on" : "off", argc, getenv("ID") ? getenv("ID") : "-");
  fflush(stdout);
  _exit(7);
}
)";

class Runtime : public testing::Test {
protected:
  static void SetUpTestSuite() {
    work = std::make_unique<TemporaryFolder>();
    const RuntimeLibrary runtime(work->path());
    runtime.build({.compilations = {{.compiler = {.program = "g++"}}}});
    write_file(work->path() / "probed.c", probed_program);
    fs::create_directory(work->path() / "tree");
    test::must_run({"gcc", "probed.c", runtime.shared, "-o", "tree/probed"}, work->path());
    test::must_run({"gcc", "-static", "probed.c", runtime.object, "-o", "tree/static"}, work->path());
  }
  static void TearDownTestSuite() { work.reset(); }

  static Command probed(const std::string& argument = "x", const std::string& program = "probed") {
    return {.arguments = {work->path() / "tree" / program, argument}};
  }

  static inline std::unique_ptr<TemporaryFolder> work;
  Sandbox sandbox_{
      {.tree = work->path() / "tree", .work_folder = work->path(), .probes = {5, 2}}, 0, Overlays::none};
  ProbeMemory& probe_memory_ = sandbox_.probe_memory();
};

TEST_F(Runtime, AForkActsLikeANewProcess) {
  const int server = sandbox_.server_for(probed(), {});
  ASSERT_NE(server, 0);
  for (const int used : {0, server, server}) {
    probe_memory_.switch_on({1}, {});
    const ProcessResult result = sandbox_.run(probed(), {.server = used, .variables = {{"ID", "abc"}}});
    EXPECT_EQ(result.output, "early on 2 abc");
    EXPECT_EQ(result.code, 7);
  }
}

TEST_F(Runtime, AForkStillFindsItsProgramAfterTheFilesWereReset) {
  if (!has_mount_namespaces()) GTEST_SKIP() << "this machine allows no mount namespaces";
  const Path tree = work->path() / "tree";
  Sandbox sandbox({.tree = tree, .work_folder = work->path(), .probes = {5, 2}}, 1, Overlays::yes);
  const Command place = probed("place");
  const int server = sandbox.server_for(place, {});
  ASSERT_NE(server, 0);
  ASSERT_TRUE(sandbox.run({{"touch", tree / "written"}}, {}).succeeded());
  sandbox.reset();
  EXPECT_EQ(sandbox.run(place, {.server = server}).output, "early " + place.arguments.front() + "\n");
}

TEST_F(Runtime, AProgramThatOpensAFileBeforeMainDoesNotServe) {
  Command command = probed();
  command.environment["OPEN_EARLY"] = "1";
  EXPECT_EQ(sandbox_.server_for(command, {}), 0);
}

TEST_F(Runtime, ReachSurvivesExitAndTellsInfection) {
  for (const char* program : {"probed", "static"}) {
    probe_memory_.record_reach();
    EXPECT_EQ(sandbox_.run(probed("x", program), {}).output, "early off 2 -");
    EXPECT_THAT(probe_memory_.reach().reached, ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(probe_memory_.reach().infected, ElementsAre(0, 1, 3));
    EXPECT_THAT(probe_memory_.counter_uses(), ElementsAre(CounterUse{1, 5}));
    EXPECT_EQ(probe_memory_.header().processes_finished, 0);
  }
}

TEST_F(Runtime, TheMutantStaysOnInAChildWithNoEnvironment) {
  probe_memory_.switch_on({1}, {});
  EXPECT_EQ(sandbox_.run(probed("bare"), {}).output, "early early on 1 -");
}

TEST_F(Runtime, ALoopPastItsBudgetEndsTheRun) {
  probe_memory_.switch_on({3}, LoopBudget{.common = 1000});
  EXPECT_EQ(sandbox_.run(probed(), {}).ending, Ending::signalled);
  EXPECT_EQ(probe_memory_.header().spent, 2);
}

} // namespace
} // namespace cmutate
