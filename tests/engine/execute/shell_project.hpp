#pragma once

#include "engine/baseline/case_split.hpp"
#include "engine/execute/mutant_tester.hpp"
#include "tests/support/listener.hpp"
#include "tests/support/scratch.hpp"

namespace cmutate::test {

using Words = std::vector<std::string>;

/// Tests, a framework and a build that are all small shell scripts, in real sandboxes. The scripts find
/// `./probe`, and the text of `code.c` as it was last built in `built`.
class ShellProject final : public TestList {
public:
  explicit ShellProject(unsigned workers = 1);
  ~ShellProject() override;

  /// It passes with exit code 0, and skips with 77.
  Test& add(const std::string& name, const std::string& script);
  /// Runs `probe` itself, which can be forked.
  Test& add_probe(const std::string& name, const Words& arguments);
  /// The cases are named "a", "b" and so on. They share their shell.
  Test& add_cases(const std::string& name, const Words& scripts);

  /// The next runs of the test fail at each "x" and pass at each "p", whatever they do.
  void force_outcomes(const std::string& name, const std::string& outcomes) { forced_[name] = outcomes; }

  /// Makes the baseline. The tester and the list of runs start afresh, unless `keep_runs` is set.
  void measure(Splitting splitting = Splitting::all, bool keep_runs = false);
  UnitIndex index_of(const std::string& id) const;
  MeasuredUnit& unit(const std::string& id) { return baseline.units.at(index_of(id)); }
  Suite& suite(const std::string& name) { return baseline.suites.at(unit(name).test); }
  Words ids() const;

  /// A mutant that these units cover: a switch, or an edit that makes this the text of `code.c`.
  MutantJob switched(std::uint32_t slot, const Words& ids);
  MutantJob edited(const std::string& text, const Words& ids);
  MutantTester& tester() { return *tester_; }
  TestRunner& runner() { return *runner_; }

  /// What has run since the last call, with commas between: "test", "test a b" with its cases, "build
  /// target", "driver" for a run of the driver.
  std::string runs();

  SandboxPool& pool() { return *pool_; }
  Path tree() const { return folder_.path() / "tree"; }
  /// All workers may write here, and see the same.
  Path common() const { return folder_.path() / "common"; }

  const std::vector<Test>& tests() const override { return tests_; }
  std::vector<Path> required_files(std::size_t test) const override;
  Outcome outcome(std::size_t test, const ProcessResult& result) const override;
  Command driver_command(std::span<const std::size_t> tests) const override;
  std::optional<DriverReport> read_driver_run(const ProcessResult& result) const override;

  Settings settings;
  BaselineOptions options{.repeats = false};
  Baseline baseline;
  Listener listener;
  bool checks_driver = false;
  /// Whether tests may write to `common()`. Then each of them counts as leaving files.
  bool has_common_folder = false;
  /// What the driver does before it runs tests.
  std::string hook = ":";
  /// By the name of the test.
  std::map<std::string, std::vector<Path>> required;

private:
  class Build;

  void log(std::string run) const;

  TemporaryFolder folder_;
  unsigned workers_;
  std::vector<Test> tests_;
  SourceFile file_;
  unsigned jobs_made_ = 0;
  std::unique_ptr<Build> build_;
  EditRules rules_;
  std::unique_ptr<SandboxPool> pool_;
  std::unique_ptr<SandboxRunner> runner_;
  std::unique_ptr<MutantTester> tester_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> forced_;
  mutable Words runs_;
};

} // namespace cmutate::test
