#include "engine/baseline/whole_tests.hpp"

#include "engine/baseline/shared_folders.hpp"
#include "engine/execute/limits.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

namespace cmutate {
namespace {

/// A test that takes longer than this is repeated once, not twice.
constexpr double long_test_seconds = 10;
constexpr unsigned runs_to_confirm = 3;

void unite(std::vector<std::uint32_t>& known, const std::vector<std::uint32_t>& more) {
  std::vector<std::uint32_t> both;
  std::ranges::set_union(known, more, std::back_inserter(both));
  known = std::move(both);
}

std::set<std::uint32_t> touched(const std::vector<CounterUse>& first,
                                const std::vector<CounterUse>& second = {}) {
  std::set<std::uint32_t> counters;
  for (const auto* uses : {&first, &second})
    for (const CounterUse& use : *uses) counters.insert(use.counter);
  return counters;
}

std::uint64_t total_of(const std::vector<CounterUse>& counts) {
  std::uint64_t total = 0;
  for (const CounterUse& use : counts) total += use.count;
  return total;
}

bool takes_another_path(const TestRunResult& first, const TestRunResult& second) {
  return first.counts != second.counts || first.reach.reached != second.reach.reached;
}

bool is_compiled_program(const Path& program, const Path& tree) {
  return is_within(program, tree) && kind_of_file(program) == FileKind::machine_code;
}

class WholeTests {
public:
  WholeTests(SandboxPool& pool, const TestList& list, const BaselineOptions& options, Observer& observer)
      : pool_(pool), tests_(list.tests()), options_(options), observer_(observer),
        runner_(pool, list, baseline_), places_(pool.shared_folders()) {
    baseline_.suites.resize(tests_.size());
    std::set<std::size_t> clean_ups;
    for (const Test& test : tests_) clean_ups.insert(test.clean_up.begin(), test.clean_up.end());
    for (std::size_t test = 0; test < tests_.size(); ++test) {
      if (!tests_[test].chosen) continue;
      // A test may read what the tests that it follows write, and yet pass without them, on a stale file or
      // by skipping.
      if (!clean_ups.contains(test))
        std::ranges::copy_if(tests_[test].follows, std::back_inserter(baseline_.suites[test].predecessors),
                             [&](std::size_t earlier) { return tests_[earlier].chosen; });
      baseline_.suites[test].whole = static_cast<UnitIndex>(baseline_.units.size());
      baseline_.units.push_back(
          {.description = {.id = tests_[test].name, .test = tests_[test].name}, .test = test});
    }
    for (const MeasuredUnit& unit : baseline_.units)
      baseline_.suites[unit.test].by_driver = needs_driver(tests_, baseline_, unit.test);
    runs_.resize(baseline_.units.size());
  }

  Baseline measure() {
    // Otherwise the sandboxes' scratch folders would be taken for names that the first tests use.
    if (!options_.repeats) pool_.make_sandboxes();
    observer_.begin("Running the tests unmutated", runs_.size());
    parallel_for(runs_.size(), pool_.size(), [&](std::size_t unit, unsigned worker) {
      if (!take_known(unit)) runs_[unit].first = watched_run(worker, test_run_for(unit), runs_[unit].places);
      observer_.step();
    });
    for (UnitIndex unit = 0; unit < runs_.size(); ++unit) {
      if (const KnownSuite* before = known(unit); before != nullptr && before->whole) continue;
      take_first_run(unit);
      if (!runs_[unit].first.ok()) explain_failure(unit);
      if (options_.may_fork) try_forking(unit);
    }
    repeat_side_by_side();
    return std::move(baseline_);
  }

private:
  struct TestRuns {
    TestRunResult first;
    std::set<Path> places;
    std::vector<TestRunResult> repeats;
    std::vector<std::set<Path>> repeat_places;
  };

  Suite& suite_of(UnitIndex unit) { return baseline_.suites[baseline_.units[unit].test]; }

  const KnownSuite* known(UnitIndex unit) const {
    const auto found = options_.known.find(baseline_.units[unit].test);
    // A test that shares something with other workers is measured again, to see which names it uses.
    return found == options_.known.end() || found->second.suite.needs_common_lock ? nullptr : &found->second;
  }

  /// Takes the unit from the earlier baseline, and returns true, if nothing about it has changed.
  bool take_known(UnitIndex unit) {
    const KnownSuite* before = known(unit);
    if (before == nullptr || !before->whole) return false;
    Suite& suite = suite_of(unit);
    suite = before->suite;
    suite.whole = unit;
    baseline_.units[unit] = *before->whole;
    return true;
  }

