#include "adapters/cmake/tree_copy.hpp"

#include "adapters/cmake/private_git.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>

namespace cmutate::cmake {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileStamp, size, modified, changed, inode)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CopiedFile, digest, original, copy, edited, configured)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TreeState, files, others)

namespace {

constexpr std::string_view tree_format = "tree/1";

/// Clocks of file systems tick slowly, so a file that has just changed can change again under the same stamp.
bool has_settled(const FileStamp& stamp) {
  using namespace std::chrono;
  return system_clock::now().time_since_epoch() - nanoseconds(stamp.changed) > seconds(2);
}

std::string digest_of_file(const Path& file, const FileStamp& stamp) {
  const bool executable = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  // Test data may be larger than memory.
  std::string piece(static_cast<std::size_t>(std::clamp<std::int64_t>(stamp.size, 1, 16 << 20)), '\0');
  std::string digests;
  for (std::ifstream stream(file); stream.read(piece.data(), std::ssize(piece)).gcount() > 0;)
    digests += digest_of(std::string_view(piece).substr(0, static_cast<std::size_t>(stream.gcount())));
  return digest_of(digests) + (executable ? "x" : "");
}

FileStamp stamp_or_none(const Path& file) {
  return stamp_of(file).value_or(FileStamp{});
}

} // namespace

Path control_folder(const Path& root) {
  return root / ".cmutate";
}

void set_aside_damaged_records(const Path& root, Observer& observer) {
  for (const std::string name : {"tree", "findings"})
    set_aside_if_damaged(control_folder(root) / name, observer, root.native() + "." + name);
}

TreeCopy::TreeCopy(const Path& root, CopyPlan plan)
    : plan_(std::move(plan)), map_(plan_.map_below(root)),
      saved_(load_stored<TreeState>(control_folder(root) / "tree", tree_format).value_or(TreeState{})),
      state_(saved_) {
  // Without the record, nobody can tell which files are left over.
  if (saved_.others.empty()) remove_tree(root);
}

TreeCopy::Changes TreeCopy::update(const FileListing& listing) try {
  const bool is_first = state_.others.empty();
  remove_unlisted(listing);
  for (const Path& folder : listing.folders) fs::create_directories(map_.to_copy(folder));
  for (const Path& folder : plan_.rebuilt) fs::create_directories(map_.to_copy(folder));
  for (const auto& [link, target] : listing.links) update_link(link, target);
  for (const Path& git : listing.repositories) mirror_repository(git, map_.root() / git.relative_path());

  Changes changes;
  for (const Path& file : listing.files) {
    update_file(file, changes);
    if (!is_first) continue;
    // Make regenerates a checked-in file by its age. Later copies must look new, or they would not be
    // rebuilt.
    const Path copy = map_.to_copy(file);
    fs::last_write_time(copy, std::min(fs::last_write_time(file), fs::last_write_time(copy)));
    state_.files[file].copy = stamp_or_none(copy);
  }
  save();
  return changes;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot copy {}: {}", error.path1().string(), error.code().message()),
              fmt::format("Check the space and permissions of {}, and run again.", map_.root().string()));
}

void TreeCopy::remove_unlisted(const FileListing& listing) {
  const auto remove_copy = [&](const Path& path) { remove_tree(map_.root() / path.relative_path()); };
  std::erase_if(state_.files, [&](const auto& entry) {
    const bool is_gone = !listing.files.contains(entry.first);
    if (is_gone) remove_copy(entry.first);
    return is_gone;
  });
  for (const Path path : state_.others) {
    const bool is_link = fs::is_symlink(map_.root() / path.relative_path());
    if (is_link ? !listing.links.contains(path) : !listing.folders.contains(path)) remove_copy(path);
  }
  state_.others = {listing.folders.begin(), listing.folders.end()};
  for (const auto& [link, target] : listing.links) state_.others.insert(link);
}

