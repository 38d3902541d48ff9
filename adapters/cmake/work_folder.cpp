#include "adapters/cmake/work_folder.hpp"

#include "adapters/cmake/copy_place.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>

#include <unistd.h>

namespace cmutate {
namespace {

Path work_link(const BuildLocation& location) {
  return location.build_root / "cmutate/work";
}

Path outside_home(const BuildLocation& location) {
  for (const Path& home : {Path(environment_variable("XDG_CACHE_HOME")) / "cmutate",
                           Path(environment_variable("HOME")) / ".cache/cmutate"}) {
    std::error_code code;
    if (!home.is_absolute() ||
        is_within(fs::weakly_canonical(home, code), fs::canonical(location.source_root)))
      continue;
    fs::create_directories(home, code);
    if (access(home.c_str(), W_OK) == 0) return home;
  }
  throw Error("CMutate needs a work folder outside the sources, but the user's cache folder is not usable",
              "Set XDG_CACHE_HOME to a writable folder, or use a build folder outside the sources.");
}

/// Nothing else deletes the work folder of a build folder that is gone.
void remove_orphans(const Path& home) {
  for (const auto& entry : fs::directory_iterator(home)) {
    const Path marker = entry.path() / cmake::work_marker;
    std::error_code unknown;
    if (fs::exists(marker, unknown) && !fs::exists(read_file(marker), unknown) && !unknown)
      unknown = try_remove_tree(entry.path()); // what stays is tried again next time
  }
}

void link_outside(const BuildLocation& location) {
  const Path link = work_link(location);
  const Path home = outside_home(location);
  const Path folder = home / digest_of(location.build_root.native()).substr(0, 12);
  remove_orphans(home);
  fs::create_directories(folder);
  fs::create_directories(link.parent_path());
  std::error_code code;
  if (fs::read_symlink(link, code) == folder) return;
  remove_tree(link);
  fs::create_directory_symlink(folder, link, code);
  if (code && code != std::errc::file_exists)
    throw Error(fmt::format("cannot make the link {}: {}", link.string(), code.message()));
}

} // namespace

Path work_root(const BuildLocation& location) {
  return fs::weakly_canonical(work_link(location));
}

void remove_work_root(const Path& folder) {
  std::error_code no_folder;
  for (const auto& configuration : fs::directory_iterator(folder, no_folder))
    for (const Path& home : std::vector<Path>(fs::directory_iterator(configuration, no_folder), {}))
      cmake::remove_short_folder(home);
  remove_tree(folder);
}

Path cmake::make_work_root(const BuildLocation& location) {
  const Path link = work_link(location);
  const bool is_link = fs::is_symlink(link);
  const bool belongs_outside =
      is_link || is_within(location.build_root, location.source_root) ||
      is_within(fs::canonical(location.build_root), fs::canonical(location.source_root));
  if (belongs_outside && !(is_link && fs::exists(link))) link_outside(location);
  if (!fs::exists(link / work_marker) || !fs::exists(read_file(link / work_marker)))
    replace_file(link / work_marker, link.native());
  return fs::canonical(link);
}

} // namespace cmutate
