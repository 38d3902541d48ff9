#pragma once

#include "engine/sandbox/sandbox_pool.hpp"

namespace cmutate::test {

std::size_t descriptor_count(pid_t process);

/// What this process and its idle workers hold.
struct ResourceCounts {
  static ResourceCounts of(SandboxPool& pool);

  /// This process and all below it, zombies too.
  std::size_t processes = 0;
  /// Of this process, and then of each supervisor and its fork server.
  std::vector<std::size_t> descriptors;
  /// Of this process. Unlike its resident size, this does not depend on what the allocator keeps in reserve.
  std::uint64_t heap_bytes = 0;
  /// Resident, in the largest supervisor with its fork server.
  std::uint64_t worker_bytes = 0;
};

pid_t supervisor_of(SandboxPool& pool, unsigned slot);

} // namespace cmutate::test