void TreeCopy::update_link(const Path& link, const Path& target) const {
  const Path copy = map_.to_copy(link);
  const Path aim = normal_path(target, link.parent_path());
  const bool holds_as_it_is = target.is_relative() && (map_.covers(aim) || !stamp_of(link));
  const Path wanted = holds_as_it_is ? target : map_.to_copy(aim);
  std::error_code no_link;
  const Path present = fs::read_symlink(copy, no_link);
  if (present == wanted) return;
  remove_tree(copy);
  fs::create_symlink(wanted, copy);
  // Build tools look through links, and the new target may be older than what was built from the last one.
  if (!present.empty() && is_within(fs::weakly_canonical(copy, no_link), map_.root()))
    fs::last_write_time(copy, fs::file_time_type::clock::now(), no_link);
}

void TreeCopy::update_file(const Path& file, Changes& changes) {
  CopiedFile& known = state_.files[file];
  const FileStamp stamp = stamp_or_none(file);
  const std::string digest = stamp == known.original ? known.digest : digest_of_file(file, stamp);
  known.original = has_settled(stamp) ? stamp : FileStamp{};
  if (digest == known.digest && is_intact(file, known)) return;
  if (digest != known.digest) changes.files.push_back(file);
  changes.undid_configuring |= known.configured;
  known.digest = digest;
  restore(file, known);
}

bool TreeCopy::is_intact(const Path& file, const CopiedFile& known) const {
  const auto stamp = stamp_of(map_.to_copy(file));
  return stamp && (stamp == known.copy || known.configured || plan_.products.contains(file));
}

void TreeCopy::restore(const Path& file, CopiedFile& known) const {
  const Path copy = map_.to_copy(file);
  const bool is_equal = fs::is_regular_file(fs::symlink_status(copy)) &&
                        digest_of_file(copy, stamp_or_none(copy)) == known.digest;
  if (!is_equal) {
    remove_tree(copy);
    fs::create_directories(copy.parent_path());
    fs::copy_file(file, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  }
  known = {.digest = known.digest, .original = known.original, .copy = stamp_or_none(copy)};
}

/// The copied file that a name leads to, through whatever links.
Path TreeCopy::real_original(const Path& file) const {
  const Path real = fs::weakly_canonical(map_.to_copy(file));
  Path original = map_.to_user(real.native());
  if (!is_within(real, map_.root()) || !state_.files.contains(original))
    throw Error(fmt::format("cannot mutate {}, which is not among the project's sources", file.string()),
                "Leave it out of the scope, or run CMutate on the project that it belongs to.");
  return original;
}

void TreeCopy::set_texts(const std::map<Path, std::string>& texts) {
  std::map<std::string, std::string_view> wanted;
  for (const auto& [file, text] : texts) wanted[real_original(file)] = text;
  for (auto& [file, known] : state_.files) {
    if (const auto text = wanted.find(file); text != wanted.end()) {
      write_file_if_changed(map_.to_copy(file), text->second);
      known.copy = stamp_or_none(map_.to_copy(file));
      known.edited = true;
    } else if ((known.edited || !is_intact(file, known)) && fs::exists(file)) {
      restore(file, known);
    }
  }
  save();
}

void TreeCopy::keep_configured_files() {
  for (auto& [file, known] : state_.files) {
    const auto stamp = stamp_of(map_.to_copy(file));
    if (!stamp || stamp == known.copy || plan_.products.contains(file)) continue;
    known.copy = *stamp;
    known.configured |= digest_of_file(map_.to_copy(file), *stamp) != known.digest;
  }
  save();
}

std::string TreeCopy::digest(const Path& user_file) const {
  const auto found = state_.files.find(user_file);
  return found == state_.files.end() ? std::string() : found->second.digest;
}

void TreeCopy::save() {
  if (state_ == saved_) return;
  store(control_folder(map_.root()) / "tree", tree_format, state_);
  saved_ = state_;
}

} // namespace cmutate::cmake
