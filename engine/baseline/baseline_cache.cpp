#include "engine/baseline/baseline_cache.hpp"

#include "engine/model/serialisers.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BaselineCache::Rewritten, digest, switches, counters, untraced_mutants)

namespace {

struct CachedUnit {
  /// Without its inputs, which most units share.
  MeasuredUnit unit;
  Evidence evidence;
  /// Indices into `CachedBaseline::input_lists`.
  std::vector<std::size_t> input_lists;
};

struct CachedSuite {
  Suite suite;
  /// The whole test, and then its cases.
  std::vector<CachedUnit> units;
};

struct CachedBaseline {
  Snapshot snapshot;
  std::map<std::string, BaselineCache::Rewritten> rewritten;
  std::map<std::string, CachedSuite> suites;
  std::map<Fingerprint, InputSet> input_sets;
  std::vector<std::string> input_lists;
  /// The root of the copy, as the lists name it.
  std::string copy;
  /// Both are empty unless the build was split.
  std::string key_of_parts;
  std::vector<Part> parts;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CachedUnit, unit, evidence, input_lists)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CachedSuite, suite, units)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CachedBaseline, snapshot, rewritten, suites, input_sets, input_lists, copy,
                                   key_of_parts, parts)

std::string map_format() {
  return "map/7 " + std::string(version());
}

void move_inputs_to_table(CachedBaseline& cached) {
  std::map<RunInputs::List, std::size_t, RunInputs::ByText> indices;
  for (auto& [name, suite] : cached.suites)
    for (CachedUnit& each : suite.units)
      for (const RunInputs::List& list : std::exchange(each.unit.inputs.lists, {})) {
        const auto [index, is_new] = indices.try_emplace(list, indices.size());
        if (is_new) cached.input_lists.push_back(*list);
        each.input_lists.push_back(index->second);
      }
}

void take_inputs_from_table(CachedBaseline& cached, const Path& copy) {
  std::vector<RunInputs::List> lists;
  lists.reserve(cached.input_lists.size());
  for (const std::string& list : cached.input_lists)
    lists.push_back(std::make_shared<const std::string>(replace_all(list, cached.copy, copy.native())));
  for (auto& [name, suite] : cached.suites)
    for (CachedUnit& each : suite.units)
      for (const std::size_t index : each.input_lists) each.unit.inputs.lists.insert(lists.at(index));
}

/// Finds what still holds of a cached baseline. Probes get new numbers when their file's text changes, so a
/// unit is kept only if it touches no such file.
class BaselineFilter {
public:
  BaselineFilter(const CachedBaseline& cached, const std::map<std::string, BaselineCache::Rewritten>& today,
                 Changes changes)
      : cached_(cached), changes_(std::move(changes)) {
    std::set<std::string> unmapped;
    for (const auto& [name, now] : today)
      if (const auto then = cached.rewritten.find(name);
          then == cached.rewritten.end() || then->second.untraced_mutants != now.untraced_mutants)
        unmapped.insert(name);
    for (const auto& [target, files] : cached.snapshot.inputs)
      if (std::ranges::any_of(files, [&](const std::string& file) { return unmapped.contains(file); }))
        unmapped_.insert(target);
    for (const auto& [name, then] : cached.rewritten) {
      if (const auto now = today.find(name); now != today.end() && now->second.digest == then.digest)
        continue;
      moved_switches_.insert(then.switches.begin(), then.switches.end());
      moved_counters_.insert(then.counters.begin(), then.counters.end());
    }
  }

  std::optional<KnownSuite> of(CachedSuite& cached, std::size_t test) {
    const CachedUnit& whole = cached.units.front();
    if (!is_mapped(whole.evidence) ||
        changes_.affecting({.tests = whole.evidence.tests, .input_sets = whole.evidence.input_sets}))
      return std::nullopt;
    KnownSuite known{cached.suite};
    const bool same_start = !has_moved(cached.suite.startup_reach, cached.suite.startup_counts);
    const auto holds = [&](const CachedUnit& each) {
      return same_start && !has_moved(each.unit.reach, each.unit.counts) &&
             !changes_.affecting(each.evidence);
    };
    const bool all_hold = std::ranges::all_of(cached.units, holds);
    if (!all_hold && !whole.unit.steady) return std::nullopt;
    for (CachedUnit& each : cached.units) {
      each.unit.test = test;
      if (each.unit.test_case && holds(each)) known.cases.push_back(std::move(each.unit));
    }
    if (all_hold) known.whole = std::move(cached.units.front().unit);
    return known;
  }

private:
  bool is_mapped(const Evidence& evidence) const {
    return unmapped_.empty() || std::ranges::none_of(evidence.tests, [&](Fingerprint test) {
             const auto print = cached_.snapshot.tests.find(test);
             return print == cached_.snapshot.tests.end() ||
                    std::ranges::any_of(
                        cached_.snapshot.programs.at(print->second.program).targets,
                        [&](const std::string& target) { return unmapped_.contains(target); });
           });
  }

  bool has_moved(const Reach& reach, const std::vector<CounterUse>& counts) const {
    return (!moved_switches_.empty() || !moved_counters_.empty()) &&
           (std::ranges::any_of(reach.reached,
                                [&](std::uint32_t slot) { return moved_switches_.contains(slot); }) ||
            std::ranges::any_of(
                counts, [&](const CounterUse& use) { return moved_counters_.contains(use.counter); }));
  }

  const CachedBaseline& cached_;
  Changes changes_;
  /// The targets with probes that the cached runs could not have recorded.
  std::set<std::string> unmapped_;
  std::set<std::uint32_t> moved_switches_;
  std::set<std::uint32_t> moved_counters_;
};

} // namespace

