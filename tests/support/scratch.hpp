#pragma once

#include "engine/model/command.hpp"
#include "engine/support/files.hpp"

#include <string>
#include <vector>

namespace cmutate::test {

/// A path within this repository, for reading only.
Path repository_path(const Path& relative);

/// The program that this build has made.
Path cmutate_program();

/// Puts a copy of the program of `probe.c` into the folder, and returns its path.
Path put_probe_in(const Path& folder);

/// Runs a program, and throws with its output unless it succeeds.
std::string must_run(const std::vector<std::string>& arguments, const Path& directory = {});

/// Runs git in a folder, as a user who can commit on any machine.
std::string git(const Path& folder, std::vector<std::string> words);

/// Makes the folder a repository, with all its files in one commit on `main`.
void make_repository(const Path& folder);

/// Writes a file that can be run.
void write_script(const Path& file, std::string_view text);

struct Toolchain {
  std::string name;
  std::string c;
  std::string cxx;
};
inline const Toolchain gcc{"gcc", "gcc", "g++"};
inline const Toolchain clang{"clang", "clang-19", "clang++-19"};

/// A CMake project in a temporary folder of its own, with `source` and `build` side by side.
class ScratchProject {
public:
  ScratchProject() = default;
  /// A copy of that folder of `integration-fixtures`.
  explicit ScratchProject(const std::string& fixture);

  Path root() const { return folder_.path(); }
  Path source() const { return root() / "source"; }
  Path build() const { return root() / "build"; }

  /// Paths are relative to the sources.
  void write(const Path& file, std::string_view text) const;
  std::string read(const Path& file) const;
  /// Throws unless the file holds `before`.
  void replace(const Path& file, std::string_view before, std::string_view after) const;

  /// A Debug build with Ninja, unless the arguments say otherwise.
  void configure(const Toolchain& toolchain = gcc, const std::vector<std::string>& arguments = {}) const;
  void compile() const;

private:
  TemporaryFolder folder_;
};

} // namespace cmutate::test
