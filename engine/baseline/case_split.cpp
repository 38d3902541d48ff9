#include "engine/baseline/case_split.hpp"

#include "engine/execute/limits.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>

namespace cmutate {
namespace {

class CaseSplit {
public:
  CaseSplit(SandboxPool& pool, const TestList& list, const BaselineOptions& options, Baseline& baseline)
      : pool_(pool), tests_(list.tests()), options_(options), baseline_(baseline),
        runner_(pool, list, baseline) {}

  void find_frameworks(const TestFrameworks& frameworks) {
    std::map<std::string, const TestFramework*> by_program;
    for (MeasuredUnit& unit : baseline_.units) {
      const Command command = tests_[unit.test].program_command();
      const Path program = command.arguments.empty() ? Path() : pool_.stored_path(command.arguments.front());
      if (baseline_.suites[unit.test].by_driver || !is_within(program, pool_.tree())) continue;
      const auto [known, is_new] = by_program.try_emplace(program);
      if (is_new) known->second = frameworks.detect(known->first);
      const TestFramework* framework = known->second;
      baseline_.suites[unit.test].framework = framework;
      if (framework == nullptr) continue;
      unit.description.framework = framework->name();
      unit.description.case_name = framework->single_case(command).value_or("");
    }
  }

  /// Lists the cases of each program whose tests the driver has discovered.
  void list_discovered_cases() {
    std::map<std::string, std::optional<std::size_t>> by_program;
    for (UnitIndex index = 0; index < baseline_.units.size(); ++index) {
      const MeasuredUnit& unit = baseline_.units[index];
      const Test& test = tests_[unit.test];
      baseline_.suites[unit.test].case_list.reset();
      if (!test.may_be_discovered || baseline_.suites[unit.test].framework == nullptr ||
          unit.description.case_name.empty())
        continue;
      const auto [known, is_new] = by_program.try_emplace(test.command.arguments[test.launcher_size]);
      Limits limits = baseline_limits(test, options_.limits);
      limits.wall_seconds = 60;
      limits.output_bytes = 0;
      if (TestRunResult listing = is_new ? runner_.run(0, {.units = {index},
                                                           .kind = RunKind::case_list,
                                                           .limits = limits,
                                                           .records_reach = true})
                                         : TestRunResult();
          is_new && listing.ok()) {
        known->second = baseline_.case_lists.size();
        baseline_.case_lists.push_back({std::move(listing.output), std::move(listing.reach)});
      }
      baseline_.suites[unit.test].case_list = known->second;
    }
  }

  void list_cases(Splitting splitting) {
    std::vector<std::vector<TestCase>> lists(baseline_.units.size());
    parallel_for(lists.size(), pool_.size(), [&](std::size_t whole, unsigned worker) {
      if (!is_known_whole(baseline_.units[whole].test) &&
          is_worth_splitting(baseline_.units[whole], splitting))
        lists[whole] = cases_of(baseline_.units[whole], worker);
    });
    first_case_ = lists.size();
    for (std::size_t whole = 0; whole < lists.size(); ++whole) {
      if (const std::size_t test = baseline_.units[whole].test; is_known_whole(test))
        std::ranges::copy(options_.known.at(test).cases, std::back_inserter(baseline_.units));
      if (lists[whole].size() < 2) continue;
      const std::size_t first = baseline_.units.size();
      for (TestCase& test_case : lists[whole])
        baseline_.units.push_back(unit_for(baseline_.units[whole], std::move(test_case)));
      if (starts_too_slowly(baseline_.units[whole], first)) baseline_.units.resize(first);
    }
  }

  void measure_cases(Observer& observer) {
    const std::vector<UnitIndex> unknown = take_known_cases();
    if (!unknown.empty()) observer.begin("Mapping test cases", unknown.size());
    parallel_for(unknown.size(), pool_.size(), [&](std::size_t index, unsigned worker) {
      measure(unknown[index], worker);
      observer.step();
    });
    std::erase_if(baseline_.units, [&](const MeasuredUnit& unit) {
      const bool is_dependent =
          unit.health == Health::failing && unit.test_case && whole_of(unit).health == Health::good;
      baseline_.suites[unit.test].has_dependent_cases |= is_dependent;
      return is_dependent;
    });
    for (auto unit = static_cast<UnitIndex>(first_case_); unit < baseline_.units.size(); ++unit)
      baseline_.suites[baseline_.units[unit].test].cases.push_back(unit);
  }

private:
  const MeasuredUnit& whole_of(const MeasuredUnit& unit) const {
    return baseline_.units[baseline_.suites[unit.test].whole.value_or(0)];
  }

  bool is_known_whole(std::size_t test) const {
    const auto known = options_.known.find(test);
    return known != options_.known.end() && known->second.whole;
  }

  /// Takes the cases that the earlier baseline knows, and returns the others.
  std::vector<UnitIndex> take_known_cases() {
    std::map<std::string_view, const MeasuredUnit*> known;
    for (const auto& [test, before] : options_.known)
      if (before.suite.forks == baseline_.suites[test].forks &&
          whole_of({.test = test}).health == Health::good)
        for (const MeasuredUnit& unit : before.cases) known[unit.description.id] = &unit;
    std::vector<UnitIndex> unknown;
    for (auto index = static_cast<UnitIndex>(first_case_); index < baseline_.units.size(); ++index) {
      MeasuredUnit& unit = baseline_.units[index];
      const auto before = known.find(unit.description.id);
      if (before == known.end()) {
        unknown.push_back(index);
        continue;
      }
      const MeasuredUnit listed = std::exchange(unit, *before->second);
      unit.description = listed.description; // the case may have moved in its file
      unit.test_case = listed.test_case;
    }
    return unknown;
  }

