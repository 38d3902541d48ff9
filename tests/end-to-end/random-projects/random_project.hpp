#pragma once

#include "engine/model/command.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace cmutate::test {

/// A small CMake project whose tests pass. It has fewer than ten mutants, none with undefined behaviour.
struct RandomProject {
  std::set<std::string> features;

  Path source_folder;
  /// Relative to the parent of the source folder.
  Path build_folder;
  std::map<Path, std::string> files;
  /// The files of a folder outside the project, which the cache variable OUTSIDE must name.
  std::map<Path, std::string> outside_files;
  std::vector<std::string> cmake_options;
  EnvironmentChanges environment;

  /// Each compiled line that can be mutated ends in a comment with a label. This says, by label, whether a
  /// test runs the line.
  std::map<std::string, bool> line_runs;

  /// Whether the user builds the project before running CMutate.
  bool is_built_first = false;
  /// Whether the seed has a second version.
  bool has_edit = false;
};

/// The second version of a project differs from the first by an edit that changes a verdict.
enum class ProjectVersion { first, edited };

/// Gives the same project for a seed on every machine.
RandomProject random_project(unsigned seed, ProjectVersion version);

} // namespace cmutate::test
