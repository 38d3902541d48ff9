#include "engine/report/repository_paths.hpp"

#include "engine/support/environment.hpp"

namespace cmutate {
namespace {

/// A stored report may come from a machine whose folders cannot be looked into here.
Path without_symlinks(const Path& path) {
  std::error_code unreadable;
  const Path resolved = fs::weakly_canonical(path, unreadable);
  return normal_path(unreadable ? path : resolved);
}

Path repository_top(const Path& source_root) {
  std::error_code unreadable;
  for (Path folder = source_root; folder.has_relative_path(); folder = folder.parent_path())
    if (fs::exists(folder / ".git", unreadable)) return folder;
  // A job without git is given an archive of the files.
  for (const char* name : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"}) {
    const Path checkout = environment_variable(name);
    if (!checkout.empty() && is_within(source_root, without_symlinks(checkout)))
      return without_symlinks(checkout);
  }
  return source_root;
}

} // namespace

RepositoryPaths::RepositoryPaths(const Path& source_root)
    : source_root_(without_symlinks(source_root)), top_(repository_top(source_root_)) {}

std::string RepositoryPaths::of(const std::string& file) const {
  const Path resolved = without_symlinks(source_root_ / file);
  return (is_within(resolved, top_) ? resolved : normal_path(file, source_root_)).lexically_relative(top_);
}

} // namespace cmutate
