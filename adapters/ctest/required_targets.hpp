#pragma once

#include "adapters/ctest/properties.hpp"
#include "engine/ports/shadow_build.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

using TargetNames = std::set<std::string>;

struct RequiredTargets {
  TargetNames targets;
  /// False for a script or a foreign program, which may use anything.
  bool complete = false;

  /// Whether the test may run code of `others`, which must include every target that depends on one of them.
  bool may_use(const TargetNames& others) const;
};

/// Finds the targets that a test uses. CMake knows only what a program links, but a program may also start or
/// load others. So this overestimates: it adds every module, and each program or shared library that is named
/// in the test's command or environment, or in a string in the program's code or flags.
class TargetFinder {
public:
  /// `inputs` lists further files that each target is compiled from, if an earlier build has revealed them.
  TargetFinder(const Project& project, const ShadowBuild& build,
               std::map<std::string, std::set<Path>> inputs);

  /// How many words of the test's command come before the project's program, to start it.
  std::size_t launcher_size(const ListedTest& test) const;
  RequiredTargets of_test(const ListedTest& test);
  /// The targets for the tests that a discovery script may add. Such a script is named after its program.
  RequiredTargets of_script(const Path& script);

  /// The custom targets that a plain build runs, which may put the tests' data in place.
  const TargetNames& default_steps() const { return default_steps_; }

private:
  void index(const Target& target);
  void add_named(std::string_view text, TargetNames& targets) const;
  void add_named_or_held(std::string_view text, TargetNames& targets) const;
  const TargetNames& named_in_file(const Path& file);
  const TargetNames& named_in_target(const std::string& name);
  const TargetNames& used_by(const std::string& name);

  const Project& project_;
  const ShadowBuild& build_;
  std::map<std::string, std::set<Path>> inputs_;
  std::map<std::string, std::set<std::string>> definitions_;
  std::map<std::string, const Target*> targets_;

  /// These three look up targets by the paths and names that test commands use.
  std::map<Path, std::string> program_at_;
  std::map<Path, TargetNames> held_in_folder_;
  std::map<std::string, TargetNames, std::less<>> by_file_name_;
  std::set<std::size_t> launcher_sizes_;
  TargetNames shared_libraries_;
  TargetNames modules_;
  TargetNames default_steps_;
  /// A step that depends on other targets may turn their code into any test's data.
  bool steps_use_code_ = false;

  std::map<Path, TargetNames> named_in_file_;
  std::map<std::string, TargetNames> named_in_target_;
  std::map<std::string, TargetNames> used_by_;
};

} // namespace cmutate
