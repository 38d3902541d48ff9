#include "adapters/cmake/copy/tree_copy.hpp"

#include "adapters/cmake/copy/file_modes.hpp"
#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/copy/private_git.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <memory>
#include <sstream>
#include <unistd.h>

namespace cmutate::cmake {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileStamp, size, modified, changed, inode)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CopiedFile, digest, original, copy, edited, configured)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TreeState, files, others)

namespace {

constexpr std::string_view tree_format = "tree/2";

/// Clocks of file systems tick slowly, so a file that has just changed can change again under the same stamp.
bool has_settled(const FileStamp& stamp) {
  using namespace std::chrono;
  return system_clock::now().time_since_epoch() - nanoseconds(stamp.changed) > seconds(2);
}

/// Digests the file, and writes exactly the digested bytes to `sink` if there is one. Includes only the mode
/// bits that no umask changes, so the result is the same in any checkout.
std::string digest_of_file(const Path& file, std::ostream* sink = nullptr) {
  const fs::perms mode = fs::status(file).permissions();
  // Read in pieces, because test data may be larger than memory. The file's size is not used: it may be out
  // of date.
  constexpr std::size_t piece_size = 16 << 20;
  const auto piece = std::make_unique_for_overwrite<char[]>(piece_size); // NOLINT(*-avoid-c-arrays)
  std::string digests;
  std::ifstream stream(file);
  if (!stream) throw fs::filesystem_error("open", file, {errno, std::generic_category()});
  while (stream.read(piece.get(), piece_size).gcount() > 0) {
    digests += digest_of(std::string_view(piece.get(), static_cast<std::size_t>(stream.gcount())));
    if (sink != nullptr) sink->write(piece.get(), stream.gcount());
  }
  return digest_of(digests) + ((mode & fs::perms::owner_exec) != fs::perms::none ? "x" : "") +
         ((mode & fs::perms::owner_write) == fs::perms::none ? "r" : "");
}

/// Returns the digest of the bytes written.
std::string write_copy(const Path& file, const Path& copy) {
  const TemporarilyWritable folder(nearest_existing(copy.parent_path()));
  remove_tree(copy);
  fs::create_directories(copy.parent_path());
  std::ofstream stream(copy);
  if (stream) copy_mode(file, copy); // before others could read what is not for them
  std::string digest = digest_of_file(file, &stream);
  stream.close();
  if (!stream) throw fs::filesystem_error("write", file, {errno, std::generic_category()});
  return digest;
}

void write_text(const Path& copy, std::string_view text) {
  const TemporarilyWritable writable(copy);
  write_file_if_changed(copy, text);
}

void make_folder(const Path& folder) {
  if (fs::is_directory(fs::symlink_status(folder))) return;
  const TemporarilyWritable around(nearest_existing(folder.parent_path()));
  remove_tree(folder);
  fs::create_directories(folder);
}

void remove_from_folder(const Path& copy) {
  const TemporarilyWritable folder(copy.parent_path());
  remove_tree(copy);
}

} // namespace

Path copy_key_file(const Path& root) {
  return control_folder(root) / "basis";
}

TreeCopy::TreeCopy(const UserBuild& build, const Placement& placement, CopyPlan plan)
    : plan_(std::move(plan)), map_(plan_.map_at(placement)), mounts_(build, plan_, map_),
      saved_(
          load_stored<TreeState>(control_folder(placement.root) / "tree", tree_format).value_or(TreeState{})),
      state_(saved_) {
  // Without the record, leftover files cannot be told from current ones, so start from an empty copy.
  if (!saved_.others.empty()) return;
  const Path key_file = copy_key_file(placement.root);
  const std::string kept = read_or_empty(key_file);
  empty_copy(placement.root);
  write_file(key_file, kept);
}

