#pragma once

#include "engine/execute/sandbox_edits.hpp"
#include "engine/ports/test_driver.hpp"

namespace cmutate {

/// Runs tests as their driver would, or through the driver, in the sandboxes of a pool.
class SandboxRunner final : public TestRunner {
public:
  /// `edit_rules` are needed only for real edits.
  SandboxRunner(SandboxPool& pool, const TestList& list, const Baseline& baseline, EditRules edit_rules = {});

  unsigned workers() const override { return pool_.size(); }
  bool can_edit_in_parallel() const override { return !pool_.shares_tree(); }
  /// A run that confinement has disturbed is repeated in a way that avoids that, if there is one.
  TestRunResult run(unsigned worker, const TestRun& test_run) override;
  void with_edits(unsigned worker, const EditBuildOptions& options,
                  const std::function<void(EditBuilder&)>& work) override;
  Command command_for(const Batch& units) const override;

private:
  TestRunResult run_once(unsigned worker, const TestRun& test_run);
  void note_denial(const Batch& units, TestRunResult& result) const;
  Claim claim_for(const TestRun& test_run, const std::vector<std::size_t>& steps) const;
  TestRunResult run_steps(Sandbox& sandbox, const TestRun& test_run,
                          const std::vector<std::size_t>& steps) const;
  void run_by_driver(Sandbox& sandbox, const TestRun& test_run, const std::vector<std::size_t>& steps,
                     const RunOptions& options, TestRunResult& result) const;
  void list_cases(Sandbox& sandbox, const TestRun& test_run, const RunOptions& options,
                  TestRunResult& result) const;
  void imitate_driver(Sandbox& sandbox, const TestRun& test_run, const std::vector<std::size_t>& steps,
                      RunOptions options, TestRunResult& result) const;
  std::vector<std::size_t> steps_of(const TestRun& test_run) const;
  bool is_by_driver(const TestRun& test_run) const;
  void assess_step(std::size_t step, const TestRun& test_run, const ProcessResult& process,
                   TestRunResult& result) const;
  std::vector<const TestCase*> cases_in(const Batch& units) const;

  SandboxPool& pool_;
  const TestList& list_;
  EditRules edit_rules_;
  FailingCompilations failing_compilations_;
};

} // namespace cmutate
