#include "engine/explain/traced_runs.hpp"

#include "engine/execute/limits.hpp"
#include "engine/explain/test_output.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/os/linux/supervisor.hpp"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

/// What CMutate and its supervisor spend on a run, in seconds.
constexpr double cost_of_a_run = 0.002;
/// A run that sleeps counts with this share of its wall time.
constexpr double weight_of_waiting = 0.1;
constexpr std::size_t most_bytes_kept = 100'000'000;

double seconds_of(const Cost& cost) {
  return std::max(cost.cpu_seconds, weight_of_waiting * cost.wall_seconds) + cost_of_a_run;
}

void add_to(TraceRequest& request, const Survivor& survivor) {
  for (const std::uint32_t slot : {survivor.trace_slot, survivor.operands_slot})
    if (slot != 0 && (request.slots.empty() || request.slots.back() != slot)) request.slots.push_back(slot);
  const std::optional<std::uint32_t> gate = survivor.job->switched.value().gate;
  if (gate && (request.gates.empty() || request.gates.back() != gate)) request.gates.push_back(*gate);
}

} // namespace

TracedRuns::TracedRuns(TestRunner& runner, std::span<const Survivor> survivors, const Settings& settings,
                       double cpu_seconds)
    : runner_(runner), settings_(settings), units_(runner.baseline().units.size()),
      seconds_left_(cpu_seconds) {
  const Baseline& baseline = runner.baseline();
  for (const Survivor& survivor : survivors)
    for (const UnitIndex unit : survivor.reaching) {
      add_to(units_[unit].request, survivor);
      if (const auto whole = baseline.suites[baseline.units[unit].test].whole)
        add_to(units_[*whole].request, survivor);
    }
}

std::vector<UnitIndex> TracedRuns::fewest_for(const std::vector<UnitIndex>& units) const {
  constexpr std::size_t few = 8;
  const Baseline& baseline = runner_.baseline();
  std::map<std::size_t, std::size_t> counts;
  for (const UnitIndex unit : units) ++counts[baseline.units[unit].test];
  std::vector<UnitIndex> fewest;
  for (const UnitIndex unit : units) {
    std::size_t& count = counts[baseline.units[unit].test];
    const std::optional<UnitIndex> whole = baseline.suites[baseline.units[unit].test].whole;
    if (count > few && whole && baseline.units[*whole].health == Health::good) {
      fewest.push_back(*whole);
      count = 0;
    } else if (count > 0) {
      fewest.push_back(unit);
    }
  }
  return fewest;
}

TestRun TracedRuns::run_of(UnitIndex unit) const {
  const Baseline& baseline = runner_.baseline();
  const Batch batch = {unit};
  // No mutant has this switch.
  return {.units = batch,
          .limits = mutant_limits(runner_.test_of(unit), baseline, batch, settings_.limits),
          .active = SwitchSlots{.mutant = CMUTATE_MOST_PROBES},
          .forks = baseline.suites[baseline.units[unit].test].forks && settings_.isolation != Isolation::exec,
          .records_inputs = false};
}

std::optional<TestRunResult> TracedRuns::run(unsigned worker, const TestRun& test_run) try {
  if (seconds_of(runner_.baseline().units[test_run.units.front()].cost) > seconds_left_) return std::nullopt;
  TestRunResult result = runner_.run(worker, test_run);
  seconds_left_ -= seconds_of(result.cost);
  return result;
} catch (const SupervisorLost&) {
  return std::nullopt;
}

TracedRuns::Result TracedRuns::trace(unsigned worker, const TestRun& test_run) {
  std::optional<TestRunResult> result = run(worker, test_run);
  // A case that fails in a program that passes leaves its run incomplete.
  const bool has_passed =
      result &&
      (result->ok() || (result->status == RunStatus::incomplete && new_failure_in("", result->output)));
  return has_passed ? std::make_shared<const TracedRun>(
                          TracedRun{std::move(result->trace), std::move(result->output)})
                    : nullptr;
}

TracedRuns::Result TracedRuns::kept(unsigned worker, UnitIndex unit,
                                    std::optional<Result> UnitRuns::* which) {
  UnitRuns& runs = units_[unit];
  const std::scoped_lock lock(runs.mutex);
  if (const std::optional<Result>& known = runs.*which) return *known;
  Result result = usual_anew(worker, unit);
  if (!result || bytes_kept_.fetch_add(result->output.size() +
                                       (result->returns.size() * sizeof(TracedReturn))) < most_bytes_kept)
    runs.*which = result;
  return result;
}

TracedRuns::Result TracedRuns::usual_anew(unsigned worker, UnitIndex unit) {
  TestRun test_run = run_of(unit);
  test_run.trace = units_[unit].request;
  return trace(worker, test_run);
}

TracedRuns::Result TracedRuns::usual(unsigned worker, UnitIndex unit) {
  return kept(worker, unit, &UnitRuns::usual);
}

TracedRuns::Result TracedRuns::usual_again(unsigned worker, UnitIndex unit) {
  // What the clock decides may be the same in two runs that follow each other.
  if (const MeasuredUnit& measured = runner_.baseline().units[unit];
      measured.reads_clock || !measured.steady) {
    const std::scoped_lock lock(units_[unit].mutex);
    units_[unit].again.reset();
  }
  return kept(worker, unit, &UnitRuns::again);
}

TracedRuns::Result TracedRuns::mutated(unsigned worker, UnitIndex unit, const Survivor& survivor) {
  TestRun test_run = run_of(unit);
  test_run.active = survivor.job->switched;
  add_to(test_run.trace.emplace(), survivor);
  return trace(worker, test_run);
}

std::optional<bool> TracedRuns::reports_leak(unsigned worker, UnitIndex unit, const Survivor* survivor) {
  TestRun test_run = run_of(unit);
  if (survivor != nullptr) test_run.active = survivor->job->switched;
  test_run.forks = false;
  test_run.variables = {{"LD_PRELOAD", "liblsan.so.0"}, {"LSAN_OPTIONS", "symbolize=0:max_leaks=1"}};
  const std::optional<TestRunResult> result = run(worker, test_run);
  if (!result) return std::nullopt;
  return contains(result->output, "LeakSanitizer: detected memory leaks");
}

bool TracedRuns::leaks(unsigned worker, UnitIndex unit, const Survivor& survivor) {
  {
    UnitRuns& runs = units_[unit];
    const std::scoped_lock lock(runs.mutex);
    if (!runs.is_free_of_leaks) runs.is_free_of_leaks = reports_leak(worker, unit, nullptr) == false;
    if (!*runs.is_free_of_leaks) return false;
  }
  return reports_leak(worker, unit, &survivor) == true;
}

} // namespace cmutate