TreeCopy::Changes TreeCopy::update(const FileListing& listing) try {
  const bool is_first = state_.others.empty();
  fs::create_directories(control_folder(map_.root()));
  fs::permissions(control_folder(map_.root()), fs::perms::owner_all); // it names files that may be secret
  remove_unlisted(listing);
  for (const std::set<Path>* folders : {&listing.folders, &std::as_const(plan_.rebuilt)})
    for (const Path& folder : *folders) make_folder(map_.place_of(folder));
  update_folder_modes(listing);
  for (const auto& [link, target] : listing.links) update_link(link, target);
  repositories_ = listing.repositories;
  std::set<Path> touched;
  for (const Path& git : repositories_)
    if (mirror_repository(git, map_, mounts_)) touched.insert(git);

  Changes changes;
  for (const Path& file : listing.files) {
    const FileStamp before = state_.files[file].copy;
    update_file(file, changes);
    if (state_.files[file].copy != before) touched.insert(file);
    if (!is_first) continue;
    // Make regenerates a checked-in file by its age. Later copies must look new, or they would not be
    // rebuilt.
    const Path copy = map_.to_copy(file);
    fs::last_write_time(copy, std::min(fs::last_write_time(file), fs::last_write_time(copy)));
    state_.files[file].copy = stamp_or_none(copy);
  }
  mounts_.make_mount_points();
  refresh_indexes(touched);
  save();
  return changes;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot copy {}: {}", error.path1().string(), error.code().message()),
              fmt::format("Check the space and permissions of {}, and run again.", map_.root().string()));
}

void TreeCopy::refresh_indexes(const std::set<Path>& touched) const {
  for (const Path& git : repositories_)
    if (any_within(touched, git.parent_path())) refresh_index(git, map_, mounts_);
}

void TreeCopy::remove_unlisted(const FileListing& listing) {
  // Behind a link that has taken a folder's place lie other files, and perhaps the user's own.
  const auto remove_copy = [&](const Path& path) {
    const Path copy = map_.place_of(path);
    if (is_within(copy, map_.root()) && real_path(copy.parent_path()) == copy.parent_path())
      remove_from_folder(copy);
  };
  std::erase_if(state_.files, [&](const auto& entry) {
    const bool is_gone = !listing.files.contains(entry.first);
    if (is_gone) remove_copy(entry.first);
    return is_gone;
  });
  for (const Path path : state_.others) {
    const bool is_link = fs::is_symlink(map_.place_of(path));
    if (is_link ? !listing.links.contains(path) : !listing.folders.contains(path)) remove_copy(path);
  }
  state_.others = {listing.folders.begin(), listing.folders.end()};
  for (const auto& [link, target] : listing.links) state_.others.insert(link);
}

void TreeCopy::update_folder_modes(const FileListing& listing) const {
  // Git distrusts another user's work tree, unless it is told to trust that very path.
  const auto owner_of = [&](const Path& folder) {
    return !map_.mounted() && listing.repositories.contains(folder / ".git") ? Owner::own : Owner::same;
  };
  for (const std::set<Path>* folders : {&listing.folders, &plan_.rebuilt})
    for (const Path& folder : *folders) copy_mode(folder, map_.place_of(folder), owner_of(folder));
  for (const Path& top : plan_.folders())
    for (Path folder = top.parent_path(); folder != map_.placement().base && !map_.covers(folder);
         folder = folder.parent_path())
      copy_access(folder, map_.place_of(folder), owner_of(folder));
}

/// In a mounted copy a link keeps its target. Otherwise the target is mapped, so that it does not lead to the
/// user's files.
Path TreeCopy::target_in_copy(const Path& link, const Path& target) const {
  if (map_.mounted()) return target;
  const Path destination = link_destination(link, target);
  const bool leads_there = destination == normal_path(target, link.parent_path()) &&
                           map_.to_copy(destination) == map_.place_of(destination);
  return target.is_relative() && (leads_there || !stamp_of(link)) ? target : map_.to_copy(destination);
}

void TreeCopy::update_link(const Path& link, const Path& target) const {
  const Path copy = map_.place_of(link);
  const Path wanted = target_in_copy(link, target);
  std::error_code no_link;
  const Path present = fs::read_symlink(copy, no_link);
  if (present == wanted) return;
  remove_from_folder(copy);
  make_folder(copy.parent_path());
  const TemporarilyWritable folder(copy.parent_path());
  fs::create_symlink(wanted, copy);
  // Build tools look through links, and the new target may be older than what was built from the last one.
  const Path destination = map_.resolve(link);
  if (present.empty() || !is_within(destination, map_.root())) return;
  const auto now = fs::file_time_type::clock::now();
  fs::last_write_time(destination, now, no_link);
  for (const auto& entry : fs::recursive_directory_iterator(destination, no_link))
    if (!entry.is_symlink()) fs::last_write_time(entry, now, no_link);
}

