#include "engine/os/linux/host.hpp"

#include "engine/os/linux/supervisor.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/text.hpp"

#include <llvm/Support/Threading.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>

namespace cmutate {
namespace {

const Path cgroup_root = "/sys/fs/cgroup";

std::string own_cgroups() {
  std::string text;
  std::getline(std::ifstream("/proc/self/cgroup"), text, '\0');
  return text;
}

/// The number at that position in a file; 0 for "max" or a missing file.
double number_in(const Path& file, int position = 0) {
  std::ifstream stream(file);
  double number = 0;
  for (int index = 0; index <= position; ++index) stream >> number;
  return stream ? number : 0;
}

std::optional<double> tightest_limit(const Path& root, std::string_view membership,
                                     std::string_view controller,
                                     const std::function<double(const Path&)>& limit_in) {
  std::optional<double> tightest;
  for (const std::string_view line : split_lines(membership)) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const bool unified = fields[1].empty();
    if (!unified && std::ranges::count(split(fields[1], ','), controller) == 0) continue;
    const Path own = line.substr(fields[0].size() + fields[1].size() + 2); // it may hold colons
    // A container sees its own group at the root, under whatever name the membership gives.
    for (Path group = own.relative_path();; group = group.parent_path()) {
      const double limit = limit_in((unified ? root : root / controller) / group);
      if (limit > 0) tightest = std::min(limit, tightest.value_or(limit));
      if (group.empty()) break;
    }
  }
  return tightest;
}

} // namespace

std::optional<double> cgroup_cpus(const Path& root, std::string_view membership) {
  return tightest_limit(root, membership, "cpu", [](const Path& group) {
    const double quota = number_in(group / "cpu.max") + number_in(group / "cpu.cfs_quota_us");
    return quota > 0 ? quota / (number_in(group / "cpu.max", 1) + number_in(group / "cpu.cfs_period_us")) : 0;
  });
}

std::optional<double> cgroup_memory(const Path& root, std::string_view membership) {
  return tightest_limit(root, membership, "memory", [](const Path& group) {
    return number_in(group / "memory.max") + number_in(group / "memory.limit_in_bytes");
  });
}

unsigned available_cpus() {
  const double by_affinity = llvm::hardware_concurrency().compute_thread_count();
  const double by_quota = std::ceil(cgroup_cpus(cgroup_root, own_cgroups()).value_or(by_affinity));
  return static_cast<unsigned>(std::min(by_affinity, by_quota));
}

std::uint64_t peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

std::uint64_t available_memory() {
  const auto physical = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return static_cast<std::uint64_t>(
      std::min(physical, cgroup_memory(cgroup_root, own_cgroups()).value_or(physical)));
}

bool has_mount_namespaces() {
  if (environment_variable("CMUTATE_NO_NAMESPACES").starts_with('1')) return false;
  static const bool allowed = [] {
    try {
      const Path folder = fs::temp_directory_path();
      const Supervisor trial({.mounts = {{folder, folder}}});
      return true;
    } catch (const Error&) {
      return false;
    }
  }();
  return allowed;
}

bool is_on_executable_disk(const Path& folder) {
  struct statfs system{};
  return statfs(folder.c_str(), &system) == 0 && system.f_type != TMPFS_MAGIC &&
         (system.f_flags & ST_NOEXEC) == 0;
}

Descriptor make_memory_file() {
  return Descriptor(checked(memfd_create("cmutate", MFD_CLOEXEC), "cannot make a file in memory"));
}

Path path_for_others(const Descriptor& file) {
  return Path("/proc") / std::to_string(getpid()) / "fd" / std::to_string(file.get());
}

} // namespace cmutate
