#pragma once

#include "engine/execute/test_runner.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/sandbox/sandbox_pool.hpp"

#include <mutex>

namespace cmutate {

/// How edits of the shadow build are built.
struct EditRules {
  const ShadowBuild* build = nullptr;
  /// The targets that the chosen tests need.
  std::vector<std::string> targets;
  unsigned jobs = 1;
  /// The time limit for each of the project's own programs that the build runs.
  double step_seconds = 0;
};

/// The compilations in which edits of a file have failed. Checking their syntax first saves the rest of the
/// build for most later edits that do not compile. Safe on any thread.
class FailingCompilations {
public:
  /// An edited file, and the targets that are built.
  using Edited = std::pair<Path, std::vector<std::string>>;
  struct Checks {
    /// The one that failed last is first.
    std::vector<Command> commands;
    /// The time that the checks of one edit are worth.
    double seconds = 0;
  };

  Checks checks_for(const Edited& edited) const;
  /// `build_seconds` is 0 if a check, and not a build, found the failure.
  void note_failure(const Edited& edited, const std::vector<Command>& checks, double build_seconds);

private:
  mutable std::mutex mutex_;
  std::map<Edited, Checks> checks_;
};

/// Edits and builds in the sandbox that the pool holds for a worker.
class SandboxEditBuilder final : public EditBuilder {
public:
  SandboxEditBuilder(SandboxPool& pool, unsigned worker, Sandbox& sandbox, EditRules rules,
                     FailingCompilations& failing)
      : pool_(pool), worker_(worker), sandbox_(sandbox), rules_(std::move(rules)), failing_(failing) {}

  void write(const Path& user_file, std::string_view text) override;
  void switch_on(const CompileTimeSwitch& which) override;
  std::optional<BuildFailure> build(const std::vector<std::string>& targets) override;
  void start_over() override { pool_.start_over(worker_); }
  bool uses_stand_ins() const override { return uses_stand_ins_; }
  void record_inputs(RunInputs& inputs) override { inputs_ = &inputs; }

private:
  ProcessResult run(Command build);
  ProcessResult check_and_build(const std::vector<std::string>& targets);

  SandboxPool& pool_;
  unsigned worker_;
  Sandbox& sandbox_;
  EditRules rules_;
  FailingCompilations& failing_;
  Path edited_file_;
  /// Set if the compiler may evaluate all switches. That keeps GCC from using a precompiled header.
  std::optional<std::uint32_t> compile_time_slot_;
  std::set<std::string> built_;
  bool built_all_ = false;
  bool uses_stand_ins_ = false;
  RunInputs* inputs_ = nullptr;
};

} // namespace cmutate
