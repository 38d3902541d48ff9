#include "adapters/cmake/path_map.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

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
  const std::string& name = path.native();
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1))
    if (holds_path_at(text, at, name)) return true;
  return false;
}

PathMap::PathMap(Path root, const std::set<Path>& folders) : root_(std::move(root)), prefix_(root_ / "") {
  for (const Path& folder : folders) folders_.push_back({folder, root_ / folder.relative_path()});
  for (const Path& folder : folders) {
    std::error_code missing;
    const Path real = fs::canonical(folder, missing);
    if (!missing && !covers(real)) folders_.push_back({real, root_ / folder.relative_path()});
  }
  std::ranges::sort(folders_, std::greater(), [](const Folder& folder) { return folder.user.size(); });
}

Path PathMap::to_copy(const Path& user_path) const {
  if (is_within(user_path, root_)) return user_path;
  const std::string& name = user_path.native();
  for (const Folder& folder : folders_)
    if (name.starts_with(folder.user) &&
        (name.size() == folder.user.size() || name[folder.user.size()] == '/'))
      return folder.copy + name.substr(folder.user.size());
  return user_path;
}

std::string PathMap::text_to_copy(std::string_view text) const {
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

} // namespace cmutate::cmake
