#pragma once

#include "engine/execute/test_runner.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/sandbox/sandbox_pool.hpp"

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

/// Edits and builds in the sandbox that the pool holds for a worker.
class SandboxEditBuilder final : public EditBuilder {
public:
  SandboxEditBuilder(SandboxPool& pool, unsigned worker, Sandbox& sandbox, EditRules rules)
      : pool_(pool), worker_(worker), sandbox_(sandbox), rules_(std::move(rules)) {}

  void write(const Path& user_file, std::string_view text) override;
  std::optional<BuildFailure> build(const std::vector<std::string>& targets) override;
  void start_over() override { pool_.start_over(worker_); }
  bool uses_stand_ins() const override { return uses_stand_ins_; }
  void record_inputs(RunInputs& inputs) override { inputs_ = &inputs; }

private:
  ProcessResult run(const Command& build);

  SandboxPool& pool_;
  unsigned worker_;
  Sandbox& sandbox_;
  EditRules rules_;
  std::set<std::string> built_;
  bool built_all_ = false;
  bool uses_stand_ins_ = false;
  RunInputs* inputs_ = nullptr;
};

} // namespace cmutate
