#include "engine/writer/proof.hpp"

#include "engine/execute/limits.hpp"
#include "engine/execute/sandbox_runner.hpp"
#include "engine/report/reported_mutant.hpp"
#include "engine/select/lexical/test_source.hpp"
#include "engine/support/compiler_errors.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/compile_check.hpp"
#include "engine/writer/formatting.hpp"

namespace cmutate::writer {
namespace {

using Names = std::vector<std::string>;

EnvironmentChanges choosing(const Names& tests) {
  return {{chosen_tests_variable, "," + join(tests, ",") + ","}};
}

/// Its cases may clash through a global variable, so the others get another try.
void refute_last(const Candidate& candidate) {
  candidate.search->refute(
      *candidate.scenarios.back(),
      "A test was found, but it fails in the test program, as after other tests or with other flags");
}

/// Builds the test programs with the written tests as they are, and with each candidate behind its guard.
void build_guarded(std::vector<Candidate>& candidates, const WrittenTests& written, Workspace& workspace) {
  while (!candidates.empty()) {
    std::map<Path, std::vector<const WrittenTest*>> by_file;
    for (const WrittenTest& test : written.tests)
      if (std::ranges::count(candidates, test.name, &Candidate::replaces) == 0)
        by_file[normal_path(test.file, workspace.project().source_root)].push_back(&test);
    for (const Candidate& candidate : candidates)
      by_file[candidate.file->path()].push_back(&candidate.text.guarded);
    std::map<Path, std::string> texts;
    for (const auto& [file, tests] : by_file) texts[file] = with_tests(read_file(file), tests);
    const std::optional<std::string> failure = workspace.tree().build(texts);
    if (!failure) return;
    workspace.observer().detail("The new tests do not build:\n" +
                                std::string(lines_around_first_error(*failure)));
    if (drop_those_that_do_not_link(candidates, *failure)) continue;
    for (const Candidate& candidate : std::exchange(candidates, {}))
      for (const KillingScenario* scenario : candidate.scenarios)
        candidate.search->refute(*scenario,
                                 "A test was found, but does not build: " +
                                     std::string(first_compiler_error(*failure).value_or("the build fails")));
  }
}

class Prover {
public:
  Prover(const Results& results, Workspace& workspace, WrittenTests& written)
      : results_(results), workspace_(workspace), written_(written),
        list_(workspace.tools().test_driver.list(workspace.tree().shadow(), {workspace.settings().tests})),
        pool_(workspace.tree().sandbox_spec(), workspace.settings().jobs),
        runner_(pool_, *list_, unmeasured_, workspace.tree().edit_rules()) {
    pool_.known_accesses().load(workspace.tools().work_folder());
    const std::vector<Test>& tests = list_->tests();
    unmeasured_.suites.resize(tests.size());
    for (std::size_t test = 0; test < tests.size(); ++test) {
      unmeasured_.units.push_back({.test = test});
      unmeasured_.suites[test].by_driver = needs_driver(tests, unmeasured_, test);
    }
  }

  void prove(const std::vector<Candidate>& candidates) {
    std::map<std::string, std::vector<const Candidate*>> by_target;
    for (const Candidate& candidate : candidates)
      by_target[candidate.file->compilation.target].push_back(&candidate);
    std::set<const Candidate*> passing;
    for (const auto& [target, of_target] : by_target) passing.merge(passing_together(of_target));

    const std::vector<const Candidate*> best_first(passing.begin(), passing.end());
    for (const Candidate* candidate : best_first) add_case_unit(*candidate);
    const unsigned workers = runner_.can_edit_in_parallel() ? runner_.workers() : 1;
    workspace_.observer().begin("Proving tests on real edits", best_first.size());
    parallel_for(best_first.size(), workers, [&](std::size_t index, unsigned worker) {
      prove_one(*best_first[index], worker, workers);
      workspace_.observer().step();
    });
  }

private:
  /// The tests that run the candidate: its own, if the driver has discovered it, or else those of its
  /// program.
  std::set<UnitIndex> units_of(const Candidate& candidate) const {
    const std::vector<Test>& tests = list_->tests();
    std::set<std::string_view> of_file;
    for (const TestUnit& unit : results_.tests)
      if (unit.file == candidate.text.test.file) of_file.insert(unit.test);
    std::set<UnitIndex> own;
    std::set<UnitIndex> of_program;
    for (UnitIndex unit = 0; unit < tests.size(); ++unit) {
      if (tests[unit].chosen && tests[unit].name.ends_with(candidate.text.test.name)) own.insert(unit);
      if (of_file.contains(tests[unit].name)) of_program.insert(unit);
    }
    return own.empty() ? of_program : own;
  }

