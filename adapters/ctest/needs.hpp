#pragma once

#include "adapters/ctest/listing.hpp"
#include "engine/ports/shadow_build.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

using TargetNames = std::set<std::string>;

struct Needs {
  TargetNames targets;
  /// False for a script or a foreign program, which may use anything.
  bool complete = false;

  /// Whether code of these may run. With a target, they must hold all that depend on it.
  bool may_use(const TargetNames& others) const;
};

/// Works out which targets a test uses. CMake knows only what a program links, while a program may also start
/// or load others. So this errs towards more: it adds every module, and each program or shared library that
/// is named in the test's command or environment, or in a string in the code or the flags of what it runs.
class NeedFinder {
public:
  /// `inputs` has further files that targets are compiled from, where a build has told.
  NeedFinder(const Project& project, const ShadowBuild& build, std::map<std::string, std::set<Path>> inputs);

  Needs of_test(const ListedTest& test);
  /// What the tests need that a discovery script may add. Such scripts are named after their program.
  Needs of_script(const Path& script);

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

  /// By the paths that the tests' commands use.
  std::map<Path, std::string> program_at_;
  std::map<Path, TargetNames> held_in_folder_;
  std::map<std::string, TargetNames, std::less<>> called_;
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