  TestRun test_run_for(UnitIndex unit, bool alone = false) {
    return {.units = {unit},
            .limits = baseline_limits(runner_.test_of(unit), options_.limits),
            .records_reach = true,
            .forks = suite_of(unit).forks,
            .alone = alone};
  }

  TestRunResult watched_run(unsigned worker, const TestRun& test_run, std::set<Path>& places) {
    const std::size_t mark = places_.mark();
    TestRunResult result = runner_.run(worker, test_run);
    places = places_.changed_since(mark);
    result.output = last_lines(result.output, 40);
    return result;
  }

  void take_first_run(UnitIndex unit) {
    const TestRunResult& run = runs_[unit].first;
    record_run(baseline_.units[unit], run);
    suite_of(unit).needs_common_lock |= run.took_fixed_name;
    suite_of(unit).leaves_files |= run.left_files;
    suite_of(unit).skipped = run.status == RunStatus::skipped;
  }

  /// Runs the unit again. If it passes, this run replaces its first.
  bool passes(UnitIndex unit, const TestRun& test_run) {
    TestRunResult run = runner_.run(0, test_run);
    if (!run.ok()) return false;
    runs_[unit].first = std::move(run);
    baseline_.units[unit].cost = {};
    take_first_run(unit);
    return true;
  }

  void mark_unhealthy(UnitIndex unit, Health health, const TestRunResult& run) {
    baseline_.units[unit].health = health;
    suite_of(unit).hangs = run.status == RunStatus::hung;
    suite_of(unit).failure = run.summary + (run.output.empty() ? "" : ":\n" + run.output);
    if (run.denial) suite_of(unit).failure_after_denial = run.summary;
  }

  void explain_failure(UnitIndex unit) {
    const TestRunResult failure = runs_[unit].first;
    if (failure.status == RunStatus::hung) return mark_unhealthy(unit, Health::failing, failure);
    if (passes(unit, test_run_for(unit, true))) return explain_mixed_outcomes(unit, failure);
    if (passes_after_others(unit)) return;
    if (failure.denial && failure.denial->kind == OutsideAccess::Kind::file)
      throw Error(fmt::format("with no mutant on, the test {} {}:\n{}", runner_.test_of(unit).name,
                              failure.summary, failure.output),
                  "Mutants are broken programs, so tests may change nothing outside the project's copy, and "
                  "no throwaway file can stand in for this one. Remove it if an earlier `ctest` left it "
                  "there. Else name its folder under `tests.writable` "
                  "in .cmutate.yml, or leave the test out with --exclude-tests.");
    mark_unhealthy(unit, Health::failing, failure);
  }

  /// Tests often read what earlier ones wrote, with or without saying so.
  bool passes_after_others(UnitIndex unit) {
    std::vector<std::size_t> all_earlier;
    for (UnitIndex earlier = 0; earlier < unit; ++earlier)
      if (baseline_.units[earlier].health == Health::good)
        all_earlier.push_back(baseline_.units[earlier].test);
    const auto passes_after = [&](const std::vector<std::size_t>& others) {
      const std::vector<std::size_t> before = std::exchange(suite_of(unit).predecessors, others);
      const bool all_can_be_imitated =
          std::ranges::none_of(others, [&](std::size_t test) { return tests_[test].needs_driver; });
      if (!others.empty() && (all_can_be_imitated || suite_of(unit).by_driver) &&
          passes(unit, test_run_for(unit, true)))
        return true;
      suite_of(unit).predecessors = before;
      return false;
    };
    // The tests that it follows may have been left out by a filter.
    const std::vector<std::size_t>& named = runner_.test_of(unit).follows;
    if (named != suite_of(unit).predecessors && passes_after(named)) return true;
    if (fails_in_order(unit) || !passes_after(all_earlier)) return false;
    // The predecessors will run for every mutant, so keep as few as possible.
    if (all_earlier.size() > 1) passes_after({all_earlier.back()});
    for (auto needed = suite_of(unit).predecessors; needed.size() > 1; needed = suite_of(unit).predecessors) {
      const auto middle = needed.begin() + (std::ssize(needed) / 2);
      if (!passes_after({middle, needed.end()}) && !passes_after({needed.begin(), middle})) break;
    }
    return true;
  }

