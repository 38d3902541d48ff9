#pragma once

#include "engine/support/files.hpp"

#include <cstdint>
#include <optional>

// What this machine allows.
namespace cmutate {

/// The CPUs that affinity and the cgroup's quota allow.
unsigned available_cpus();

/// The bytes of memory that the machine and the cgroup's limit allow.
std::uint64_t available_memory();

/// The tightest CPU quota, in CPUs, and memory limit of the groups that `membership` (the text of
/// /proc/self/cgroup) names under `root`, and of the groups above them. Versions 1 and 2 of cgroups are read.
std::optional<double> cgroup_cpus(const Path& root, std::string_view membership);
std::optional<double> cgroup_memory(const Path& root, std::string_view membership);

/// Whether a process may have mounts of its own. Containers often refuse, and so does
/// `CMUTATE_NO_NAMESPACES=1`.
bool has_mount_namespaces();

} // namespace cmutate