  bool is_worth_splitting(const MeasuredUnit& whole, Splitting splitting) const {
    if (baseline_.suites[whole.test].framework == nullptr || !tests_[whole.test].divisible ||
        !whole.description.case_name.empty())
      return false;
    return whole.health != Health::good || splitting == Splitting::all ||
           (splitting == Splitting::reaching_mutants &&
            !(whole.counts.empty() && whole.reach.reached.empty()));
  }

  /// An emulator starts anew for each run. Cases then save less than the further runs cost.
  static bool is_mostly_start(const MeasuredUnit& whole, const ProcessResult& listing) {
    constexpr double least_seconds_to_save = 0.1;
    return whole.health == Health::good &&
           whole.cost.cpu_seconds < (3 * listing.cpu_seconds) + least_seconds_to_save &&
           whole.cost.wall_seconds < (3 * listing.wall_seconds) + (5 * least_seconds_to_save);
  }

  std::vector<TestCase> cases_of(const MeasuredUnit& whole, unsigned worker) {
    const Test& test = tests_[whole.test];
    const TestFramework& framework = *baseline_.suites[whole.test].framework;
    // The limit allows for a `main` that ignores its arguments, and runs everything instead of listing.
    Limits limits = baseline_limits(test, options_.limits);
    limits.wall_seconds = std::min(whole.cost.wall_seconds, 60.0) * 3 + 10;
    limits.output_bytes = 0;
    std::vector<TestCase> cases;
    pool_.use(worker, {.alone = test.serial, .locks = test.locks}, [&](Sandbox& sandbox) {
      const Path file = sandbox.temporary_folder() / "cases";
      const std::optional<Command> command = framework.list_command(test.program_command(), file);
      if (!command) return;
      sandbox.probe_memory().switch_off();
      const ProcessResult listing = sandbox.run(test.launched(*command), {.limits = limits});
      if (test.launcher_size > 0 && is_mostly_start(whole, listing)) return;
      cases = framework.read_list(listing, fs::exists(file) ? read_file(file) : "");
    });
    return cases;
  }

  static MeasuredUnit unit_for(const MeasuredUnit& whole, TestCase test_case) {
    TestUnit description = whole.description;
    description.id += "::" + test_case.name;
    description.case_name = test_case.name;
    description.file = test_case.file;
    description.line = test_case.line;
    return {.description = std::move(description), .test = whole.test, .test_case = std::move(test_case)};
  }

  TestRun test_run_for(UnitIndex unit) const {
    const MeasuredUnit& whole = whole_of(baseline_.units[unit]);
    Limits limits = baseline_limits(tests_[whole.test], options_.limits);
    if (whole.health == Health::good) limits.wall_seconds = (whole.cost.wall_seconds * 3) + 5;
    return {.units = {unit},
            .limits = limits,
            .records_reach = true,
            .forks = baseline_.suites[whole.test].forks};
  }

  /// With a costly set-up that all cases share, a process for each case would take far longer than it saves.
  bool starts_too_slowly(const MeasuredUnit& whole, std::size_t first) {
    const std::size_t count = baseline_.units.size() - first;
    const double affordable = ((20 * whole.cost.wall_seconds) + 30) / static_cast<double>(count);
    if (whole.health != Health::good || whole.cost.wall_seconds < affordable) return false;
    return std::ranges::all_of(
        std::array{first, first + (count / 2), first + count - 1}, [&](std::size_t unit) {
          return runner_.run(0, test_run_for(static_cast<UnitIndex>(unit))).cost.wall_seconds > affordable;
        });
  }

  /// One run is enough for a case of a steady test. In any other, it takes more to find the cases at fault.
  void measure(UnitIndex index, unsigned worker) {
    MeasuredUnit& unit = baseline_.units[index];
    const MeasuredUnit& whole = whole_of(unit);
    std::size_t runs = whole.steady && whole.health == Health::good ? 1 : 2;
    if (whole.health == Health::flaky) runs = 4;
    std::size_t passes = 0;
    for (std::size_t count = 0; count < runs; ++count) {
      const TestRunResult run = runner_.run(worker, test_run_for(index));
      // Runs within one second can share their seed.
      if ((count > 0 && run.counts != unit.counts) || (run.read_clock && !whole.steady)) unit.steady = false;
      record_run(unit, run);
      passes += run.ok() ? 1 : 0;
      if (run.status == RunStatus::hung && count == 0) break;
    }
    if (passes < runs) unit.health = passes == 0 ? Health::failing : Health::flaky;
    if (whole.health == Health::flaky) unit.steady = false;
  }

  SandboxPool& pool_;
  const std::vector<Test>& tests_;
  const BaselineOptions& options_;
  Baseline& baseline_;
  SandboxRunner runner_;
  std::size_t first_case_ = 0;
};

} // namespace

void split_into_cases(SandboxPool& pool, const TestList& list, const BaselineOptions& options,
                      const TestFrameworks& frameworks, Splitting splitting, Baseline& baseline,
                      Observer& observer) {
  CaseSplit split(pool, list, options, baseline);
  split.find_frameworks(frameworks);
  split.list_discovered_cases();
  split.list_cases(splitting);
  split.measure_cases(observer);
}

} // namespace cmutate
