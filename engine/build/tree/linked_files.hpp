#pragma once

#include "engine/model/project.hpp"

namespace cmutate {

/// Finds the files that a target's linker reads besides its compiled sources: libraries, objects and scripts.
class LinkedFiles {
public:
  explicit LinkedFiles(const Project& project) : project_(project) {}

  /// Every path at which the linker may find one. Most do not exist.
  std::set<Path> of(const Target& target);

  /// Changes when a file is saved that a link reads and the build tool does not watch, such as an archive
  /// that is named by `-l`. The build tool would not link again.
  std::string version_of_unwatched();

private:
  std::set<Path> named_in_options(const Target& target);
  void add_path(std::string_view text, const Target& target, std::set<Path>& paths) const;
  const std::vector<Path>& default_folders();

  const Project& project_;
  std::optional<std::vector<Path>> default_folders_;
};

} // namespace cmutate
