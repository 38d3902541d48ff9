#include "engine/baseline/measured_tests.hpp"

#include "engine/baseline/baseline_cache.hpp"
#include "engine/baseline/case_split.hpp"
#include "engine/baseline/copy_failures.hpp"
#include "engine/baseline/driver_check.hpp"
#include "engine/baseline/foreign_programs.hpp"
#include "engine/baseline/line_coverage.hpp"
#include "engine/baseline/measured_parts.hpp"
#include "engine/baseline/slow_programs.hpp"
#include "engine/build/single/shard_targets.hpp"
#include "engine/execute/limits.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <ranges>

namespace cmutate {
namespace {

constexpr std::size_t most_names_in_a_warning = 10;

/// The units that pass once these files have the user's own text again.
std::vector<UnitIndex> passing_without(const Suspects& files, std::vector<UnitIndex> units,
                                       const Inventory& inventory, TestRunner& runner,
                                       const LimitSettings& limits) {
  runner.with_edits(0, {}, [&](EditBuilder& builder) {
    for (const std::size_t file : files)
      builder.write(inventory.files[file].source.path, inventory.files[file].source.text);
    std::erase_if(units, [&](UnitIndex unit) {
      const TestRun test_run{.units = {unit}, .limits = baseline_limits(runner.test_of(unit), limits)};
      // It must pass twice, or a flaky test could be taken for one that the switches break.
      return builder.build(
                 targets_for(runner.tests(), runner.baseline(), runner.baseline().units[unit].test)) ||
             !runner.run(0, test_run).ok() || !runner.run(0, test_run).ok();
    });
  });
  return units;
}

/// A test that counts copies, measures its stack or reads the sources can fail just because the switches are
/// there. Leaves the mutants of the files at fault to real edits, and returns true if there were any.
bool withdraw_switches_that_break_tests(SingleBuild& build, const Inventory& inventory,
                                        const MeasuredTests& tests, const LimitSettings& limits,
                                        Observer& observer) {
  std::vector<UnitIndex> failing;
  for (UnitIndex unit = 0; unit < tests.baseline.units.size(); ++unit)
    if (tests.baseline.units[unit].health == Health::failing) failing.push_back(unit);
  const Suspects suspects = failing.empty() ? Suspects() : build.rewritten_files();
  if (suspects.empty()) return false;
  observer.begin("Trying the failing tests on the project's own code", 0);
  SandboxRunner runner(*tests.pool, *tests.list, tests.baseline, build.edit_rules());
  const std::vector<UnitIndex> broken = passing_without(suspects, failing, inventory, runner, limits);
  if (broken.empty()) return false;
  const Suspects at_fault = bisect(suspects, [&](const Suspects& files) {
    return passing_without(files, broken, inventory, runner, limits) == broken;
  });
  std::vector<std::string> names;
  for (const UnitIndex unit : broken | std::views::take(most_names_in_a_warning))
    names.push_back(tests.baseline.units[unit].description.id);
  build.withdraw(at_fault, fmt::format("the test {} fails", join(names, " or ")));
  return true;
}

Splitting splitting_for(const std::vector<const Settings*>& used) {
  const auto any_uses = [&](Targeting targeting) {
    return std::ranges::any_of(used,
                               [&](const Settings* settings) { return settings->targeting == targeting; });
  };
  if (any_uses(Targeting::coverage) || any_uses(Targeting::lexical)) return Splitting::all;
  return std::ranges::any_of(used, goes_by_reach, &Settings::targeting) ? Splitting::reaching_mutants
                                                                        : Splitting::failing;
}

void require_a_passing_test(const Project& project, const ShadowBuild& shadow, const Baseline& baseline,
                            const std::vector<std::string>& copy_failures) {
  if (std::ranges::any_of(baseline.units, [&](const MeasuredUnit& unit) {
        return unit.health == Health::good && !baseline.suites[unit.test].skipped;
      }))
    return;
  if (!copy_failures.empty())
    throw Error(
        "no test passes, even with no mutant: " + copy_failures.front(),
        "If you have changed the code since you built it, build it and run `ctest`. Otherwise the test "
        "depends on something in which the copy differs, such as its path or a file that is not copied.");
  const auto failing = std::ranges::find_if(
      baseline.units, [](const MeasuredUnit& unit) { return unit.health != Health::good; });
  const Path& users = project.build_root;
  const std::string cure = fmt::format(
      "A mutant can only be noticed by a test that passes without it. Build, and see them with: "
      "ctest --test-dir {} --output-on-failure\nIf they pass there, they fail only in CMutate's copy, {}.",
      users.string(), shadow.to_shadow(users).string());
  if (failing == baseline.units.end())
    throw Error("no test passes, even with no mutant: all of them are skipped", cure);
  throw Error(fmt::format("no test passes, even with no mutant. {} {}", failing->description.id,
                          baseline.suites[failing->test].failure),
              cure);
}

/// Names a test only if none of its cases is at fault.
void warn_of(Observer& observer, const Baseline& baseline,
             const std::function<bool(const MeasuredUnit&)>& is_meant, std::string_view what) {
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const MeasuredUnit& unit : baseline.units) {
    const Suite& suite = baseline.suites[unit.test];
    const auto is_at_fault = [&](UnitIndex part) {
      return baseline.units[part].health != Health::good || is_meant(baseline.units[part]);
    };
    if (!is_meant(unit) || (!unit.test_case && std::ranges::any_of(suite.cases, is_at_fault))) continue;
    if (++count <= most_names_in_a_warning) names.push_back(unit.description.id);
    if (!unit.test_case && !suite.failure.empty()) observer.detail(unit.description.id + " " + suite.failure);
  }
  if (count > names.size()) names.push_back(fmt::format("and {} more", count - names.size()));
  if (count > 0) observer.warn(fmt::format("with no mutant on, these tests {}: {}", what, join(names, ", ")));
}

void warn_of_unhealthy_tests(const Baseline& baseline, Observer& observer) {
  warn_of(
      observer, baseline, [](const MeasuredUnit& unit) { return unit.health == Health::failing; },
      "fail, so they kill nothing");
  warn_of(
      observer, baseline, [](const MeasuredUnit& unit) { return unit.health == Health::flaky; },
      "pass only some of the time, so they kill nothing");
  warn_of(
      observer, baseline,
      [&](const MeasuredUnit& unit) {
        return unit.health == Health::good && !unit.steady &&
               baseline.units[*baseline.suites[unit.test].whole].health == Health::good;
      },
      "take another path from run to run, so their kills count only if they repeat");
  for (const Suite& suite : baseline.suites)
    if (suite.whole && !suite.failure_after_denial.empty())
      observer.warn(fmt::format("with no mutant on, {} {}", baseline.units[*suite.whole].description.id,
                                suite.failure_after_denial));
}

/// A build's write outside the copy is thrown away. A test that uses that file would get the user's own,
/// which holds no mutant.
void check_outside_write(const std::string& act, const TestList& list, const Settings& settings,
                         Observer& observer) {
  const std::size_t start = act.find('/');
  if (start == std::string::npos) return;
  const Path file = act.substr(start);
  const auto holds_it = [&](const Path& folder) { return is_within(file, fs::weakly_canonical(folder)); };
  if (std::ranges::any_of(settings.writable, holds_it)) return;
  const std::string what = fmt::format("the build tries to {}, outside the project's copy", act);
  const std::string cure = "Have it write to the build folder. If a build with mutants may really change "
                           "that place, name its folder under `tests.writable` and run `cmutate clean`.";
  const bool is_program = kind_of_file(file) != FileKind::other;
  for (const Test& test : list.tests()) {
    if (!test.chosen) continue;
    if (std::ranges::count(test.command.arguments, file.native()) > 0)
      throw Error(fmt::format("{}, and the test {} uses that file", what, test.name), cure);
    if (is_program && test.targets.empty()) // what a script runs cannot be known
      throw Error(fmt::format("{}, and the test {} may use that file", what, test.name), cure);
  }
  observer.warn(what + ". That change is thrown away, so tests do not see it. If the project no "
                       "longer does so, run `cmutate clean`");
}

void note_parts(const SingleBuild& build, Observer& observer) {
  std::size_t switches = 0;
  for (const Part& part : build.parts()) switches += part.size();
  const std::size_t left = build.switches_to_split().size() - switches;
  if (switches == 0 && left > 0)
    return observer.note(
        "Each mutant gets a build of its own, because the programs have no room for switches.");
  observer.note(fmt::format("The programs have no room for all switches at once. {} will hold {}{}.",
                            counted(build.parts().size(), "build"), counted(switches, "mutant"),
                            left == 0 ? "" : fmt::format(", and {} more will get a build each", left)));
}

void use_users_paths(const Project& project, const ShadowBuild& shadow, Baseline& baseline) {
  for (Suite& suite : baseline.suites) {
    suite.failure = shadow.to_user(suite.failure);
    suite.failure_after_denial = shadow.to_user(suite.failure_after_denial);
  }
  for (MeasuredUnit& unit : baseline.units) {
    std::string& file = unit.description.file;
    if (file.starts_with('/')) file = project.relative(normal_path(shadow.to_user(file)));
  }
}

void save_outside_accesses(const Baseline& baseline, const Path& work_folder) {
  KnownAccesses acts;
  for (const MeasuredUnit& unit : baseline.units)
    for (const std::string& act : unit.outside_accesses) acts.add(act);
  acts.save(work_folder);
}

/// Everything that decides how a baseline is measured, as a part of its cache key.
std::string method_of(const BaselineOptions& options, Splitting splitting, unsigned workers,
                      const Settings& settings) {
  return fmt::format(
      "{} {} {} {} {} {}", options.repeats, options.may_fork, static_cast<int>(splitting), workers > 1,
      has_mount_namespaces(),
      fmt::join(std::vector<std::string>(settings.writable.begin(), settings.writable.end()), ":"));
}

/// Cached tests do not run, so they can neither show a shard that they are independent, nor list their cases.
std::string variant_of(SingleBuild& build) {
  std::string variant = build.is_for_shard_only() ? " shard" : "";
  for (const Path& file : build.test_probes().texts() | std::views::keys) variant += " " + file.native();
  return variant;
}

/// Measures the tests of a build. Returns false if they show that the build has to change.
bool measure_build(SingleBuild& build, const Inventory& inventory, const TestFrameworks& frameworks,
                   const BaselineOptions& options, Splitting splitting, MeasuredTests& tests,
                   Observer& observer) {
  tests.baseline = measure_whole_tests(*tests.pool, *tests.list, options, observer);
  require_runnable_programs(tests);
  if (update_test_probes(build, tests, frameworks)) return false;
  check_against_driver(*tests.pool, *tests.list, options, tests.baseline, observer);
  if (build.is_for_shard_only() && !are_independent(tests.baseline)) {
    build.take_all_tests();
    return false;
  }
  if (withdraw_switches_that_break_tests(build, inventory, tests, options.limits, observer)) return false;
  split_into_cases(*tests.pool, *tests.list, options, frameworks, splitting, tests.baseline, observer);
  if (build.add_reached_switches(tests.baseline)) return false;
  find_failure_records(build.test_probes(), options, tests);
  return true;
}

} // namespace

