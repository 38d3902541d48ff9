#include "adapters/cmake/copy_seal.hpp"

#include "adapters/cmake/copy_place.hpp"
#include "engine/support/stored.hpp"

namespace cmutate::cmake {
namespace {

constexpr std::string_view seal_format = "seal/1";

/// Size and time of last change. Both outlast a faithful copy of the work folder, as a CI cache makes.
using SealedState = std::pair<std::int64_t, std::int64_t>;
using Seal = std::map<std::string, SealedState>;

Path seal_file(const Path& root) {
  return control_folder(root) / "seal";
}

SealedState sealed_state_of(const Path& file) {
  const std::optional<FileStamp> stamp = stamp_of(file);
  return stamp ? SealedState(stamp->size, stamp->modified) : SealedState(-1, 0);
}

} // namespace

void seal_copy(const TreeCopy& copy) {
  const PathMap& map = copy.map();
  Seal seal;
  for (fs::recursive_directory_iterator entry(map.root(), fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    const Path& file = entry->path();
    // Each update puts back repositories and plain copies. Stored records hold their own digest.
    if (file.filename() == ".git")
      entry.disable_recursion_pending();
    else if (!entry->is_symlink() && entry->is_regular_file() && !copy.restores(map.to_user(file.native())))
      seal[file] = sealed_state_of(file);
  }
  for (const char* record : {"seal", "tree", "findings"}) seal.erase(control_folder(map.root()) / record);
  store(seal_file(map.root()), seal_format, seal);
}

bool check_copy(const Path& home, const Path& root, Observer& observer) {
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
  if (!fs::exists(seal_file(root))) return false;
  const std::optional<Seal> seal = load_stored<Seal>(seal_file(root), seal_format);
  Path damaged = seal ? Path() : seal_file(root);
  for (const auto& [file, state] : seal.value_or(Seal()))
    if (sealed_state_of(file) != state) damaged = file;
  if (damaged.empty()) return true;
  observer.note(damaged.native() + " has changed since CMutate left it, so that copy is made anew.");
  empty_copy(root);
  return false;
}

void unseal_copy(const Path& root) {
  fs::remove(seal_file(root));
}

} // namespace cmutate::cmake
