#pragma once

#include "adapters/cmake/copy/plan.hpp"

#include <optional>
#include <string>
#include <vector>

// Finds the paths outside the source root that a project refers to, and the paths that it hard-codes.
namespace cmutate::cmake {

bool is_cmake_code(const Path& file);

/// The text of all rules and tests that CMake has generated in a build folder.
std::string generated_rules(const Path& build_root);

/// The files that hold those rules.
std::vector<Path> rule_files(const Path& build_root);

/// Adds to a plan the outside files that the project uses. They are found by reading the project's text,
/// because a copy without them could not be configured.
class ReferenceScanner {
public:
  ReferenceScanner(const UserBuild& build, CopyPlan& plan) : build_(build), plan_(plan) {}

  /// Follows each `..` in these CMake files and in the includes of these sources.
  void follow_relative_paths(const std::vector<Path>& files);
  /// Adds the targets of links that lead outside, and the other build folders that the user's build uses.
  void follow_listing(const FileListing& listing);
  /// Adds each folder that a cache entry names and that contains some of `sources`.
  void follow_cache(const std::set<Path>& sources);

private:
  void reach(const Path& path);
  void reach_sibling(const Path& path);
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