MeasuredTests measure_tests(const Request& request, const Tools& tools, const Inventory& inventory,
                            SingleBuild& build, Observer& observer) {
  observer.enter_phase("baseline");
  const Settings& settings = request.settings;
  const BuildTree& tree = build.build_tree();
  const std::vector<const Settings*> used = settings_in_use(request, inventory);
  const Splitting splitting = splitting_for(used);
  BaselineOptions options{.limits = settings.limits,
                          .repeats = settings.baseline,
                          .may_fork = std::ranges::any_of(used, [](const Settings* each) {
                            return each->isolation == Isolation::automatic ||
                                   each->isolation == Isolation::fork;
                          })};
  // A cluster's tasks run side by side, so the baseline has to find the tests that cannot.
  const unsigned workers = std::max(settings.jobs, tools.queue == nullptr ? 1U : 2U);
  const std::string method = method_of(options, splitting, workers, settings);

  // The tests may show that the build has to change. Then it is built again, and they are measured again.
  std::optional<BaselineCache> cache;
  std::optional<std::vector<Part>> known_parts;
  MeasuredTests tests;
  for (;; build.build()) {
    tests.list = tools.test_driver.list_with_inputs(tree.shadow(), build.wanted(), build.inputs_by_target());
    if (build.add_missing_targets(*tests.list)) continue;
    if (!cache) check_outside_write(tree.outside_write(), *tests.list, settings, observer);
    tests.pool = std::make_unique<SandboxPool>(tree.sandbox_spec(build.probes()), workers);
    if (build.awaits_map()) {
      const BaselineOptions once{.limits = settings.limits, .repeats = false, .may_fork = false};
      build.add_reached_switches(measure_whole_tests(*tests.pool, *tests.list, once, observer));
      tests.pool.reset();
      continue;
    }
    tests.fingerprints = std::make_unique<Fingerprints>(tools, inventory, build, *tests.list);
    cache.emplace(tools.build_system, inventory, build, method + variant_of(build), observer);
    if (settings.incremental && !settings.force) {
      BaselineCache::Known known = cache->load(*tests.fingerprints, *tests.list);
      options.known = std::move(known.by_test);
      known_parts = std::move(known.parts);
    }
    if (measure_build(build, inventory, tools.frameworks, options, splitting, tests, observer)) break;
    tests.pool.reset();
  }

  const std::vector<std::string> copy_failures =
      failures_of_the_copy(tree, tools.project(), *tests.list, tests.baseline, *tests.pool, settings.limits);
  use_users_paths(tools.project(), tree.shadow(), tests.baseline);
  require_a_passing_test(tools.project(), tree.shadow(), tests.baseline, copy_failures);
  if (known_parts)
    build.set_parts(std::move(*known_parts));
  else if (build.is_split())
    measure_parts(tools, inventory, options, build, tests, observer);
  if (build.is_split()) note_parts(build, observer);
  save_outside_accesses(tests.baseline, tools.work_folder());
  tests.graph = std::make_unique<BuildGraph>(tools, inventory, build, tests.list->tests(), tests.baseline);
  tests.fingerprints->add_programs(*tests.graph, tests.baseline);
  if (settings.incremental) cache->save(*tests.fingerprints, tests.baseline);

  warn_of_unhealthy_tests(tests.baseline, observer);
  for (const std::string& message : copy_failures) observer.warn(message);
  if (tests.pool->shares_tree())
    observer.detail("There are no overlay mounts here, so tests that write files take turns.");
  if (std::ranges::count(used, Targeting::coverage, &Settings::targeting) > 0)
    tests.lines = measure_lines(settings, tools, inventory, build.wanted(), tests, observer);
  return tests;
}

} // namespace cmutate
