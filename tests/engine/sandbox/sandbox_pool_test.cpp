#include "engine/process/host.hpp"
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
      result = sandbox.run({.arguments = {"sh", "-ec", script}, .directory = spec_.tree}, {});
    });
    return result;
  }

  TemporaryFolder work_;
  SandboxSpec spec_{.tree = work_.path() / "a tree, odd: yes", .work_folder = work_.path()};
};
INSTANTIATE_TEST_SUITE_P(Namespaces, Pool, testing::Bool());

TEST_P(Pool, WhatOneRunWritesTheNextDoesNotSee) {
  const auto stamp = fs::last_write_time(spec_.tree / "data/kept.txt");
  SandboxPool pool(spec_, 1);
  for (const char* damage :
       {"echo spoiled >data/kept.txt; mkdir -p new/deep; touch new/deep/x $TMPDIR/x $HOME/x",
        "rm -r data; mkdir data", "mv data moved; chmod 0 moved", "echo more >>data/kept.txt"}) {
    EXPECT_TRUE(run(pool, damage).succeeded()) << damage;
    EXPECT_EQ(run(pool, "cat data/kept.txt; find . $TMPDIR $HOME -mindepth 1").output,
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
  if (!has_landlock()) GTEST_SKIP() << "the kernel has no Landlock";
  const TemporaryFolder outside(fs::read_symlink("/proc/self/exe").parent_path());
  const std::string script = "echo x >'" + (outside.path() / "file").native() + "'";
  {
    SandboxPool pool(spec_, 1);
    run(pool, script);
  }
  // A build folder in a scratch place is writable, unless an overlay covers it.
  if (!is_within(outside.path(), "/tmp") || has_mount_namespaces()) {
    EXPECT_TRUE(fs::is_empty(outside.path()));
  }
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

TEST(SharedTree, TheNextRunRecoversFromAKilledOne) {
  const TemporaryFolder work;
  const Path tree = work.path() / "tree";
  write_file(tree / "source.c", "original");
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(
      {
        const SharedTree shared(tree, work.path());
        write_file(tree / "source.c", "mutated");
        write_file(tree / "litter", "");
        raise(SIGKILL);
      },
      testing::KilledBySignal(SIGKILL), "");
  SharedTree::recover(work.path());
  EXPECT_EQ(read_file(tree / "source.c"), "original");
  EXPECT_FALSE(fs::exists(tree / "litter"));
}

} // namespace
} // namespace cmutate
