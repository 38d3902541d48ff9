#pragma once

#include "engine/mutants/scope/file_roles.hpp"

namespace cmutate {

/// Which targets a file belongs to. Few projects list their headers, so a header is assigned by its folder.
/// Thread-safe.
class TargetFiles {
public:
  TargetFiles(const Project& project, const FileRoles& roles);

  bool belongs_to(const Path& file, const Target& target) const;

private:
  using Targets = std::set<const Target*>;

  Targets find_owners(const Path& file) const;
  Targets likeliest(Targets candidates, const Path& file) const;

  const Project& project_;
  const FileRoles& roles_;
  /// For each folder, the targets that have sources in it or look for headers there.
  std::map<Path, Targets> candidates_by_folder_;
  /// For each name without extension, the targets that have such a source.
  std::map<Path, Targets> stems_;

  mutable std::mutex mutex_;
  mutable std::map<Path, Targets> owners_;
};

} // namespace cmutate
