#include "adapters/cmake/private_git.hpp"

#include "engine/support/text.hpp"

#include <set>

namespace cmutate::cmake {
namespace {

/// Submodules and work trees keep their data in a folder that a small file names.
Path folder_named_in(const Path& file, std::string_view label) {
  const std::string text = read_file(file);
  return normal_path(trim(std::string_view(text).substr(text.starts_with(label) ? label.size() : 0)),
                     file.parent_path());
}

/// Settings that name the user's work tree, or start programs there, must go.
std::string private_settings(const Path& config) {
  std::string kept;
  const std::string text = read_file(config);
  for (const std::string_view line : split_lines(text)) {
    const std::string name = to_lower(trim(line.substr(0, line.find('='))));
    if (name != "worktree" && name != "bare" && name != "fsmonitor") kept.append(line).append("\n");
  }
  return kept;
}

void mirror_git_files(const Path& original, const Path& copy) {
  std::error_code unreadable;
  if (fs::is_regular_file(original, unreadable)) {
    write_file_if_changed(copy, read_file(original));
  } else if (fs::is_directory(original, unreadable)) {
    fs::create_directories(copy);
    std::set<Path> names;
    for (const Path& side : {original, copy})
      for (const auto& entry : fs::directory_iterator(side, unreadable))
        names.insert(entry.path().filename());
    for (const Path& name : names) mirror_git_files(original / name, copy / name);
  } else {
    remove_tree(copy);
  }
}

} // namespace

void mirror_repository(const Path& original, const Path& copy) {
  const Path own = fs::is_directory(original) ? original : folder_named_in(original, "gitdir:");
  const Path common = fs::exists(own / "commondir") ? folder_named_in(own / "commondir", "") : own;
  if (!fs::exists(common / "config")) return;
  write_file_if_changed(copy / "objects/info/alternates", (common / "objects").string() + "\n");
  write_file_if_changed(copy / "config", private_settings(common / "config"));
  for (const char* name : {"HEAD", "index", "logs/HEAD"}) mirror_git_files(own / name, copy / name);
  for (const char* name : {"refs", "reftable", "packed-refs", "shallow", "info"})
    mirror_git_files(common / name, copy / name);
}

} // namespace cmutate::cmake
