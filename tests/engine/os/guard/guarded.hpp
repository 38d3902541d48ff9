#pragma once

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/sandbox/sandbox_pool.hpp"
#include "engine/support/environment.hpp"
#include "tests/support/actor.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {

/// A sandbox with namespaces, or without. Its scripts know `$ACTOR`, and three folders that are not theirs:
/// `$HOME`, `$SHARED` within the temporary folder, and `$ELSEWHERE`.
class Guarded : public testing::TestWithParam<bool> {
protected:
  Guarded() {
    setenv("CMUTATE_NO_NAMESPACES", GetParam() ? "0" : "1", 1);
    setenv("HOME", home_.path().c_str(), 1);
    fs::create_directory(spec_.tree);
  }
  ~Guarded() override {
    unsetenv("CMUTATE_NO_NAMESPACES");
    setenv("HOME", real_home_.c_str(), 1);
  }

  Sandbox& sandbox() {
    if (!sandbox_)
      sandbox_.emplace(spec_, 0, SandboxPool::can_use_overlays(spec_) ? Overlays::yes : Overlays::none);
    return *sandbox_;
  }

  ProcessResult run(const std::string& script, const RunOptions& style = {}) {
    return sandbox().run({.arguments = {"sh", "-ec", script},
                          .directory = spec_.tree,
                          .environment = {{"ACTOR", actor_program()},
                                          {"SHARED", shared_.path()},
                                          {"ELSEWHERE", elsewhere_.path()}}},
                         style);
  }

  ProcessResult run_as_mutant(const std::string& script) {
    sandbox().probe_memory().switch_on({0}, {});
    ProcessResult result = run(script);
    sandbox().probe_memory().switch_off();
    return result;
  }

  static std::string denial_in(const ProcessResult& result) {
    const OutsideAccess* denial = first_denial(result);
    return denial == nullptr ? "" : denial->text;
  }

  bool has_overlay_on(const Path& path) {
    return std::ranges::any_of(sandbox().overlaid_folders(),
                               [&](const Path& folder) { return is_within(path, folder); });
  }

  std::string real_home_ = environment_variable("HOME");
  TemporaryFolder work_;
  TemporaryFolder shared_;
  TemporaryFolder home_{installation_prefix()};
  TemporaryFolder elsewhere_{installation_prefix()};
  SandboxSpec spec_{.tree = work_.path() / "tree", .work_folder = work_.path(), .probes = {1, 1}};

private:
  std::optional<Sandbox> sandbox_;
};

} // namespace cmutate::test
