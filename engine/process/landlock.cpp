#include "engine/process/landlock.hpp"

#include <cstdint>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace cmutate {
namespace {

// Newer than the kernel headers that CMutate may be built with.
constexpr std::uint64_t access_truncate = 1U << 14U;
constexpr std::uint64_t scope_signals = 1U << 1U;
struct RulesetAttributes {
  std::uint64_t file_accesses;
  std::uint64_t network_accesses;
  std::uint64_t scopes;
};

long landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

} // namespace

bool landlock_is_usable() {
  return landlock_version() >= 2; // version 1 forbids every rename between folders, which ordinary tests do
}

Descriptor make_landlock_rules(const std::vector<Path>& writable) {
  if (!landlock_is_usable()) return {};
  const std::uint64_t on_files =
      LANDLOCK_ACCESS_FS_WRITE_FILE | (landlock_version() >= 3 ? access_truncate : 0);
  const std::uint64_t on_folders = on_files | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                   LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                   LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                                   LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
                                   LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REFER;
  const RulesetAttributes attributes{on_folders, 0, landlock_version() >= 6 ? scope_signals : 0};
  Descriptor rules(static_cast<int>(checked(
      syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0), "cannot use Landlock")));
  for (const Path& path : writable) {
    const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC));
    struct stat status = {};
    if (!place || fstat(place.get(), &status) != 0) continue;
    const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? on_folders : on_files, place.get()};
    checked(syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "cannot let tests write to " + path.native());
  }
  return rules;
}

bool enforce_landlock_rules(int rules) {
  return syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

} // namespace cmutate
