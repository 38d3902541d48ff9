#pragma once

#include <cstdint>

// What this machine allows.
namespace cmutate {

/// The CPUs that affinity and the cgroup's quota allow.
unsigned available_cpus();

/// The bytes of memory that the machine and the cgroup's limit allow.
std::uint64_t available_memory();

/// Whether a process may have mounts of its own. Containers often refuse.
bool has_mount_namespaces();

/// Whether the kernel can bar a process from writing outside given folders.
bool has_landlock();

} // namespace cmutate
