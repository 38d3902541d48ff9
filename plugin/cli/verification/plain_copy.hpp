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
  /// With none, it only builds.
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

  /// With no edit. Throws if it fails.
  void build(std::vector<std::string> targets);

  /// Confined, and undone afterwards.
  AttemptResult run(const Attempt& attempt);

private:
  SandboxSpec sandbox_spec() const;
  Limits limits(double seconds) const;

  const Project& project_;
  const Settings& settings_;
  Path work_folder_;
  /// A later call finds the copy built, and could not tell how long an edit to a header may take.
  BuildRecord record_;
  std::unique_ptr<ShadowBuild> shadow_;
  std::vector<std::string> targets_;
  std::shared_ptr<KnownActs> known_acts_ = std::make_shared<KnownActs>();
  bool needs_stand_ins_ = false;
};

} // namespace cmutate