  /// True if the test also fails after all earlier ones. One pass over the tests answers this for every test.
  bool fails_in_order(UnitIndex unit) {
    if (!passing_in_order_) {
      const auto has_failed = [](const TestRuns& own) { return !own.first.ok(); };
      const auto last = std::ranges::find_if(runs_.rbegin(), runs_.rend(), has_failed).base();
      const auto end = static_cast<UnitIndex>(last - runs_.begin());
      if (end <= unit + 1) return false;
      std::vector<std::size_t> tests;
      for (std::size_t test = 0; test <= baseline_.units[end - 1].test; ++test)
        if (const std::optional<UnitIndex> whole = baseline_.suites[test].whole;
            !whole || runs_[*whole].first.status != RunStatus::hung)
          tests.push_back(test);
      passing_in_order_ = run_in_order(tests);
    }
    return !passing_in_order_->contains(baseline_.units[unit].test);
  }

  /// Has the driver run these tests. Returns those that do not fail.
  std::set<std::size_t> run_in_order(std::span<const std::size_t> tests) {
    Batch units;
    for (const std::size_t test : tests)
      if (const std::optional<UnitIndex> whole = baseline_.suites[test].whole) units.push_back(*whole);
    const TestRunResult run = runner_.run(0, {.units = units,
                                              .kind = RunKind::in_order,
                                              .limits = baseline_limits({}, options_.limits),
                                              .alone = true,
                                              .with_stand_ins = true});
    std::set<std::size_t> passing(tests.begin(), tests.end());
    for (const auto& [unit, outcome] : run.outcomes)
      if (outcome == Outcome::failed) passing.erase(baseline_.units[unit].test);
    return passing;
  }

  /// Finds why a test has both passed and failed: because of forking, because of another worker, or by
  /// chance.
  void explain_mixed_outcomes(UnitIndex unit, const TestRunResult& failure) {
    Suite& suite = suite_of(unit);
    const bool fork_at_fault = failure.forked && !runner_.run(0, test_run_for(unit, true)).ok();
    if (fork_at_fault) stop_forking(suite);
    for (unsigned run = 0; run < runs_to_confirm; ++run)
      if (!runner_.run(0, test_run_for(unit, true)).ok()) return mark_unhealthy(unit, Health::flaky, failure);
    if (fork_at_fault) return;
    if (pool_.size() > 1 && (suite.needs_common_lock || fails_beside_itself(unit)))
      suite.needs_common_lock = true;
    else
      mark_unhealthy(unit, Health::flaky, failure);
  }

  bool fails_beside_itself(UnitIndex unit) {
    std::atomic<bool> failed = false;
    parallel_for(2 * std::size_t{runs_to_confirm}, 2, [&](std::size_t, unsigned worker) {
      if (!failed && !runner_.run(worker, test_run_for(unit)).ok()) failed = true;
    });
    return failed;
  }

  static void stop_forking(Suite& suite) {
    suite.forks = false;
    suite.startup_reach = {};
    suite.startup_counts.clear();
  }

  void try_forking(UnitIndex unit) {
    const Test& test = runner_.test_of(unit);
    if (const KnownSuite* before = known(unit); before != nullptr && !before->suite.forks) return;
    if (suite_of(unit).by_driver || test.launcher_size > 0 || !runs_[unit].first.can_fork ||
        baseline_.units[unit].needs_stand_ins ||
        !is_compiled_program(pool_.stored_path(test.command.arguments.front()), pool_.tree()) ||
        steps_for(tests_, baseline_, baseline_.units[unit].test).size() > 1)
      return;
    const auto [known, is_new] = startups_.try_emplace(Sandbox::server_key(test.command));
    Suite& startup = known->second;
    if (is_new) {
      const bool wrote = pool_.use(0, {}, [&](Sandbox& sandbox) {
        sandbox.probe_memory().record_reach();
        startup.forks = sandbox.server_for(test.command, baseline_limits(test, options_.limits)) != 0;
        startup.startup_reach = sandbox.probe_memory().reach();
        startup.startup_counts = sandbox.probe_memory().counter_uses();
      });
      if (wrote || !startup.forks) stop_forking(startup);
    }
    Suite& suite = suite_of(unit);
    suite.forks = startup.forks;
    suite.startup_reach = startup.startup_reach;
    suite.startup_counts = startup.startup_counts;
  }

