#include "engine/baseline/line_coverage.hpp"

#include "engine/execute/limits.hpp"
#include "engine/store/verdict_store.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/stored.hpp"

namespace cmutate {
namespace {

using LinesByFile = std::map<std::string, std::vector<std::uint32_t>>;

struct MeasuredLines {
  LinesByFile recorded;
  /// For each unit, the lines that it ran, and whether those can be trusted.
  std::vector<std::pair<bool, LinesByFile>> units;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasuredLines, recorded, units)

LinesByFile lines_that(bool ran, const LineCoverage& coverage) {
  LinesByFile found;
  for (const auto& [file, lines] : coverage)
    for (const auto& [line, has_run] : lines)
      if (has_run == ran) found[file].push_back(line);
  return found;
}

LineCoverage coverage_of(const LinesByFile& files, bool ran) {
  LineCoverage coverage;
  for (const auto& [file, lines] : files) {
    auto& known = coverage[file];
    for (const std::uint32_t line : lines) known[line] = ran;
  }
  return coverage;
}

/// The coverage copy is made after the one with the mutants. Its line numbers are only valid if no file was
/// saved in between.
void require_same_files(const ShadowBuild& shadow, const Fingerprints& fingerprints) {
  const Snapshot& snapshot = fingerprints.snapshot();
  for (const auto& [file, digest] : shadow.file_digests()) {
    const auto then = snapshot.files.find(fingerprints.name_of(file));
    // A generated file may differ from one copy to the next with no save.
    if (then != snapshot.files.end() && then->second != digest &&
        version_of(file).modified >= fingerprints.copied_at())
      throw FileWasSaved(file);
  }
}

MeasuredLines run_with_coverage(const Settings& settings, const Tools& tools, const Inventory& inventory,
                                const std::set<Path>& files, const WantedTests& wanted,
                                const MeasuredTests& tests, Observer& observer) {
  const std::unique_ptr<CoverageTool> tool = tools.make_coverage_tool();
  observer.begin("Building with coverage", 0);
  BuildTree build_tree(tools, settings, observer, "coverage", wanted, tool->flags());
  inventory.require_unchanged_sources();
  require_same_files(build_tree.shadow(), *tests.fingerprints);
  build_tree.add_missing_targets(*tests.list);
  build_tree.build_plain();
  MeasuredLines measured{lines_that(false, tool->prepare(build_tree.shadow(), files))};
  measured.units.resize(tests.baseline.units.size());

  const std::unique_ptr<TestList> list = tools.test_driver.list(build_tree.shadow(), wanted);
  if (!std::ranges::equal(list->tests(), tests.list->tests(), {}, &Test::name, &Test::name))
    throw Error("the build with coverage has other tests than the build without", "Use --targeting reach.");

  const TemporaryFolder counts(tools.work_folder());
  SandboxSpec spec = build_tree.sandbox_spec();
  spec.writable.push_back(counts.path());
  SandboxPool pool(spec, settings.jobs);
  SandboxRunner runner(pool, *list, tests.baseline);
  observer.begin("Measuring the coverage of each test", tests.baseline.units.size());
  parallel_for(tests.baseline.units.size(), pool.size(), [&](std::size_t index, unsigned worker) {
    const auto unit = static_cast<UnitIndex>(index);
    const TemporaryFolder folder(counts.path());
    Limits limits = baseline_limits(runner.test_of(unit), settings.limits);
    limits.wall_seconds = (tests.baseline.units[unit].cost.wall_seconds * 20) + 30;
    const TestRunResult run = runner.run(
        worker, {.units = {unit}, .limits = limits, .variables = tool->environment(folder.path())});
    // A process that ends by `_exit` or a signal, as a death test's child does, takes its counts with it.
    const bool as_usual = run.ok() || tests.baseline.units[unit].health != Health::good;
    const std::optional<LineCoverage> coverage =
        run.all_processes_finished && as_usual ? tool->read(folder.path()) : std::nullopt;
    if (coverage) measured.units[unit] = {true, lines_that(true, *coverage)};
    observer.step();
  });
  return measured;
}

/// Even a comment moves lines, so the measurement holds only while every byte is the same.
std::string key_of_lines(const std::set<Path>& files, const MeasuredTests& tests) {
  Key key("lines/1");
  key.add("program", version()).add("project", pack_snapshot(tests.fingerprints->snapshot()));
  for (const Path& file : files) key.add("file", file.native());
  for (const MeasuredUnit& unit : tests.baseline.units)
    key.add(unit.health == Health::good ? "unit" : "failing unit", unit.description.id);
  return key.finish();
}

} // namespace

LineMap measure_lines(const Settings& settings, const Tools& tools, const Inventory& inventory,
                      const WantedTests& wanted, const MeasuredTests& tests, Observer& observer) {
  std::set<Path> files;
  for (const auto* mutants : {&inventory.in_scope, &inventory.earlier})
    for (const ScopedMutant& scoped : *mutants) files.insert(inventory.file_of(scoped).path);
  const Path cache = tools.work_folder() / "maps/lines";
  const std::string key = key_of_lines(files, tests);
  set_aside_if_damaged(cache, observer);
  std::optional<MeasuredLines> measured;
  if (settings.incremental && !settings.force) measured = load_stored<MeasuredLines>(cache, key);
  if (!measured) {
    measured = run_with_coverage(settings, tools, inventory, files, wanted, tests, observer);
    if (settings.incremental && !tests.fingerprints->build_input_was_saved()) store(cache, key, *measured);
  }

  LineMap map(coverage_of(measured->recorded, false));
  for (UnitIndex unit = 0; unit < measured->units.size(); ++unit) {
    const auto& [trusted, lines] = measured->units[unit];
    map.add(unit, trusted ? std::optional(coverage_of(lines, true)) : std::nullopt);
  }
  return map;
}

} // namespace cmutate
