#pragma once

#include "engine/ports/shadow_build.hpp"

namespace cmutate {

/// Names the paths that tests use, in a way that is the same in any checkout and any copy.
class InputNames {
public:
  InputNames(const Project& project, const ShadowBuild& shadow, Path work_folder);

  /// Such as "<source>/tests/data.txt", "<build>/../data" or "/etc/hosts". Links and `..` stay, since they
  /// may lead elsewhere another time. Nothing for CMutate's own files.
  std::optional<std::string> name_of(const Path& seen) const;
  /// The user's path with that name today.
  Path path_of(std::string_view name) const;

  /// True for a folder that holds the project or its copy, and so exists in any checkout.
  bool is_above_project(const Path& user_path) const;
  /// The target that has built this file of the copy, or the file that it is a copy of. Null for none.
  const Target* target_of(const Path& file) const;

private:
  const Project& project_;
  const ShadowBuild& shadow_;
  Path work_folder_;
  Path real_copy_;
  /// The source and build roots, with and without links, and their names. The longest comes first.
  std::vector<std::pair<Path, std::string>> roots_;
  std::map<Path, const Target*> targets_by_file_;
  std::map<Path, const Target*> targets_by_file_name_;
};

} // namespace cmutate
