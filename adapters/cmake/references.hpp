#pragma once

#include "adapters/cmake/file_listing.hpp"

#include <optional>
#include <string>
#include <vector>

// Finds the paths that a project names, and that a copy of its source root alone would get wrong.
namespace cmutate::cmake {

/// The text of all rules and tests that CMake has generated in a build folder.
std::string generated_rules(const Path& build_root);

/// Grows a plan by what the project reaches outside its folders. A copy that lacked those could not be
/// configured, so they are found by reading.
class ReferenceScanner {
public:
  ReferenceScanner(const UserBuild& build, CopyPlan& plan) : build_(build), plan_(plan) {}

  /// Follows each `..` in these CMake files and in the includes of these sources.
  void follow_relative_paths(const std::vector<Path>& files);
  /// Follows the links that lead outside, and takes in other build folders that the user's build draws on.
  void follow_listing(const FileListing& listing);
  /// Takes in the folders that the cache names, if some of these sources lie there.
  void follow_cache(const std::set<Path>& sources);

private:
  void reach(const Path& path);
  void reach_neighbour(const Path& path);
  void reach_ancestor(const Path& folder);
  bool is_planned(const Path& path) const;
  bool holds_used_sources(const Path& folder);
  bool is_used(const Path& path);

  const UserBuild& build_;
  CopyPlan& plan_;
  std::set<Path> reached_;
  std::optional<std::string> rules_;
};

/// The plan's folders that this text names.
std::set<Path> folders_named(std::string_view text, const CopyPlan& plan);

/// The plan's folders that a CMakeLists.txt, or an include in a source, names by their absolute path.
std::set<Path> folders_hard_coded(const Path& file, const CopyPlan& plan);

} // namespace cmutate::cmake
