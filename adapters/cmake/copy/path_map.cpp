#include "adapters/cmake/copy/path_map.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <deque>

namespace cmutate::cmake {
namespace {

bool continues_name(char letter) {
  return llvm::isAlnum(letter) || !llvm::isASCII(letter) || llvm::StringRef("_-+.~@").contains(letter);
}

/// A path starts a word, or follows an option such as -I.
bool starts_path(std::string_view text, std::size_t at) {
  std::size_t word = at;
  while (word > 0 && llvm::isAlpha(text[word - 1])) --word;
  if (word < at) {
    if (word == 0 || text[word - 1] != '-') return false;
    --word;
  }
  return word == 0 || !(continues_name(text[word - 1]) || llvm::StringRef("/}>)").contains(text[word - 1]));
}

bool holds_path_at(std::string_view text, std::size_t at, std::string_view path) {
  const std::size_t end = at + path.size();
  return text.substr(at).starts_with(path) && (end == text.size() || !continues_name(text[end])) &&
         starts_path(text, at);
}

} // namespace

bool mentions(std::string_view text, const Path& path) {
  return !mentions_of(text, path).empty();
}

std::vector<std::string_view> mentions_of(std::string_view text, const Path& path) {
  std::vector<std::string_view> found;
  const std::string& name = path.native();
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1))
    if (holds_path_at(text, at, name))
      found.push_back(text.substr(at, text.find_first_of(" \t\r\n\"'\\:;,|)]>", at + name.size()) - at));
  return found;
}

Path real_path(const Path& path) {
  std::error_code unreadable;
  const Path real = fs::weakly_canonical(path, unreadable);
  return unreadable ? path : normal_path(real, "/");
}

bool is_within_any(const Path& path, const std::set<Path>& folders) {
  return std::ranges::any_of(folders, [&](const Path& folder) { return is_within(path, folder); });
}

bool any_within(const std::set<Path>& paths, const Path& folder) {
  const auto first = paths.lower_bound(folder);
  return first != paths.end() && is_within(*first, folder);
}

PathMap::PathMap(Placement placement, const std::set<Path>& folders, const std::set<Path>& left_in_place)
    : placement_(std::move(placement)), root_prefix_(root() / ""), base_prefix_(placement_.base / "") {
  const auto sort = [&] {
    std::ranges::stable_sort(folders_, std::greater(), [](const Folder& each) { return each.user.size(); });
  };
  for (const Path& folder : left_in_place) folders_.push_back({folder, folder});
  for (const Path& folder : folders) folders_.push_back({folder, place_of(folder)});
  sort();
  std::multimap<Path, Path> by_real_name; // a folder comes before those in it
  for (const Path& folder : folders) by_real_name.emplace(real_path(folder), folder);
  for (const auto& [real, folder] : by_real_name) {
    if (real == folder) continue;
    real_names_[folder] = real;
    if (covers(real)) continue;
    folders_.push_back({real, place_of(folder)});
    sort();
  }
}

Path PathMap::place_of(const Path& user_path) const {
  const Path relative = user_path.lexically_relative(placement_.base);
  return relative == "." ? root() : root() / relative;
}

Path PathMap::to_copy(const Path& user_path) const {
  if (is_within(user_path, root())) return user_path;
  const std::string& name = user_path.native();
  for (const Folder& folder : folders_)
    if (name.starts_with(folder.user) &&
        (name.size() == folder.user.size() || name[folder.user.size()] == '/'))
      return folder.copy + name.substr(folder.user.size());
  return user_path;
}

// Links are followed by hand because, seen from outside the mounts, an absolute link in the copy leads to the
// original.
Path PathMap::resolve(const Path& user_path) const {
  if (!user_path.is_absolute() || user_path == root()) return user_path;
  std::deque<Path> rest;
  const auto go_through = [&](const Path& path) {
    const Path users = to_user(path.native());
    rest.insert(rest.begin(), users.begin(), users.end());
  };
  go_through(user_path);
  Path reached;
  for (int links_left = 40; !rest.empty() && links_left > 0;) {
    const Path name = std::move(rest.front());
    rest.pop_front();
    if (name.empty() || name == ".") continue;
    if (const auto real = real_names_.find(reached); name == ".." && mounted() && real != real_names_.end())
      reached = real->second;
    reached = name == ".." ? reached.parent_path() : reached / name;
    // The folders on the way to a copied one are real folders in the copy.
    const auto lies_beyond = [&](const auto& entry) { return is_within(entry.first, reached); };
    if (!covers(reached) && std::ranges::any_of(real_names_, lies_beyond)) continue;
    std::error_code no_link;
    const Path target = fs::read_symlink(to_copy(reached), no_link);
    if (no_link) continue;
    --links_left;
    reached = reached.parent_path();
    go_through(target);
  }
  if (!rest.empty()) return to_copy(user_path);
  if (covers(reached)) return to_copy(reached);
  if (const Path real = real_names_.empty() ? reached : real_path(reached); covers(real))
    return to_copy(real);
  return covers(user_path) ? reached : user_path;
}

std::string PathMap::text_to_seen(std::string_view text) const {
  if (mounted()) return std::string(text);
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find('/'); at != std::string_view::npos;
       at = text.find('/', std::max(at + 1, done))) {
    const auto folder = std::ranges::find_if(
        folders_, [&](const Folder& each) { return holds_path_at(text, at, each.user); });
    if (folder == folders_.end()) continue;
    result.append(text.substr(done, at - done)).append(folder->copy);
    done = at + folder->user.size();
  }
  return result.append(text.substr(done));
}

Path control_folder(const Path& root) {
  return root / ".cmutate";
}

EnvironmentChanges copy_environment(const PathMap& map) {
  EnvironmentChanges changes = {{"CMUTATE_ACTIVE", "1"}, {"CCACHE_DISABLE", "1"}};
  // A repository around the work folder is not the project's.
  if (!map.mounted()) changes["GIT_CEILING_DIRECTORIES"] = map.root().parent_path();
  for (const char* name : {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "GNUMAKEFLAGS", "VERBOSE", "CLICOLOR_FORCE",
                           "NINJA_STATUS", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
    changes[name] = std::nullopt;
  return changes;
}

} // namespace cmutate::cmake
