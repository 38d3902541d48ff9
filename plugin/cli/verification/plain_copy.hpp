#pragma once

#include "adapters/ctest/ctest_run.hpp"
#include "engine/build/runtime/build_record.hpp"
#include "engine/model/settings.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/sandbox/sandbox.hpp"

namespace cmutate {

/// One try of `ctest`, with or without an edit.
struct Attempt {
  /// The user's file; empty for no edit.
  Path file;
  std::string text;
  /// Empty for those that the copy was built with.
  std::vector<std::string> targets;
  /// The tests to run. With none, the trial only builds.
  std::vector<std::string> tests;
  bool stop_on_failure = false;
  /// For each test, in seconds; empty to leave it to CTest.
  std::optional<double> timeout;
};

struct AttemptResult {
  ProcessResult build;
  /// Not started unless the build succeeded.
  ProcessResult ctest;
};

/// A copy of the project that has none of CMutate's code in it, and was built with none of its shortcuts.
class PlainCopy {
public:
  PlainCopy(BuildSystem& build_system, const Settings& settings, Observer& observer);

  const ShadowBuild& shadow() const { return *shadow_; }

  /// Builds the copy with no edit. Throws if that fails.
  void build(std::vector<std::string> targets);

  /// Makes the edit, builds and runs `ctest` under confinement, and undoes it all afterwards.
  AttemptResult run(const Attempt& attempt);

private:
  SandboxSpec sandbox_spec() const;
  Limits limits(double seconds) const;

  const Project& project_;
  const Settings& settings_;
  Path work_folder_;
  /// Stores the first build's time: later calls find the copy built, and need that time to limit the build of
  /// an edit.
  BuildRecord record_;
  std::unique_ptr<ShadowBuild> shadow_;
  std::vector<std::string> targets_;
  std::shared_ptr<KnownAccesses> known_accesses_ = std::make_shared<KnownAccesses>();
  bool needs_stand_ins_ = false;
};

} // namespace cmutate
