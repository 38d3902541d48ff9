#pragma once

#include "engine/mutants/scope/file_roles.hpp"

namespace cmutate {

/// Which targets a file belongs to. Few projects list their headers, so those go by where they lie. Safe on
/// any thread.
class TargetFiles {
public:
  TargetFiles(const Project& project, const FileRoles& roles);

  bool belongs_to(const Path& file, const Target& target) const;

private:
  using Targets = std::set<const Target*>;

  Targets find_owners(const Path& file) const;
  Targets likeliest(Targets claimants, const Path& file) const;

  const Project& project_;
  const FileRoles& roles_;
  /// For each folder, the targets that have sources in it or look for headers there.
  std::map<Path, Targets> claims_;
  /// For each name without extension, the targets that have such a source.
  std::map<Path, Targets> stems_;

  mutable std::mutex mutex_;
  mutable std::map<Path, Targets> owners_;
};

} // namespace cmutate
