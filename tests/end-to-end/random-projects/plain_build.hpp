#pragma once

#include "tests/end-to-end/random-projects/random_project.hpp"

namespace cmutate::test {

enum class RealOutcome { passes, fails, hangs, does_not_build };

struct RealRun {
  RealOutcome outcome = RealOutcome::passes;
  std::string output;
};

/// A random project on disk, which only `cmake` and `ctest` work on.
class PlainBuild {
public:
  /// Writes the project into `parent`, and configures it. CMake takes what it knows of the compilers from
  /// `twin`, if there is one, since detecting them is most of its work.
  PlainBuild(const RandomProject& project, const Path& parent, Path outside,
             const PlainBuild* twin = nullptr);

  const Path& source() const { return source_; }
  const Path& build() const { return build_; }

  /// Writes the files that differ in this version, and takes its environment.
  void update(const RandomProject& project);

  /// A command that runs in the sources, with the project's environment.
  Command command(std::vector<std::string> arguments) const;

  ProcessResult compile() const;
  /// Builds, and runs `ctest` with this time limit for each test.
  RealRun build_and_test(unsigned seconds) const;
  /// Does so while the file holds another text.
  RealRun try_edit(const Path& file, const std::string& text, unsigned seconds) const;

private:
  Path source_;
  Path build_;
  Path outside_;
  EnvironmentChanges environment_;
};

} // namespace cmutate::test
