#include "engine/baseline/measured_parts.hpp"

#include "engine/execute/limits.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace cmutate {
namespace {

class PartMeter {
public:
  PartMeter(const Tools& tools, const Inventory& inventory, const BaselineOptions& options,
            SingleBuild& build, MeasuredTests& tests)
      : tools_(tools), inventory_(inventory), options_(options), build_(build), tests_(tests),
        baseline_(tests.baseline), runner_(*tests.pool, *tests.list, baseline_) {}

  /// If the part builds and passes the tests, adds its runs to the baseline and returns true.
  bool measure(const Part& part) {
    bool builds = false;
    tests_.pool->change_tree([&] { builds = !build_.try_part(part); });
    if (!builds) return false;
    const BuildGraph graph(tools_, inventory_, build_, tests_.list->tests(), baseline_);
    if (!measure_units(units_built_from(part, graph))) return false;
    add_reach_in_order();
    add_reach_of_case_lists();
    for (const std::uint32_t slot : part)
      if (graph.runs_during_build(slot)) run_during_build_.insert(slot);
    return true;
  }

  /// No switch is on in a program that the build runs, so these take real edits.
  bool runs_during_build(std::uint32_t slot) const { return run_during_build_.contains(slot); }

private:
  Batch units_built_from(const Part& part, const BuildGraph& graph) const {
    std::set<UnitIndex> units;
    for (const FilePlan& plan : build_.schemata().plans()) {
      const auto first = std::ranges::lower_bound(part, plan.first_switch);
      if (first == part.end() || *first >= plan.first_switch + plan.switched.size()) continue;
      const std::vector<bool> is_dependent = graph.tests_built_from(plan.file->source.path);
      for (UnitIndex unit = 0; unit < baseline_.units.size(); ++unit)
        if (baseline_.units[unit].health == Health::good && is_dependent[baseline_.units[unit].test])
          units.insert(unit);
    }
    return {units.begin(), units.end()};
  }

  /// Switches that overflow the stack often make a program hang, so the limit is tight.
  TestRun test_run_for(const Batch& units, RunKind kind) const {
    Limits limits = baseline_limits(runner_.test_of(units.front()), options_.limits);
    limits.wall_seconds = 5;
    for (const UnitIndex unit : units) limits.wall_seconds += 20 * baseline_.units[unit].cost.wall_seconds;
    return {.units = units, .kind = kind, .limits = limits, .records_reach = true};
  }

  bool measure_units(const Batch& units) {
    const std::size_t repeats = options_.repeats ? 2 : 1;
    std::vector<TestRunResult> runs(units.size() * repeats);
    std::atomic<bool> passes = true;
    parallel_for(runs.size(), runner_.workers(), [&](std::size_t index, unsigned worker) {
      if (passes)
        runs[index] = runner_.run(worker, test_run_for({units[index / repeats]}, RunKind::one_test));
      if (!runs[index].ok()) passes = false;
    });
    for (std::size_t index = 0; passes && index < runs.size(); ++index) {
      MeasuredUnit& unit = baseline_.units[units[index / repeats]];
      record_run(unit, runs[index]);
      if (runs[index].reach.reached != runs[index - (index % repeats)].reach.reached) unit.steady = false;
    }
    return passes;
  }

  /// A test may reach more once others have left their files. Each that may have is given that code.
  void add_reach_in_order() {
    Batch wholes;
    Batch suspects;
    bool is_after_files = false;
    for (const Suite& suite : baseline_.suites) {
      if (!suite.whole || baseline_.units[*suite.whole].health != Health::good) continue;
      wholes.push_back(*suite.whole);
      if (is_after_files || suite.depends_on_order) suspects.push_back(*suite.whole);
      is_after_files |= suite.leaves_files;
    }
    if (suspects.empty()) return;
    TestRun in_order = test_run_for(wholes, RunKind::in_order);
    in_order.alone = true;
    TestRunResult extra{.reach = runner_.run(0, in_order).reach};
    for (const UnitIndex unit : wholes)
      for (const auto list : {&Reach::reached, &Reach::infected})
        std::erase_if(extra.reach.*list, [&](std::uint32_t slot) {
          return std::ranges::binary_search(baseline_.units[unit].reach.*list, slot);
        });
    if (extra.reach.reached.empty() && extra.reach.infected.empty()) return;
    for (const UnitIndex unit : suspects) {
      record_run(baseline_.units[unit], extra);
      baseline_.suites[baseline_.units[unit].test].depends_on_order = true;
    }
  }

  void add_reach_of_case_lists() {
    std::set<std::size_t> listed;
    for (const Suite& suite : baseline_.suites) {
      if (!suite.case_list || !listed.insert(*suite.case_list).second) continue;
      Reach& reach = baseline_.case_lists[*suite.case_list].reach;
      MeasuredUnit both{.reach = reach};
      record_run(both, runner_.run(0, test_run_for({suite.whole.value()}, RunKind::case_list)));
      reach = std::move(both.reach);
    }
  }

  const Tools& tools_;
  const Inventory& inventory_;
  const BaselineOptions& options_;
  SingleBuild& build_;
  MeasuredTests& tests_;
  Baseline& baseline_;
  SandboxRunner runner_;
  std::set<std::uint32_t> run_during_build_;
};

} // namespace

void measure_parts(const Tools& tools, const Inventory& inventory, const BaselineOptions& options,
                   SingleBuild& build, MeasuredTests& tests, Observer& observer) {
  observer.begin("Splitting the mutants over builds that fit", 0);
  PartMeter meter(tools, inventory, options, build, tests);
  std::vector<Part> parts =
      cut_to_fit(build.switches_to_split(), [&](const Part& part) { return meter.measure(part); });
  for (Part& part : parts)
    std::erase_if(part, [&](std::uint32_t slot) { return meter.runs_during_build(slot); });
  std::erase(parts, Part());
  build.set_parts(std::move(parts));
  tests.pool->change_tree([&] { build.build_part({}); });
}

} // namespace cmutate
