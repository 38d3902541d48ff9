#pragma once

#include "adapters/cmake/copy_plan.hpp"

#include <map>
#include <set>
#include <string>

namespace cmutate::cmake {

/// What a plan comes to today. All paths are the user's.
struct FileListing {
  std::set<Path> folders;
  std::set<Path> files;
  /// With what each points to.
  std::map<Path, Path> links;
  /// The `.git` of each repository that holds a copied file.
  std::set<Path> repositories;
  /// Those that were left out.
  std::set<Path> other_build_folders;

  /// Changes when a glob might find something else.
  std::string digest_of_names(const CopyPlan& plan) const;
};

/// "libx.so" for "libx.so.1.2": a shared library also goes by its name with a version after it.
Path without_library_version(const Path& file);

/// Where a link with this target leads, spelled as the link spells it unless other links make that wrong.
Path aim_of_link(const Path& link, const Path& target);

FileListing list_files(const UserBuild& build, const CopyPlan& plan);

} // namespace cmutate::cmake
