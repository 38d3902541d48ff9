#pragma once

#include "engine/model/command.hpp"
#include "engine/support/files.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

// What the build system says of the user's project. Every path is absolute, normal, and the user's own: none
// points into a shadow build unless its comment says so.
namespace cmutate {

enum class Language { c, cxx };
enum class CompilerFamily { gcc, clang };

struct Compiler {
  Path program;
  CompilerFamily family = CompilerFamily::gcc;
  std::string version;
  /// The variables that a preset sets for builds.
  EnvironmentChanges environment;
  bool operator==(const Compiler&) const = default;
};

/// One source file as one target compiles it. In a unity build it is the generated file, which includes the
/// real sources.
struct Compilation {
  Path source;
  Path directory;
  Language language = Language::cxx;
  Compiler compiler;
  /// Defines, include folders and options, one argument each; without the source, `-c`, `-o` and `-M…`.
  std::vector<std::string> flags;
  std::string target;
};

enum class TargetKind { program, static_library, shared_library, module, objects, headers, custom };

struct Target {
  std::string name;
  TargetKind kind = TargetKind::custom;
  Path source_directory;
  /// All that the target lists, headers and the members of unity files too.
  std::vector<Path> sources;
  /// For a header-only library, the include folders that it gives to its users.
  std::vector<Path> include_directories;
  std::vector<Path> artifacts;
  /// The targets that must be built first.
  std::vector<std::string> dependencies;
  /// Its options and libraries for the linker, one argument each.
  std::vector<std::string> link_arguments;
  /// Whether a build that names no target builds this one.
  bool is_default = true;
  /// False for a program that no test's definition names.
  bool is_named_by_tests = true;
  /// How many words of a launcher and an emulator come before the program in the command of a test.
  std::size_t launcher_size = 0;
};

/// A named piece of code to mutate, as `cmutate_add_subject` declares it.
struct Subject {
  std::string name;
  std::vector<std::string> targets;
  /// Glob patterns, relative to the source root.
  std::vector<std::string> files;
  std::vector<std::string> functions;
  /// Its TESTS, OPERATORS, MIN_SCORE and ARGS, as options of `cmutate run`.
  std::vector<std::string> arguments;
};

struct Project {
  std::string name;
  Path source_root;
  Path build_root;
  /// The build type; empty if none is set.
  std::string configuration;
  bool multi_config = false;
  /// The `ctest` that goes with the `cmake` which configured it.
  Path test_driver;
  std::vector<Target> targets;
  std::vector<Compilation> compilations;
  std::vector<Subject> subjects;
  /// The project's own files that configuring reads.
  std::vector<Path> configure_inputs;
  /// The configure inputs that are CMake scripts.
  std::vector<Path> build_scripts;
  /// The presets in use, by their names and a digest of how they are written. Empty if there are none.
  std::string presets;
  /// For each file of code that configuring or building copies from the sources, its original.
  std::map<Path, Path> copies;
  /// The sources of C++20 modules that others can import.
  std::vector<Path> module_sources;

  const Target* find_target(std::string_view target_name) const;
  /// These targets and all that they need.
  std::set<std::string> with_dependencies(const std::vector<std::string>& names) const;
  /// How reports and messages name a file: relative to the source root, with forward slashes.
  std::string relative(const Path& file) const;
  /// The text with the two roots written as names, so that it is the same in any checkout.
  std::string without_roots(std::string text) const;
};

} // namespace cmutate