  /// Where the framework can run the candidate alone, that saves running all the other cases.
  void add_case_unit(const Candidate& candidate) {
    const TestFramework* framework = candidate.file->framework;
    const std::set<UnitIndex> units = units_of(candidate);
    if (framework == nullptr || !framework->traits().case_functions.registrations.empty() ||
        units.size() != 1)
      return;
    const Test& test = list_->tests()[*units.begin()];
    Suite& suite = unmeasured_.suites[*units.begin()];
    if (!test.divisible || suite.by_driver || framework->single_case(test.command)) return;
    const TestFrameworks only({framework});
    const std::string text = with_tests(candidate.file->text, {&candidate.text.test});
    const TestSource source(text, only);
    for (const CaseBlock& block : source.cases())
      if (block.name.ends_with(candidate.text.test.name)) {
        suite.framework = framework;
        case_units_[&candidate] = static_cast<UnitIndex>(unmeasured_.units.size());
        unmeasured_.units.push_back({.test = *units.begin(), .test_case = TestCase{block.name}});
      }
  }

  RunStatus run(unsigned worker, const std::set<UnitIndex>& units, const Names& chosen, double seconds,
                double* took = nullptr) {
    for (const UnitIndex unit : units) {
      Limits limits = baseline_limits(runner_.test_of(unit), workspace_.settings().limits);
      if (seconds > 0) limits.wall_seconds = seconds;
      const TestRunResult result = runner_.run(worker, {.units = {unit},
                                                        .limits = limits,
                                                        .with_stand_ins = true,
                                                        .records_inputs = false,
                                                        .variables = choosing(chosen)});
      if (took != nullptr) *took += result.cost.wall_seconds;
      if (!result.ok()) return result.status;
    }
    return RunStatus::passed;
  }

  /// Where the driver runs each case in a process of its own, people still run the whole program by hand.
  bool passes_by_hand(const std::set<UnitIndex>& units, const Candidate& candidate, const Names& chosen) {
    const Test& test = list_->tests()[*units.begin()];
    const TestFramework* framework = candidate.file->framework;
    if (framework == nullptr || !framework->single_case(test.command)) return true;
    Command program = test.command;
    program.arguments.resize(1);
    const auto passes = [&](const Names& names) {
      ProcessResult result;
      pool_.hold(0, [&](Sandbox& sandbox) {
        result = sandbox.run(program, {.limits = baseline_limits(test, workspace_.settings().limits),
                                       .with_stand_ins = true,
                                       .records_inputs = false,
                                       .variables = choosing(names)});
      });
      return result.succeeded();
    };
    return passes(chosen) || !passes({});
  }

  /// One test may leave a state behind in which another fails.
  std::set<const Candidate*> passing_together(const std::vector<const Candidate*>& candidates) {
    std::set<const Candidate*> passing;
    Names names;
    std::set<UnitIndex> units;
    const std::function<void(std::span<const Candidate* const>)> add =
        [&](std::span<const Candidate* const> more) {
          Names all_names = names;
          std::set<UnitIndex> all_units = units;
          for (const Candidate* candidate : more) {
            all_names.push_back(candidate->text.test.name);
            all_units.merge(units_of(*candidate));
          }
          if (!all_units.empty() && run(0, all_units, all_names, 0) == RunStatus::passed &&
              passes_by_hand(all_units, *more.front(), all_names)) {
            passing.insert(more.begin(), more.end());
            names = all_names;
            units = all_units;
          } else if (more.size() == 1) {
            refute_last(*more.front());
          } else {
            add(more.first(more.size() / 2));
            add(more.subspan(more.size() / 2));
          }
        };
    add(candidates);
    return passing;
  }

