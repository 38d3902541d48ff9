#include "engine/os/linux/host.hpp"
#include "engine/os/linux/process_tree.hpp"
#include "engine/os/linux/supervisor.hpp"

#include <gtest/gtest.h>

namespace cmutate {

TEST(Cgroups, TheTightestQuotaOnTheWayUpCounts) {
  const TemporaryFolder root;
  write_file(root.path() / "cpu.max", "max 100000\n");
  write_file(root.path() / "ci/cpu.max", "150000 100000\n");
  write_file(root.path() / "ci/job/cpu.max", "400000 100000\n");
  write_file(root.path() / "ci/job/memory.max", "1048576\n");
  EXPECT_EQ(cgroup_cpus(root.path(), "0::/ci/job\n"), 1.5);
  EXPECT_EQ(cgroup_memory(root.path(), "0::/ci/job\n"), 1048576);
  EXPECT_EQ(cgroup_cpus(root.path(), "0::/other\n"), std::nullopt);
}

TEST(Cgroups, AVersionOneContainerFindsItsQuotaAtTheRoot) {
  const TemporaryFolder root;
  write_file(root.path() / "cpu/cpu.cfs_quota_us", "300000\n");
  write_file(root.path() / "cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cgroup_cpus(root.path(), "3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n"), 3);
  write_file(root.path() / "cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cgroup_cpus(root.path(), "2:cpu,cpuacct:/docker/abc\n"), std::nullopt);
}

TEST(Cgroups, AGroupsNameMayHoldColons) {
  const TemporaryFolder root;
  write_file(root.path() / "pod.slice:runtime:1/memory.max", "300\n");
  EXPECT_EQ(cgroup_memory(root.path(), "0::/pod.slice:runtime:1\n"), 300);
}

TEST(Cgroups, OnlyTheLinesOfTheControllerCount) {
  const TemporaryFolder root;
  write_file(root.path() / "memory/a/memory.limit_in_bytes", "100\n");
  write_file(root.path() / "memory/b/memory.limit_in_bytes", "200\n");
  EXPECT_EQ(cgroup_memory(root.path(), "junk\n2:cpu:/a\n1:memory:/b\n"), 200);
}

TEST(ProcessTree, ScanningAllProcessesFindsTheSameChildren) {
  const Supervisor child;
  EXPECT_EQ(find_children_among_all(getpid()), std::vector{child.pid()});
  EXPECT_EQ(children_of(getpid()), std::vector{child.pid()});
}

TEST(Host, HasSomeCpusAndMemory) {
  EXPECT_GE(available_cpus(), 1U);
  EXPECT_GT(available_memory(), 100U << 20U);
}

} // namespace cmutate