void TreeCopy::update_file(const Path& file, Changes& changes) {
  CopiedFile& known = state_.files[file];
  const FileStamp stamp = stamp_or_none(file);
  const CopiedFile before = known;
  if (stamp != known.original && !known.digest.empty()) known.digest = digest_of_file(file);
  known.original = has_settled(stamp) ? stamp : FileStamp{};
  if (known.digest.empty() || known.digest != before.digest || !is_intact(file, known)) {
    changes.undid_configuring |= known.configured;
    restore(file, known);
  } else if (stamp != before.original && !known.configured && !plan_.products.contains(file)) {
    copy_mode(file, map_.to_copy(file));
    known.copy = stamp_or_none(map_.to_copy(file));
  }
  if (known.digest != before.digest) changes.files.push_back(file);
}

bool TreeCopy::restores(const Path& user_file) const {
  const auto found = state_.files.find(user_file);
  return found != state_.files.end() && !found->second.configured && !plan_.products.contains(user_file);
}

bool TreeCopy::is_intact(const Path& file, const CopiedFile& known) const {
  const auto stamp = stamp_of(map_.to_copy(file));
  return stamp && (stamp == known.copy || known.configured || plan_.products.contains(file));
}

void TreeCopy::restore(const Path& file, CopiedFile& known) const {
  const Path copy = map_.to_copy(file);
  std::string digest = known.digest;
  if (!fs::is_regular_file(fs::symlink_status(copy)) || access(copy.c_str(), R_OK) != 0 ||
      digest_of_file(copy) != digest)
    digest = write_copy(file, copy);
  copy_mode(file, copy);
  // The user may have saved the file since it was stamped.
  const FileStamp original = digest == known.digest || known.digest.empty() ? known.original : FileStamp{};
  known = {.digest = std::move(digest), .original = original, .copy = stamp_or_none(copy)};
}

/// The copied file that a name leads to, through whatever links.
Path TreeCopy::real_original(const Path& file) const {
  const Path real = map_.resolve(file);
  Path original = map_.to_user(real.native());
  if (!is_within(real, map_.root()) || !state_.files.contains(original))
    throw Error(fmt::format("cannot mutate {}, which is not among the project's sources", file.string()),
                "Leave it out of the scope, or run CMutate on the project that it belongs to.");
  return original;
}

void TreeCopy::set_texts(const std::map<Path, std::string>& texts) {
  std::map<std::string, std::string_view> wanted;
  for (const auto& [file, text] : texts) wanted[real_original(file)] = text;
  std::set<Path> restored;
  for (auto& [file, known] : state_.files) {
    if (const auto text = wanted.find(file); text != wanted.end()) {
      write_text(map_.to_copy(file), text->second);
      known.copy = stamp_or_none(map_.to_copy(file));
      known.edited = true;
    } else if ((known.edited || !is_intact(file, known)) && fs::exists(file)) {
      restore(file, known);
      restored.insert(file);
    }
  }
  refresh_indexes(restored);
  save();
}

void TreeCopy::with_original_texts(const std::function<void()>& work) {
  std::map<std::string, std::pair<std::string, fs::file_time_type>> edits;
  for (const auto& [file, known] : state_.files)
    if (const Path copy = map_.to_copy(file); known.edited && stamp_of(copy) == known.copy)
      edits[file] = {read_file(copy), fs::last_write_time(copy)};
  set_texts({});
  work();
  for (const auto& [file, edit] : edits) {
    CopiedFile& known = state_.files.at(file);
    if (known.configured) continue;
    const Path copy = map_.to_copy(file);
    write_text(copy, edit.first);
    fs::last_write_time(copy, edit.second);
    known.copy = stamp_or_none(copy);
    known.edited = true;
  }
  save();
}

void TreeCopy::keep_configured_files() {
  for (auto& [file, known] : state_.files) {
    const auto stamp = stamp_of(map_.to_copy(file));
    if (!stamp || stamp == known.copy || plan_.products.contains(file)) continue;
    known.copy = *stamp;
    known.configured |= digest_of_file(map_.to_copy(file)) != known.digest;
  }
  save();
}

std::string TreeCopy::digest(const Path& user_file) const {
  const auto found = state_.files.find(user_file);
  return found == state_.files.end() ? std::string() : found->second.digest;
}

std::optional<std::string> TreeCopy::copied_text(const Path& user_file) const {
  const Path file = map_.to_user(map_.resolve(user_file).native());
  std::ostringstream text;
  if (!state_.files.contains(file) || !fs::is_regular_file(file) ||
      digest_of_file(file, &text) != digest(file))
    return std::nullopt;
  return std::move(text).str();
}

void TreeCopy::save() {
  if (state_ == saved_) return;
  store(control_folder(map_.root()) / "tree", tree_format, state_);
  saved_ = state_;
}

} // namespace cmutate::cmake
