#include "plugin/cli/verification/verifier.hpp"

#include "adapters/ctest/ctest_driver.hpp"
#include "engine/model/request.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t quoted_ctest_lines = 20;

/// In a parallel build the same lines come in any order.
std::multiset<std::string_view> lines_in_any_order(std::string_view output) {
  const std::vector<std::string_view> lines = split_lines(output);
  return {lines.begin(), lines.end()};
}

} // namespace

Verifier::Verifier(BuildSystem& build_system, const Results& report, TestFilter filter,
                   const Settings& settings, Observer& observer)
    : project_(build_system.project()), report_(report), filter_(std::move(filter)), settings_(settings),
      observer_(observer), copy_(build_system, settings, observer), driver_(make_ctest_driver(project_)) {
  observer.begin("Building a plain copy", 0);
  copy_.build(targets_for(filter_));
  list_ = driver_->list(copy_.shadow(), {filter_});

  observer.begin("Running ctest with no edit", 0);
  run_baseline();
}

std::vector<std::string> Verifier::targets_for(const TestFilter& filter) const {
  std::vector<std::string> targets = driver_->targets_needed(copy_.shadow(), {filter});
  // Building only the tests' targets is a shortcut, so it is taken only if the user has narrowed the tests.
  if (!targets.empty() && filter.names.empty()) targets.emplace_back("all");
  return targets;
}

bool Verifier::run_baseline() {
  const AttemptResult result = copy_.run({.tests = passing_tests({filter_})});
  const CTestFailures failures = read_ctest_failures(result.ctest.output);
  std::vector<std::string> failed = failures.failed;
  failed.insert(failed.end(), failures.timed_out.begin(), failures.timed_out.end());
  const std::size_t known = failing_.size();
  failing_.insert(failed.begin(), failed.end());

  if ((!result.ctest.succeeded() && failed.empty()) || passing_tests({filter_}).empty()) {
    const std::string& output = result.build.succeeded() ? result.ctest.output : result.build.output;
    throw Error(
        fmt::format("no test passes, even with no edit:\n{}",
                    last_lines(copy_.shadow().to_user(output), quoted_ctest_lines)),
        "Make `ctest` pass first. If tests write outside the project, add the folders to `tests.writable`.");
  }
  if (failing_.size() > known) observer_.warn("Left out for failing with no edit: " + join(failed, ", "));
  baseline_seconds_ = std::max(baseline_seconds_, result.ctest.wall_seconds);
  idle_build_output_ = result.build.output;
  for (const OutsideAccess& act : result.ctest.outside_accesses) usual_denials_.insert(act.text);
  return failing_.size() > known;
}

std::vector<std::string> Verifier::passing_tests(const std::vector<TestFilter>& filters) const {
  std::vector<std::string> names;
  const std::vector<Test>& tests = list_->tests();
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const auto chooses = [&](const TestFilter& filter) { return driver_->chooses(filter, *list_, index); };
    if (tests[index].chosen && !failing_.contains(tests[index].name) && std::ranges::any_of(filters, chooses))
      names.push_back(tests[index].name);
  }
  return names;
}

std::optional<double> Verifier::seconds_alone(const Test& test) {
  if (list_->tests().size() == 1) return baseline_seconds_;
  const auto [known, is_new] = seconds_alone_.try_emplace(test.name);
  if (is_new) {
    const ProcessResult ctest = copy_.run({.targets = test.targets, .tests = {test.name}}).ctest;
    if (ctest.succeeded()) known->second = ctest.wall_seconds;
  }
  return known->second;
}

double Verifier::timeout_for(double measured_seconds) const {
  constexpr double spare_seconds = 5;
  return std::max((settings_.limits.timeout_multiplier * measured_seconds) + spare_seconds,
                  settings_.limits.timeout.value_or(0));
}

