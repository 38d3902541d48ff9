#include "tests/stress/resource_counts.hpp"

#include "engine/os/linux/process_tree.hpp"

#include <malloc.h>
#include <unistd.h>

namespace cmutate::test {

std::size_t descriptor_count(pid_t process) {
  const fs::directory_iterator entries(Path("/proc") / std::to_string(process) / "fd");
  return static_cast<std::size_t>(std::distance(begin(entries), end(entries)));
}

pid_t supervisor_of(SandboxPool& pool, unsigned slot) {
  pid_t supervisor = 0;
  pool.use(slot, {}, [&](Sandbox& sandbox) { supervisor = sandbox.supervisor_pid(); });
  return supervisor;
}

ResourceCounts ResourceCounts::of(SandboxPool& pool) {
  const struct mallinfo2 heap = mallinfo2();
  ResourceCounts resource_counts{.processes = with_descendants({getpid()}).size(),
                                 .descriptors = {descriptor_count(getpid())},
                                 .heap_bytes = heap.uordblks + heap.hblkhd};
  for (unsigned slot = 0; slot < pool.size(); ++slot) {
    const std::vector<pid_t> worker = with_descendants({supervisor_of(pool, slot)});
    for (const pid_t process : worker) resource_counts.descriptors.push_back(descriptor_count(process));
    resource_counts.worker_bytes = std::max(resource_counts.worker_bytes, usage_of(worker).resident_bytes);
  }
  return resource_counts;
}

} // namespace cmutate::test
