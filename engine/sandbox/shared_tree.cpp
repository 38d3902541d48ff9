#include "engine/sandbox/shared_tree.hpp"

#include "engine/support/digest.hpp"

namespace cmutate {
namespace {

Path spare_of(const Path& tree, const Path& work_folder) {
  return work_folder / "spare" / digest_of(tree.native()).substr(0, 8);
}

/// An empty file that exists while the tree may differ from its spare copy.
Path in_use_note(const Path& spare) {
  return spare.native() + ".in-use";
}

bool looks_the_same(const Path& left, const Path& right) {
  return fs::file_size(left) == fs::file_size(right) &&
         fs::last_write_time(left) == fs::last_write_time(right) &&
         fs::status(left).permissions() == fs::status(right).permissions();
}

/// Makes `copy` equal `original`, which may be missing.
void mirror(const Path& original, const Path& copy) {
  std::error_code missing;
  const fs::file_status wanted = fs::symlink_status(original, missing);
  const fs::file_type found = fs::symlink_status(copy, missing).type();
  if (found == fs::file_type::regular && fs::is_regular_file(wanted) && looks_the_same(original, copy))
    return;
  const bool both_folders = found == fs::file_type::directory && fs::is_directory(wanted);
  if (found != fs::file_type::not_found && !both_folders) remove_tree(copy);

  if (fs::is_symlink(wanted)) {
    fs::copy_symlink(original, copy);
  } else if (fs::is_regular_file(wanted)) {
    fs::copy_file(original, copy);
    fs::last_write_time(copy, fs::last_write_time(original));
  } else if (fs::is_directory(wanted)) {
    fs::create_directories(copy);
    fs::permissions(copy, fs::perms::owner_all, fs::perm_options::add);
    std::set<Path> names;
    for (const Path& folder : {original, copy})
      for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
    for (const Path& name : names) mirror(original / name, copy / name);
    fs::permissions(copy, wanted.permissions());
  }
}

} // namespace

SharedTree::SharedTree(Path tree, const Path& work_folder)
    : tree_(std::move(tree)), spare_(spare_of(tree_, work_folder)), in_use_note_(in_use_note(spare_)) {
  mirror(tree_, spare_);
  write_file(in_use_note_, "");
  fully_watched_ = watch_.add_tree(tree_);
}

SharedTree::~SharedTree() {
  try {
    restore();
    fs::remove(in_use_note_);
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the note stays, and the next run recovers
  }
}

void SharedTree::recover(const Path& work_folder) {
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(work_folder, missing)) {
    // A tree with a short path lies elsewhere, and the work folder has a link to it.
    const Path tree = entry.is_symlink() ? fs::read_symlink(entry) : entry.path();
    const Path spare = spare_of(tree, work_folder);
    if (fs::exists(in_use_note(spare)) && fs::exists(spare) && fs::equivalent(tree, entry, missing))
      mirror(spare, tree);
  }
  for (const auto& entry : fs::directory_iterator(work_folder / "spare", missing))
    if (entry.path().extension() == ".in-use") fs::remove(entry);
}

bool SharedTree::changed() {
  const std::scoped_lock lock(mutex_);
  watch_.collect(changes_);
  return !changes_.paths.empty() || changes_.overflowed || !fully_watched_;
}

void SharedTree::restore() {
  if (!changed()) return;
  const std::scoped_lock lock(mutex_);
  if (changes_.overflowed || !fully_watched_) changes_.paths.insert(tree_);
  Path restored;
  for (const Path& path : changes_.paths) { // a folder sorts before what it holds
    if (is_within(path, restored)) continue;
    restored = path;
    std::error_code missing;
    if (fs::is_regular_file(fs::symlink_status(path, missing))) fs::remove(path); // its time stamp may lie
    mirror(path == tree_ ? spare_ : spare_ / path.lexically_relative(tree_), path);
    if (fs::is_directory(fs::symlink_status(path, missing))) fully_watched_ &= watch_.add_tree(path);
  }
  watch_.collect(changes_);
  changes_ = {};
}

} // namespace cmutate
