#pragma once

#include "engine/model/changed_files.hpp"
#include "engine/model/command.hpp"
#include "engine/model/preset.hpp"
#include "engine/model/project.hpp"
#include "engine/ports/observer.hpp"
#include "engine/ports/test_framework.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

/// How a shadow build differs from the user's. Warnings are off, except in a build that a test starts.
struct ShadowOptions {
  /// The name of its folder within the work folder, such as "mutants" or "coverage".
  std::string name;
  /// A header to include first in every C and C++ file. Mutated files need it; to others it means nothing.
  Path prelude;
  /// What to link into every program and shared library, and what instead under `-static`. The first must
  /// have no soname, so that programs load the copy of it that they were linked with. Without the
  /// first, every program gets the second, which may be a C source to compile for it.
  Path shared_runtime;
  Path static_runtime;
  /// Added last when compiling and when linking.
  std::vector<std::string> extra_flags;
  /// Whether it may take the user's up-to-date objects and use a faster linker.
  bool shortcuts = true;
  /// Whether line tables will do. They serve stack traces, and are much quicker to make than what a debugger
  /// needs.
  bool lean_debug_information = false;
  /// Names what the caller has recorded of earlier builds. With another name, all is built anew.
  std::string record_id;
  /// Whether other machines will run its tests. They see only the work folder, and may allow no mounts.
  bool for_other_machines = false;
  /// Needed to tell which of the user's objects can be taken.
  TestFrameworks frameworks;
};

/// Among the names of targets, it stands for all that are built by default.
inline constexpr std::string_view default_targets = "all";

struct BuildCounts {
  std::uint64_t compiled = 0;
  std::uint64_t reused = 0;
};

/// A compilation that has failed.
struct FailedCompilation {
  Path source;
  /// Checks its syntax again, with the sources as they are then, and makes no file.
  Command syntax_check;
  /// The user's path of a header that only this compilation includes, after the prelude, if it exists.
  Path own_header;
};

/// A configured copy of the project, to be edited and built without touching the user's files.
class ShadowBuild {
public:
  virtual ~ShadowBuild() = default;

  /// Holds the copies of the sources and of the build folder, and all else that a build writes.
  virtual Path root() const = 0;
  /// Where CMutate itself reads and writes the copy of a file. Links are followed, so all names of a file
  /// give one path, and none leads back to the original. Paths outside the copied folders come back as they
  /// are.
  virtual Path to_shadow(const Path& user_path) const = 0;
  /// The name of that copy for a command that runs under `mounts()`: the user's own, if there are any.
  virtual Path as_seen(const Path& user_path) const { return to_shadow(user_path); }
  /// Maps every path of the copy that occurs in a text, such as a log, back to the user's.
  virtual std::string to_user(std::string_view text) const = 0;
  /// What every command that runs in the copy needs mounted, to find it at the user's own paths. Empty where
  /// the copy goes by other paths.
  virtual std::vector<BindMount> mounts() const = 0;

  /// The user's text of a file, if it is still the one that was copied.
  virtual std::optional<std::string> copied_text(const Path& /*user_file*/) const { return {}; }
  /// Gives the copies of these user's files these texts, and every other file the user's text. A copy that
  /// already has its text, from this run or an earlier one, keeps its time stamp.
  virtual void set_sources(const std::map<Path, std::string>& texts) = 0;

  /// Builds these targets, or the default ones if there are none, and goes on past errors. It writes only
  /// below `root()` and in the temporary folder.
  virtual Command build_command(const std::vector<std::string>& targets, unsigned jobs) const = 0;
  /// Whether, by its output, a failed build failed in a compiler or linker rather than in a step that runs
  /// the project's own programs.
  virtual bool failed_to_compile(std::string_view build_output) const = 0;
  /// Leaves out those with a precompiled header.
  virtual std::vector<FailedCompilation> failed_compilations(std::string_view /*build_output*/) const {
    return {};
  }
  /// Gives these compilations' own headers these texts, and removes all others.
  virtual void set_own_headers(const std::map<Path, std::string>& /*texts*/) {}
  /// The objects made since this was opened.
  virtual BuildCounts counts() const = 0;

  /// How the user's presets run tests, with its paths leading into the copy.
  virtual TestPreset test_preset() const { return {}; }

  /// After a build: for each built target, the user's files that its objects were compiled from, headers
  /// included. Files outside the copied folders, such as system headers, are named as they are.
  virtual std::map<std::string, std::set<Path>> inputs_by_target() const = 0;
  /// By the user's path, a digest of each file that was copied, as the user has it, and of each that the
  /// build generated, programs and the build system's own records aside. They are the same in any checkout.
  virtual std::map<Path, std::string> file_digests() const = 0;
  /// The project's compilations with the build folder's paths pointing into the copy, where a build has put
  /// the generated files.
  virtual std::vector<Compilation> compilations_with_generated_files() const = 0;
};

/// The user's configured project.
class BuildSystem {
public:
  virtual ~BuildSystem() = default;

  virtual const Project& project() const = 0;
  /// Where CMutate keeps its work files for this build folder and configuration. It lies outside the sources.
  virtual Path work_folder() const = 0;
  /// Makes the copy, or brings it up to date, and configures it. It builds nothing.
  virtual std::unique_ptr<ShadowBuild> open_shadow(const ShadowOptions& options) = 0;
  /// Opens a copy of the project in which these changes are undone, configured as this one is. The observer
  /// must outlive it.
  virtual std::unique_ptr<BuildSystem> open_earlier(const ChangedFiles& changes, Observer& observer) = 0;
};

} // namespace cmutate
