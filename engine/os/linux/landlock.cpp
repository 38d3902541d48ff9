#include "engine/os/linux/landlock.hpp"

#include <cstdint>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace cmutate {
namespace {

// Newer than the kernel headers that CMutate may be built with.
constexpr std::uint64_t access_refer = 1U << 13U;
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

bool can_scope_signals() {
  return landlock_version() >= 6;
}

Descriptor make_ruleset(const RulesetAttributes& attributes) {
  return Descriptor(static_cast<int>(checked(
      syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0), "cannot use Landlock")));
}

void allow(const Descriptor& rules, const Path& path, std::uint64_t on_folders, std::uint64_t on_files) {
  const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status = {};
  if (!place || fstat(place.get(), &status) != 0) return;
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? on_folders : on_files, place.get()};
  checked(syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
          "cannot let tests write to " + path.native());
}

} // namespace

bool has_landlock() {
  return landlock_version() >= 2; // version 1 forbids every rename between folders, which ordinary tests do
}

Descriptor make_landlock_rules(const std::vector<Path>& writable) {
  if (!has_landlock()) return {};
  const std::uint64_t on_files =
      LANDLOCK_ACCESS_FS_WRITE_FILE | (landlock_version() >= 3 ? access_truncate : 0);
  const std::uint64_t on_folders = on_files | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                   LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                   LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                                   LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
                                   LANDLOCK_ACCESS_FS_MAKE_SYM | access_refer;
  Descriptor rules = make_ruleset({on_folders, 0, 0});
  for (const Path& path : writable) allow(rules, path, on_folders, on_files);
  return rules;
}

void keep_signals_among_descendants() {
  if (!can_scope_signals()) return;
  // Rules that say nothing of files would still bar every rename between folders, once others are added.
  const Descriptor rules = make_ruleset({access_refer, 0, scope_signals});
  allow(rules, "/", access_refer, 0);
  const bool enforced = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && enforce_landlock_rules(rules.get());
  checked(enforced ? 0 : -1, "cannot use Landlock");
}

bool enforce_landlock_rules(int rules) {
  return syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

} // namespace cmutate