Observation Verifier::observe(const Attempt& attempt) {
  using Kind = Observation::Kind;
  const auto [build, ctest] = copy_.run(attempt);
  if (build.ending == Ending::exited && !build.succeeded() && copy_.shadow().failed_to_compile(build.output))
    return observe_compile_failure(copy_.shadow().to_user(build.output));
  if (build.ending == Ending::not_started)
    throw Error("the build " + describe_ending(build), "Check `cmutate doctor`.");
  for (const ProcessResult* step : {&build, &ctest})
    for (const OutsideAccess& act : step->outside_accesses)
      if (act.denied && !step->succeeded() && !usual_denials_.contains(act.text))
        return {Kind::denied, act.text};
  if (!build.succeeded()) return {Kind::step_failed};
  if (lines_in_any_order(build.output) == lines_in_any_order(idle_build_output_))
    return {Kind::nothing_rebuilt};
  if (attempt.tests.empty() || ctest.succeeded()) return {Kind::passed};
  if (ctest.ending == Ending::over_wall_time || ctest.ending == Ending::deadlocked)
    return {Kind::test_hung, "a test"};
  if (ctest.ending == Ending::not_started)
    throw Error("ctest " + describe_ending(ctest), "Check `cmutate doctor`.");

  const CTestFailures failures = read_ctest_failures(ctest.output);
  // A test that fails without an edit still runs if it is another test's fixture.
  for (const std::string& name : failures.failed)
    if (!failing_.contains(name)) return {Kind::test_failed, name};
  for (const std::string& name : failures.timed_out)
    if (!failing_.contains(name)) return {Kind::test_hung, name};
  if (failures.failed.empty() && failures.timed_out.empty()) return {Kind::test_failed, "ctest"};
  return {Kind::passed};
}

/// Runs the reported killer first. If that passes, or there is none, runs all tests.
std::optional<Observation> Verifier::observe_killer(Attempt edit, const std::string& killer) {
  const Test& test = *std::ranges::find(list_->tests(), killer, &Test::name);
  const std::optional<double> seconds = seconds_alone(test);
  if (!seconds) return std::nullopt;
  edit.targets = test.targets;
  edit.tests = {killer};
  edit.timeout = timeout_for(*seconds);
  const Observation seen = observe(edit);
  const bool shows_nothing = seen.kind == Observation::Kind::passed ||
                             seen.kind == Observation::Kind::denied ||
                             seen.kind == Observation::Kind::nothing_rebuilt;
  return shows_nothing ? std::nullopt : std::optional(seen);
}

Observation Verifier::observe_all(Attempt edit, const std::vector<TestFilter>& filters, Verdict verdict) {
  if (const TestFilter own = widest_filter(filters); own != filter_ && !passing_tests(filters).empty())
    edit.targets = targets_for(own);
  const auto run_passing_tests = [&](double patience) {
    edit.tests = passing_tests(filters);
    edit.stop_on_failure = failing_.empty();
    edit.timeout = patience * timeout_for(baseline_seconds_);
    return observe(edit);
  };
  Observation seen = run_passing_tests(1);
  if (is_detected(verdict)) return seen;
  // Try again before calling a verdict wrong: the machine may be busy, or a test flaky.
  constexpr double more_patience = 4;
  if (seen.kind == Observation::Kind::test_hung) return run_passing_tests(more_patience);
  if (seen.kind == Observation::Kind::test_failed && run_baseline()) return run_passing_tests(1);
  return seen;
}

std::string Verifier::obstacle_to(const TestUnit& killer, const std::vector<std::string>& tests) const {
  if (failing_.contains(killer.test))
    return killer.case_name.empty()
               ? ""
               : fmt::format("its killer is a case of {}, which fails with no edit too", killer.test);
  const bool is_left_out = std::ranges::find(tests, killer.test) == tests.end();
  return is_left_out ? fmt::format("its killer {} is not among the chosen tests", killer.test) : "";
}

VerdictCheck Verifier::check(const ReportedMutant& reported, const std::vector<TestFilter>& filters) {
  const MutantResult& mutant = *reported.mutant;
  const Verdict verdict = mutant.status.verdict;
  if (!is_checkable(verdict))
    return {Agreement::unchecked, "nothing", "this verdict says nothing about the tests"};
  const Attempt edit{.file = normal_path(reported.file->path, project_.source_root),
                     .text = reported.file->mutated_text(mutant)};

  std::string obstacle;
  if (is_detected(verdict) && mutant.status.killed_by) {
    const TestUnit& killer = report_.tests.at(*mutant.status.killed_by);
    const std::vector<std::string> tests = passing_tests(filters);
    if (std::ranges::find(tests, killer.test) != tests.end())
      if (const auto seen = observe_killer(edit, killer.test)) return compare_verdict(verdict, *seen);
    obstacle = obstacle_to(killer, tests);
  }
  const Observation seen = observe_all(edit, filters, verdict);
  return compare_verdict(verdict, seen, obstacle);
}

} // namespace cmutate
