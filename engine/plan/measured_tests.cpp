#include "engine/plan/measured_tests.hpp"

#include "engine/baseline/case_split.hpp"
#include "engine/build/single/shard_needs.hpp"
#include "engine/execute/limits.hpp"
#include "engine/execute/mutant_job.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/plan/copy_failures.hpp"
#include "engine/plan/saved_acts.hpp"
#include "engine/reuse/map_cache.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <ranges>

namespace cmutate {
namespace {

constexpr std::size_t most_names_in_a_warning = 10;

/// Those of the failing tests that pass with the user's own text in these files.
std::vector<UnitIndex> passing_without(const RunContext& context, const Inventory& inventory,
                                       const SingleBuild& build, MeasuredTests& measured_tests,
                                       const Suspects& files, std::vector<UnitIndex> units) {
  const EditRules rules = build.edit_rules();
  TestRunner runner(*measured_tests.pool, *measured_tests.list, measured_tests.baseline);
  measured_tests.pool->hold(0, [&](Sandbox& sandbox) {
    EditBuilder builder(sandbox, rules);
    for (const std::size_t file : files)
      builder.write(inventory.files[file].source.path, inventory.files[file].source.text);
    std::erase_if(units, [&](UnitIndex unit) {
      const TestRun test_run{.units = {unit},
                             .limits = baseline_limits(runner.test_of(unit), context.settings.limits)};
      // Twice, or a flaky test would pass for one that the mutants upset.
      return builder.build(runner.targets_for(measured_tests.baseline.units[unit].test)) ||
             !runner.run(0, test_run).fine() || !runner.run(0, test_run).fine();
    });
  });
  return units;
}

/// A test may count copies, measure its stack or read the sources. It must still get to judge, if by real
/// edits.
bool withdraw_what_upsets_tests(const RunContext& context, const Inventory& inventory, SingleBuild& build,
                                MeasuredTests& measured_tests) {
  std::vector<UnitIndex> failing;
  for (UnitIndex unit = 0; unit < measured_tests.baseline.units.size(); ++unit)
    if (measured_tests.baseline.units[unit].health == Health::failing) failing.push_back(unit);
  const Suspects suspects = failing.empty() ? Suspects() : build.rewritten_files();
  if (suspects.empty()) return false;
  context.observer.begin("Trying the failing tests on the project's own code", 0);
  const std::vector<UnitIndex> upset =
      passing_without(context, inventory, build, measured_tests, suspects, failing);
  if (upset.empty()) return false;
  const Suspects at_fault = bisect(suspects, [&](const Suspects& files) {
    return passing_without(context, inventory, build, measured_tests, files, upset) == upset;
  });
  std::vector<std::string> names;
  for (const UnitIndex unit : upset | std::views::take(most_names_in_a_warning))
    names.push_back(measured_tests.baseline.units[unit].description.id);
  build.withdraw(at_fault, fmt::format("the test {} fails", join(names, " or ")));
  return true;
}

Splitting splitting_for(const std::set<const Settings*>& used) {
  const auto any_uses = [&](Targeting targeting) {
    return std::ranges::any_of(used,
                               [&](const Settings* settings) { return settings->targeting == targeting; });
  };
  if (any_uses(Targeting::coverage) || any_uses(Targeting::lexical)) return Splitting::all;
  return std::ranges::any_of(used, goes_by_reach, &Settings::targeting) ? Splitting::reaching_mutants
                                                                        : Splitting::failing;
}

void require_a_passing_test(const RunContext& context, const ShadowBuild& shadow, const Baseline& baseline,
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
  const Path& users = context.project().build_root;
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

void warn_of(const RunContext& context, const Baseline& baseline, Health health, std::string_view what) {
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const MeasuredUnit& unit : baseline.units) {
    const std::vector<UnitIndex>& cases = baseline.suites[unit.test].cases;
    const auto is_sick = [&](UnitIndex part) { return baseline.units[part].health != Health::good; };
    if (unit.health != health || (!unit.part && std::ranges::any_of(cases, is_sick))) continue;
    if (++count <= most_names_in_a_warning) names.push_back(unit.description.id);
    if (!unit.part) context.observer.detail(unit.description.id + " " + baseline.suites[unit.test].failure);
  }
  if (count > names.size()) names.push_back(fmt::format("and {} more", count - names.size()));
  if (count > 0)
    context.observer.warn(
        fmt::format("with no mutant on, these tests {}, so they kill nothing: {}", what, join(names, ", ")));
}

void warn_of_denials(const RunContext& context, const Baseline& baseline) {
  for (const MeasuredUnit& unit : baseline.units) {
    const std::string& failure = baseline.suites[unit.test].failure;
    const std::string summary = failure.substr(0, failure.find(":\n"));
    if (!unit.part && unit.health != Health::good && summary.find(was_not_allowed) != std::string::npos)
      context.observer.warn(fmt::format("with no mutant on, {} {}", unit.description.id, summary));
  }
}

/// A test that uses such a file would get the user's own, which holds no mutant.
void check_outside_write(const RunContext& context, const std::string& act, const TestList& list) {
  const std::size_t start = act.find('/');
  if (start == std::string::npos) return;
  const Path file = act.substr(start);
  const auto holds_it = [&](const Path& folder) { return is_within(file, fs::weakly_canonical(folder)); };
  if (std::ranges::any_of(context.settings.writable, holds_it)) return;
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
  context.observer.warn(what + ". That change is thrown away, so tests do not see it. If the project no "
                               "longer does so, run `cmutate clean`");
}

void name_in_users_terms(const RunContext& context, const ShadowBuild& shadow, Baseline& baseline) {
  for (Suite& suite : baseline.suites) suite.failure = shadow.to_user(suite.failure);
  for (MeasuredUnit& unit : baseline.units) {
    std::string& file = unit.description.file;
    if (file.starts_with('/')) file = context.project().relative(normal_path(shadow.to_user(file)));
  }
}

} // namespace

MeasuredTests measure_tests(const RunContext& context, const Inventory& inventory, SingleBuild& build) {
  const std::set<const Settings*> used = settings_in_use(context, inventory);
  BaselineOptions options{.limits = context.settings.limits,
                          .repeats = context.settings.baseline,
                          .may_fork = std::ranges::any_of(used, [](const Settings* settings) {
                            return settings->isolation == Isolation::automatic ||
                                   settings->isolation == Isolation::fork;
                          })};
  const Settings& settings = context.settings;
  // Tasks run side by side, so the baseline has to find the tests that cannot.
  const unsigned workers = std::max(settings.jobs, context.queue == nullptr ? 1U : 2U);
  const std::string method = fmt::format(
      "{} {} {} {} {} {}", options.repeats, options.may_fork, static_cast<int>(splitting_for(used)),
      workers > 1, has_mount_namespaces(),
      fmt::join(std::vector<std::string>(settings.writable.begin(), settings.writable.end()), ":"));
  std::optional<MapCache> cache;
  MeasuredTests measured_tests;
  for (;; build.build()) {
    measured_tests.list = context.test_driver.list_with_inputs(build.build_tree().shadow(), build.wanted(),
                                                               build.inputs_by_target());
    if (build.widen_for(*measured_tests.list)) continue;
    if (!cache) check_outside_write(context, build.build_tree().outside_write(), *measured_tests.list);
    measured_tests.pool =
        std::make_unique<SandboxPool>(build.build_tree().sandbox_spec(build.probes()), workers);
    measured_tests.fingerprints =
        std::make_unique<Fingerprints>(context, inventory, build, *measured_tests.list);
    // Tests that are taken from the cache do not run, so those that stood by themselves are kept apart.
    cache.emplace(context, inventory, build, method + (build.is_narrowed() ? " narrowed" : ""));
    if (settings.incremental && !settings.force)
      options.known = cache->load(*measured_tests.fingerprints, *measured_tests.list);
    measured_tests.baseline =
        measure_whole_tests(*measured_tests.pool, *measured_tests.list, options, context.observer);
    if (build.is_narrowed() && !stand_by_themselves(measured_tests.baseline, *measured_tests.pool))
      build.take_all_tests();
    else if (!withdraw_what_upsets_tests(context, inventory, build, measured_tests))
      break;
    measured_tests.pool.reset();
  }
  split_into_cases(*measured_tests.pool, *measured_tests.list, options, context.frameworks,
                   splitting_for(used), measured_tests.baseline, context.observer);
  const TestRunner runner(*measured_tests.pool, *measured_tests.list, measured_tests.baseline);
  const std::vector<std::string> copy_failures = failures_of_the_copy(context, build.build_tree(), runner);
  name_in_users_terms(context, build.build_tree().shadow(), measured_tests.baseline);
  require_a_passing_test(context, build.build_tree().shadow(), measured_tests.baseline, copy_failures);
  save_acts(context.work_folder(), measured_tests.baseline);
  measured_tests.dependents =
      std::make_unique<Dependents>(context, inventory, build, runner, measured_tests.baseline);
  measured_tests.fingerprints->add_programs(*measured_tests.dependents, runner, measured_tests.baseline);
  if (settings.incremental) cache->save(*measured_tests.fingerprints, measured_tests.baseline);

  warn_of(context, measured_tests.baseline, Health::failing, "fail");
  warn_of(context, measured_tests.baseline, Health::flaky, "pass only some of the time");
  warn_of_denials(context, measured_tests.baseline);
  for (const std::string& message : copy_failures) context.observer.warn(message);
  if (measured_tests.pool->shares_tree())
    context.observer.detail("There are no overlay mounts here, so tests that write files take turns.");
  return measured_tests;
}

} // namespace cmutate
