#include "engine/pipeline/line_coverage.hpp"

#include "engine/execution/limits.hpp"
#include "engine/support/parallel.hpp"

#include <mutex>

namespace cmutate {

LineMap measure_lines(const RunContext& context, const Inventory& inventory, const TestFilter& filter,
                      const Bench& bench) {
  const std::unique_ptr<CoverageTool> tool = context.make_coverage_tool();
  context.observer.begin("Building with coverage", 0);
  Workshop workshop(context, "coverage", filter, tool->flags());
  workshop.widen_for(*bench.list);
  workshop.build_plain();
  std::set<Path> files;
  for (const Entry& entry : inventory.entries) files.insert(inventory.file_of(entry).path);
  LineMap map(tool->prepare(workshop.shadow(), files));

  const std::unique_ptr<TestList> list = context.test_driver.list(workshop.shadow(), filter);
  if (!std::ranges::equal(list->tests(), bench.list->tests(), {}, &Test::name, &Test::name))
    throw Error("the build with coverage has other tests than the build without", "Use --targeting reach.");

  const TemporaryFolder counts(context.work_folder());
  SandboxSpec spec = workshop.sandbox_spec();
  spec.writable.push_back(counts.path());
  SandboxPool pool(spec, context.settings.jobs);
  TrialRunner runner(pool, *list, bench.baseline);
  std::mutex mutex;
  context.observer.begin("Measuring the coverage of each test", bench.baseline.units.size());
  parallel_for(bench.baseline.units.size(), pool.size(), [&](std::size_t index, unsigned slot) {
    const auto unit = static_cast<UnitIndex>(index);
    const TemporaryFolder folder(counts.path());
    Limits limits = baseline_limits(runner.test_of(unit), context.settings.limits);
    limits.wall_seconds = (bench.baseline.units[unit].cost.wall_seconds * 20) + 30;
    const TrialResult run =
        runner.run(slot, {.units = {unit}, .limits = limits, .variables = tool->environment(folder.path())});
    // A process that ends by `_exit` or a signal, as a death test's child does, takes its counts with it.
    const bool all_counted = run.board.processes_started == run.board.processes_finished;
    const bool as_usual = run.fine() || bench.baseline.units[unit].health != Health::good;
    const std::optional<LineCoverage> coverage =
        all_counted && as_usual ? tool->read(folder.path()) : std::nullopt;
    const std::scoped_lock lock(mutex);
    map.add(unit, coverage);
    context.observer.step();
  });
  return map;
}

} // namespace cmutate
