#pragma once

#include "engine/support/descriptor.hpp"
#include "engine/support/files.hpp"

#include <cstdint>
#include <optional>

// What this machine allows.
namespace cmutate {

/// The CPUs that affinity and the cgroup's quota allow.
unsigned available_cpus();

/// The bytes of memory that the machine and the cgroup's limit allow.
std::uint64_t available_memory();

/// The most memory that this process has had in use, in bytes.
std::uint64_t peak_memory();

/// The tightest CPU quota, in CPUs, and memory limit of the groups that `membership` (the text of
/// /proc/self/cgroup) names under `root`, and of the groups above them. Versions 1 and 2 of cgroups are read.
std::optional<double> cgroup_cpus(const Path& root, std::string_view membership);
std::optional<double> cgroup_memory(const Path& root, std::string_view membership);

/// Whether a process may have mounts of its own. Containers often refuse, and so does
/// `CMUTATE_NO_NAMESPACES=1`.
bool has_mount_namespaces();

/// Whether the folder is on a disk, rather than in memory, and is mounted so that its programs can run.
bool is_on_executable_disk(const Path& folder);

/// A file that leaves nothing behind, however this process ends.
Descriptor make_memory_file();
/// The path by which another process can open a file that this one has open.
Path path_for_others(const Descriptor& file);

} // namespace cmutate