  /// A test's repeats are queued together, so that with several workers it runs beside itself, as it will
  /// with mutants.
  void repeat_side_by_side() {
    std::vector<std::pair<UnitIndex, std::size_t>> runs;
    for (UnitIndex unit = 0; unit < runs_.size(); ++unit) {
      if (baseline_.units[unit].health != Health::good || known(unit) != nullptr) continue;
      std::size_t count = baseline_.units[unit].cost.wall_seconds > long_test_seconds ? 1 : 2;
      if (!options_.repeats) count = suite_of(unit).forks ? 1 : 0;
      runs_[unit].repeats.resize(count);
      runs_[unit].repeat_places.resize(count);
      for (std::size_t repeat = 0; repeat < count; ++repeat) runs.emplace_back(unit, repeat);
    }
    if (options_.repeats &&
        std::ranges::any_of(runs, [&](const auto& run) { return baseline_.units[run.first].reads_clock; }))
      wait_for_next_second();
    observer_.begin("Checking that the tests are steady", runs.size());
    parallel_for(runs.size(), pool_.size(), [&](std::size_t index, unsigned worker) {
      const auto [unit, repeat] = runs[index];
      TestRuns& own = runs_[unit];
      own.repeats[repeat] = watched_run(worker, test_run_for(unit), own.repeat_places[repeat]);
      observer_.step();
    });
    for (UnitIndex unit = 0; unit < runs_.size(); ++unit) take_repeats(unit);
  }

  void take_repeats(UnitIndex unit) {
    const TestRuns& own = runs_[unit];
    Suite& suite = suite_of(unit);
    // A name that two runs both used is a fixed one. After a single run, any name may be.
    if (own.repeats.empty() && known(unit) == nullptr) suite.needs_common_lock |= !own.places.empty();
    for (const std::set<Path>& places : own.repeat_places)
      for (const Path& name : places) {
        if (!own.places.contains(name)) continue;
        suite.needs_common_lock = true;
        pool_.add_transient_file(name);
      }

    const auto failure = std::ranges::find_if_not(own.repeats, &TestRunResult::ok);
    if (failure != own.repeats.end()) return explain_mixed_outcomes(unit, *failure);
    const TestRunResult* last = &own.first;
    const bool needs_stand_ins = baseline_.units[unit].needs_stand_ins;
    for (const TestRunResult& run : own.repeats) {
      record_run(baseline_.units[unit], run);
      if (run.forked == last->forked && takes_another_path(run, *last)) baseline_.units[unit].steady = false;
      last = &run;
    }
    baseline_.units[unit].needs_stand_ins = needs_stand_ins; // a repeat may only have met the other's files
    // The repeats may have had one seed, and only the first run another.
    if (last->forked && baseline_.units[unit].reads_clock &&
        total_of(own.first.counts) != total_of(last->counts) + total_of(suite.startup_counts))
      baseline_.units[unit].steady = false;
    if (last->forked && baseline_.units[unit].steady &&
        touched(own.first.counts) != touched(last->counts, suite.startup_counts))
      stop_forking(suite); // a fork passes, but by another path than a new process
  }

  SandboxPool& pool_;
  const std::vector<Test>& tests_;
  const BaselineOptions& options_;
  Observer& observer_;
  Baseline baseline_;
  SandboxRunner runner_;
  SharedFolderWatch places_;
  std::vector<TestRuns> runs_;
  std::optional<std::set<std::size_t>> passing_in_order_;
  /// By server key.
  std::map<std::string, Suite> startups_;
};

} // namespace

Baseline measure_whole_tests(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                             Observer& observer) {
  return WholeTests(pool, list, options, observer).measure();
}

void record_run(MeasuredUnit& unit, const TestRunResult& run) {
  unit.cost = {.wall_seconds = std::max(unit.cost.wall_seconds, run.cost.wall_seconds),
               .cpu_seconds = std::max(unit.cost.cpu_seconds, run.cost.cpu_seconds),
               .memory_bytes = std::max(unit.cost.memory_bytes, run.cost.memory_bytes)};
  unit.inputs.add(run.inputs);
  unit.reads_clock |= run.read_clock;
  unit.writes_to_tree |= run.wrote_to_tree;
  unit.needs_stand_ins |= run.with_stand_ins;
  for (const OutsideAccess& act : run.outside_accesses)
    if (!act.denied || run.ok()) unit.outside_accesses.insert(act.text);
  unite(unit.reach.reached, run.reach.reached);
  unite(unit.reach.infected, run.reach.infected);
  std::vector<CounterUse> counts; // the newest counts, and any counter that only earlier runs touched
  std::ranges::set_union(run.counts, unit.counts, std::back_inserter(counts), {}, &CounterUse::counter,
                         &CounterUse::counter);
  unit.counts = std::move(counts);
}

} // namespace cmutate
