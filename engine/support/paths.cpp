#include "engine/support/paths.hpp"

namespace cmutate {
namespace {

void make_removable(const Path& folder) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(folder, ignored))) return;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const auto& entry : fs::directory_iterator(folder, ignored)) make_removable(entry.path());
}

} // namespace

bool is_within(const Path& path, const Path& folder) {
  const std::string& inner = path.native();
  const std::string& outer = folder.native();
  return !outer.empty() && inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/');
}

Path normal_path(const Path& path, const Path& base) {
  const Path normal = (base / path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::error_code try_remove_tree(const Path& folder) {
  std::error_code code;
  fs::remove_all(folder, code);
  if (!code) return code;
  make_removable(folder);
  fs::remove_all(folder, code);
  return code;
}

} // namespace cmutate