BaselineCache::BaselineCache(const BuildSystem& build_system, const Inventory& inventory,
                             const SingleBuild& build, const std::string& method, Observer& observer)
    : inventory_(inventory), build_(build) {
  const TestFilter& filter = build.wanted().filter;
  Key key("map name/1");
  key.add("method", method)
      .add("presets", build_system.project().presets)
      .add("names", shell_join(filter.names))
      .add("not", shell_join(filter.excluded_names))
      .add("not labelled", shell_join(filter.excluded_labels));
  file_ = build_system.work_folder() / "maps" / key.finish();
  set_aside_if_damaged(file_, observer);
}

std::map<std::string, BaselineCache::Rewritten>
BaselineCache::rewritten_files(const Fingerprints& fingerprints) const {
  const Schemata& schemata = build_.schemata();
  std::vector<Rewritten> files(inventory_.files.size());
  for (std::uint32_t counter = 0; counter < schemata.counter_count(); ++counter)
    if (const std::optional<CounterSite> site = schemata.counter_site(counter))
      files[site->file].counters.push_back(counter);

  std::map<std::string, Rewritten> by_name;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const SourceFile& source = inventory_.files[index].source;
    const auto text = build_.texts().find(source.path);
    if (text == build_.texts().end()) continue;
    Key untraced("untraced/1");
    for (std::size_t position = 0; position < source.mutants.size(); ++position) {
      const Mutant& mutant = source.mutants[position];
      const std::optional<SwitchSlots> slots = schemata.slots(index, position);
      if (!slots) continue;
      files[index].switches.push_back(slots->mutant);
      if (!mutant.function || !schemata.entry_counter(index, *mutant.function) ||
          !source.functions[*mutant.function].body.contains(mutant.span))
        untraced.add("id", mutant.id);
    }
    files[index].digest = digest_of(text->second);
    files[index].untraced_mutants = untraced.finish();
    by_name[fingerprints.name_of(source.path)] = std::move(files[index]);
  }
  return by_name;
}

/// Any change to the project may take the room that a part needs.
std::string BaselineCache::key_of_parts(const Fingerprints& fingerprints) const {
  if (!build_.is_split()) return {};
  Key key("parts/1");
  key.add("inputs", fingerprints.inputs_digest());
  for (const auto& [path, text] : build_.schemata().texts_with_only(build_.switches_to_split()))
    key.add(fingerprints.name_of(path), text);
  return key.finish();
}

BaselineCache::Known BaselineCache::load(Fingerprints& fingerprints, const TestList& list) const {
  std::map<std::size_t, KnownSuite> known;
  std::optional<CachedBaseline> cached = load_stored<CachedBaseline>(file_, map_format());
  if (!cached || cached->key_of_parts != key_of_parts(fingerprints)) return {};
  take_inputs_from_table(*cached, build_.build_tree().shadow().root());
  const auto stored_set = [&](Fingerprint id) {
    const auto set = cached->input_sets.find(id);
    return set == cached->input_sets.end() ? std::nullopt : std::optional(set->second);
  };
  BaselineFilter filter(*cached, rewritten_files(fingerprints),
                        fingerprints.changes_since(cached->snapshot, stored_set));
  for (std::size_t test = 0; test < list.tests().size(); ++test) {
    const auto suite = cached->suites.extract(list.tests()[test].name);
    if (suite.empty() || !list.tests()[test].chosen || list.tests()[test].command.arguments.empty()) continue;
    if (std::optional<KnownSuite> left = filter.of(suite.mapped(), test))
      known.emplace(test, std::move(*left));
  }
  if (!build_.is_split()) return {std::move(known)};
  // Measuring one test takes the builds of all parts, so it is all or nothing.
  for (std::size_t test = 0; test < list.tests().size(); ++test)
    if (const auto found = known.find(test);
        list.tests()[test].chosen && (found == known.end() || !found->second.whole ||
                                      found->second.suite.needs_common_lock || found->second.suite.case_list))
      return {};
  return {std::move(known), std::move(cached->parts)};
}

void BaselineCache::save(Fingerprints& fingerprints, const Baseline& baseline) const {
  const std::set<Fingerprint>& input_sets = fingerprints.snapshot().input_sets;
  CachedBaseline cached{.snapshot = fingerprints.snapshot(),
                        .rewritten = rewritten_files(fingerprints),
                        .input_sets = fingerprints.input_sets().with_ids(input_sets),
                        .copy = build_.build_tree().shadow().root(),
                        .key_of_parts = key_of_parts(fingerprints),
                        .parts = build_.parts()};
  // A unit whose set is missing is measured again.
  for (const Fingerprint id : fingerprints.input_sets().outdated_among(input_sets))
    cached.input_sets.erase(id);
  for (const Suite& suite : baseline.suites) {
    if (!suite.whole || !suite.predecessors.empty()) continue;
    std::vector<UnitIndex> units = suite.cases;
    units.insert(units.begin(), *suite.whole);
    // What makes a test fail may lie outside the project, and be mended there.
    if (std::ranges::any_of(units,
                            [&](UnitIndex unit) { return baseline.units[unit].health != Health::good; }))
      continue;
    CachedSuite& entry = cached.suites[baseline.units[*suite.whole].description.test];
    entry.suite = suite;
    entry.suite.whole.reset(); // these indices are of no use to another run
    entry.suite.cases.clear();
    for (const UnitIndex unit : units)
      fingerprints.add_unit(unit, entry.units.emplace_back(CachedUnit{baseline.units[unit]}).evidence);
  }
  if (fingerprints.build_input_was_saved()) cached.suites.clear();
  move_inputs_to_table(cached);
  store(file_, map_format(), cached);
}

} // namespace cmutate
