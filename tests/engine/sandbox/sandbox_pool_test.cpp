#include "engine/os/linux/host.hpp"
#include "engine/sandbox/sandbox_pool.hpp"
#include "engine/support/parallel.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace cmutate {
namespace {

/// With namespaces, and without.
class Pool : public testing::TestWithParam<bool> {
protected:
  Pool() {
    setenv("CMUTATE_NO_NAMESPACES", GetParam() ? "0" : "1", 1);
    write_file(spec_.tree / "data/kept.txt", "kept\n");
  }
  ~Pool() override { unsetenv("CMUTATE_NO_NAMESPACES"); }

  ProcessResult run(SandboxPool& pool, const std::string& script, unsigned slot = 0,
                    const Claim& claim = {}) const {
    ProcessResult result;
    pool.use(slot, claim, [&](Sandbox& sandbox) {
      result = sandbox.run({.arguments = {"sh", "-ec", script},
                            .directory = spec_.tree,
                            .environment = {{"TEMPORARY", work_.path().native() + ".new"}}},
                           {});
    });
    return result;
  }

  TemporaryFolder work_;
  /// Disposable, so that these tests also run within CMutate's own confinement, where no guard can be set up.
  SandboxSpec spec_{
      .tree = work_.path() / "a tree, odd: yes", .work_folder = work_.path(), .disposable_machine = true};
};
INSTANTIATE_TEST_SUITE_P(Namespaces, Pool, testing::Bool());

TEST_P(Pool, WhatOneRunWritesTheNextDoesNotSee) {
  const auto stamp = fs::last_write_time(spec_.tree / "data/kept.txt");
  SandboxPool pool(spec_, 1);
  for (const char* damage :
       {"echo spoiled >data/kept.txt; mkdir -p new/deep; touch new/deep/x $TEMPORARY",
        "rm -r data; mkdir data", "mv data moved; chmod 0 moved", "echo more >>data/kept.txt"}) {
    EXPECT_TRUE(run(pool, damage).succeeded()) << damage;
    EXPECT_EQ(run(pool, "test ! -e $TEMPORARY; cat data/kept.txt; find . -mindepth 1").output,
              "kept\n./data\n./data/kept.txt\n");
  }
  EXPECT_EQ(fs::last_write_time(spec_.tree / "data/kept.txt"), stamp);
}

TEST_P(Pool, WorkersThatWriteOneFileDoNotDisturbEachOther) {
  SandboxPool pool(spec_, 4);
  parallel_for(12, 4, [&](std::size_t index, unsigned slot) {
    const std::string mine = std::to_string(index);
    EXPECT_EQ(run(pool, "echo " + mine + " $CMUTATE_WORKER_SLOT >>f; sleep 0.02; cat f", slot).output,
              mine + " " + std::to_string(slot) + "\n");
  });
}

TEST_P(Pool, AnEditLastsForOneUse) {
  SandboxPool pool(spec_, 1);
  const Command show{.arguments = {"cat", spec_.tree / "data/kept.txt"}};
  pool.use(0, {}, [&](Sandbox& sandbox) {
    sandbox.write(spec_.tree / "data/kept.txt", "edit\n");
    EXPECT_EQ(sandbox.run(show, {}).output, "edit\n");
  });
  EXPECT_EQ(run(pool, "cat data/kept.txt").output, "kept\n");
}

TEST_P(Pool, HoldersOfOneLockNeverOverlap) {
  SandboxPool pool(spec_, 4);
  std::atomic<int> inside = 0;
  parallel_for(12, 4, [&](std::size_t index, unsigned slot) {
    pool.use(slot, index % 2 == 0 ? Claim{.locks = {"port"}} : Claim{.alone = true}, [&](Sandbox& sandbox) {
      EXPECT_EQ(++inside, 1);
      sandbox.run({.arguments = {"sleep", "0.01"}}, {});
      --inside;
    });
  });
}

TEST_P(Pool, NothingOutsideCanBeWritten) {
  const TemporaryFolder outside(fs::read_symlink("/proc/self/exe").parent_path());
  const std::string script = "echo x >'" + (outside.path() / "file").native() + "'";
  {
    SandboxPool pool(spec_, 1);
    run(pool, script);
  }
  EXPECT_TRUE(fs::is_empty(outside.path()));
  spec_.writable = {outside.path()};
  SandboxPool pool(spec_, 1);
  EXPECT_TRUE(run(pool, script).succeeded());
  EXPECT_FALSE(fs::is_empty(outside.path()));
}

TEST_P(Pool, ASlotWorksAgainAfterItsSupervisorIsKilled) {
  SandboxPool pool(spec_, 1);
  EXPECT_THROW(pool.use(0, {},
                        [](Sandbox& sandbox) {
                          kill(sandbox.supervisor_pid(), SIGKILL);
                          sandbox.run({.arguments = {"true"}}, {});
                        }),
               SupervisorLost);
  EXPECT_EQ(run(pool, "echo back").output, "back\n");
}

TEST_P(Pool, TellsWhetherAUseLeftAFile) {
  for (const auto& [script, leaves] :
       {std::pair("cat data/kept.txt", false), std::pair(": >new", true), std::pair(": >$TEMPORARY", true)}) {
    SandboxPool pool(spec_, 1);
    run(pool, script);
    EXPECT_EQ(pool.last_use_wrote(0), leaves) << script;
    run(pool, "true");
    EXPECT_FALSE(pool.last_use_wrote(0));
    EXPECT_EQ(pool.uses(), 2U);
  }
}

TEST_P(Pool, InASharedTreeWorkThatWritesIsDoneAgainAlone) {
  SandboxPool pool(spec_, 2);
  for (const bool writes : {false, true}) {
    int calls = 0;
    const bool wrote = pool.use(0, {}, [&](Sandbox& sandbox) {
      ++calls;
      EXPECT_FALSE(sandbox.has(spec_.tree / "new"));
      if (writes) sandbox.run({.arguments = {"touch", spec_.tree / "new"}}, {});
    });
    EXPECT_EQ(wrote, writes && pool.shares_tree());
    EXPECT_EQ(calls, wrote ? 2 : 1);
    EXPECT_FALSE(fs::exists(spec_.tree / "new"));
  }
  EXPECT_EQ(pool.shares_tree(), !has_mount_namespaces());
}

TEST_P(Pool, AHeldSandboxKeepsItsChangesUntilItStartsOver) {
  SandboxPool pool(spec_, 2);
  const std::string script = "echo x >>f; echo x >>$TEMPORARY; cat f $TEMPORARY";
  pool.hold(0, [&](Sandbox&) {
    run(pool, script);
    EXPECT_FALSE(pool.use(0, {}, [](Sandbox&) {}));
    EXPECT_EQ(run(pool, script).output, "x\nx\nx\nx\n");
    pool.start_over(0);
    EXPECT_EQ(run(pool, script).output, "x\nx\n");
  });
  for (int use = 0; use < 2; ++use) EXPECT_EQ(run(pool, script).output, "x\nx\n");
}

TEST_P(Pool, KnowsWhatWorkersShareAndWhatTestsRemoveAgain) {
  spec_.writable = {work_.path() / "common"};
  write_file(work_.path() / "common/stays", "");
  SandboxPool pool(spec_, 1);
  EXPECT_THAT(pool.shared_folders(), testing::Contains(spec_.writable[0]));
  EXPECT_EQ(std::ranges::count(pool.shared_folders(), "/dev/shm") > 0, pool.shares_tree());
  for (const char* name : {"stays", "passes"}) pool.add_transient_file(spec_.writable[0] / name);
  EXPECT_THAT(pool.transient_files(), testing::ElementsAre(spec_.writable[0] / "passes"));
}

TEST_P(Pool, HeldWorkIsDoneOnceAndLeavesNothing) {
  SandboxPool pool(spec_, 2);
  int calls = 0;
  pool.hold(1, [&](Sandbox& sandbox) {
    ++calls;
    sandbox.write(spec_.tree / "data/kept.txt", "edit\n");
  });
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(read_file(spec_.tree / "data/kept.txt"), "kept\n");
}

TEST_P(Pool, EachSlotKeepsASupervisorOfItsOwn) {
  SandboxPool pool(spec_, 2);
  std::set<std::string> supervisors;
  for (unsigned use = 0; use < 4; ++use)
    supervisors.insert(run(pool, "echo $PPID", use % pool.size()).output);
  EXPECT_EQ(supervisors.size(), 2U);
}

} // namespace
} // namespace cmutate
