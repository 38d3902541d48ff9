#include "adapters/cmake/copy/manifest.hpp"

#include "adapters/cmake/copy/placement.hpp"
#include "engine/support/stored.hpp"

namespace cmutate::cmake {
namespace {

constexpr std::string_view manifest_format = "seal/1";

/// A file's size and modification time. Both survive a CI cache's copy of the work folder.
using SizeAndTime = std::pair<std::int64_t, std::int64_t>;
using Manifest = std::map<std::string, SizeAndTime>;

Path manifest_file(const Path& root) {
  return control_folder(root) / "seal";
}

SizeAndTime size_and_time_of(const Path& file) {
  const std::optional<FileStamp> stamp = stamp_of(file);
  return stamp ? SizeAndTime(stamp->size, stamp->modified) : SizeAndTime(-1, 0);
}

} // namespace

void write_manifest(const TreeCopy& copy) {
  const PathMap& map = copy.map();
  Manifest manifest;
  for (fs::recursive_directory_iterator entry(map.root(), fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    const Path& file = entry->path();
    // Every update restores repositories and plain copies anyway, and the records contain their own digest.
    if (file.filename() == ".git")
      entry.disable_recursion_pending();
    else if (!entry->is_symlink() && entry->is_regular_file() && !copy.restores(map.to_user(file.native())))
      manifest[file] = size_and_time_of(file);
  }
  for (const char* record : {"seal", "tree", "findings"}) manifest.erase(control_folder(map.root()) / record);
  store(manifest_file(map.root()), manifest_format, manifest);
}

bool verify_copy(const Path& home, const Path& root, Observer& observer) {
  for (const std::string name : {"tree", "findings"}) {
    const Path record = control_folder(home) / name;
    if (!fs::is_regular_file(record) || is_intact_pack(read_file(record))) continue;
    // The copy may be on another file system, out of which nothing can be renamed.
    const Path refuge = home.native() + "." + name;
    write_file(refuge, read_file(record));
    fs::remove(record);
    observer.warn("the cache " + record.native() + " is damaged. It is kept as " +
                  set_aside(refuge).native() + ", and made anew");
  }
  if (!fs::exists(manifest_file(root))) return false;
  const std::optional<Manifest> manifest = load_stored<Manifest>(manifest_file(root), manifest_format);
  Path damaged = manifest ? Path() : manifest_file(root);
  for (const auto& [file, state] : manifest.value_or(Manifest()))
    if (size_and_time_of(file) != state) damaged = file;
  if (damaged.empty()) return true;
  observer.note(damaged.native() + " has changed since the last run, so the copy that holds it is rebuilt.");
  empty_copy(root);
  return false;
}

void remove_manifest(const Path& root) {
  fs::remove(manifest_file(root));
}

} // namespace cmutate::cmake