  /// Empty if the test fails on the real edit, and nothing else does.
  std::string fault_on_edit(const Candidate& candidate, const std::set<UnitIndex>& units, unsigned worker,
                            unsigned workers, double seconds) {
    const WrittenTest& test = candidate.text.test;
    const std::vector<ReportedMutant> reported = all_reported(results_);
    const ReportedMutant& edit = *std::ranges::find(reported, test.kills.front(),
                                                    [](const ReportedMutant& it) { return it.mutant->id; });
    const std::vector<std::string> targets{candidate.file->compilation.target};
    std::string fault;
    runner_.with_edits(worker, {targets, workers}, [&](EditBuilder& builder) {
      builder.write(normal_path(edit.file->path, workspace_.project().source_root),
                    edit.file->mutated_text(*edit.mutant));
      if (builder.build(targets))
        fault = "Its real edit does not build";
      else if (const RunStatus without = run(worker, units, {}, seconds); without == RunStatus::hung)
        fault = "With its real edit, the other tests take too long for a proof";
      else if (without != RunStatus::passed)
        fault = "The tests already fail on its real edit, so `cmutate run` should now count it as killed";
      else if (run(worker, units, {test.name}, seconds) != RunStatus::failed)
        fault = "A test was found, but its program still passes with the real edit";
    });
    return fault;
  }

  void prove_one(const Candidate& candidate, unsigned worker, unsigned workers) {
    const WrittenTest& test = candidate.text.test;
    double seconds = 0;
    const auto own_case = case_units_.find(&candidate);
    std::set<UnitIndex> units =
        own_case == case_units_.end() ? units_of(candidate) : std::set{own_case->second};
    RunStatus status = run(worker, units, {test.name}, 0, &seconds);
    if (status == RunStatus::incomplete)
      status = run(worker, units = units_of(candidate), {test.name}, 0, &seconds);
    const bool passes = status == RunStatus::passed;
    const std::string fault =
        passes ? fault_on_edit(candidate, units, worker, workers, 5 + (10 * seconds)) : "";
    const std::scoped_lock lock(mutex_);
    if (!passes) return refute_last(candidate);
    for (const KillingScenario* scenario : candidate.scenarios)
      if (!fault.empty() && std::ranges::count(scenario->kills, test.kills.front()) > 0)
        candidate.search->refute(*scenario, fault);
    if (!fault.empty()) return;
    std::erase_if(written_.tests,
                  [&](const WrittenTest& earlier) { return earlier.name == candidate.replaces; });
    // Proofs end in any order, but the tests must stay in the one in which they have passed.
    const auto later = std::distance(proved_.insert(&candidate).first, proved_.end()) - 1;
    written_.tests.insert(written_.tests.end() - later, test);
  }

  const Results& results_;
  Workspace& workspace_;
  WrittenTests& written_;
  std::unique_ptr<TestList> list_;
  SandboxPool pool_;
  Baseline unmeasured_;
  SandboxRunner runner_;
  std::map<const Candidate*, UnitIndex> case_units_;
  std::set<const Candidate*> proved_;
  std::mutex mutex_;
};

} // namespace

void prove_tests(std::vector<Candidate> candidates, const Results& results, Workspace& workspace,
                 WrittenTests& written) {
  workspace.observer().begin("Building the new tests", 0);
  format_tests(candidates, workspace);
  drop_those_with_warnings(candidates, workspace);
  build_guarded(candidates, written, workspace);
  if (!candidates.empty()) Prover(results, workspace, written).prove(candidates);
}

} // namespace cmutate::writer
