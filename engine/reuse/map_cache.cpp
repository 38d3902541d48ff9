#include "engine/reuse/map_cache.hpp"

#include "engine/store/history/snapshot_json.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/stored.hpp"

#include <algorithm>

namespace cmutate {
namespace {

struct CachedUnit {
  MeasuredUnit unit;
  Evidence evidence;
};

struct CachedSuite {
  Suite suite;
  /// The whole first.
  std::vector<CachedUnit> units;
};

struct CachedMap {
  Snapshot snapshot;
  std::map<std::string, MapCache::Rewritten> rewritten;
  std::map<std::string, CachedSuite> suites;
};

/// Millions of numbers are too many to be JSON values one by one.
template <std::integral Value>
nlohmann::json as_binary(const std::vector<Value>& values) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
  return nlohmann::json::binary({bytes, bytes + (values.size() * sizeof(Value))});
}

template <std::integral Value>
std::vector<Value> from_binary(const nlohmann::json& json) {
  std::vector<Value> values(json.get_binary().size() / sizeof(Value));
  std::copy_n(json.get_binary().begin(), values.size() * sizeof(Value),
              reinterpret_cast<std::uint8_t*>(values.data()));
  return values;
}

nlohmann::json probes_json(const Reach& reach, const std::vector<CounterUse>& uses) {
  std::vector<std::uint32_t> counters(uses.size());
  std::vector<std::uint64_t> counts(uses.size());
  std::ranges::transform(uses, counters.begin(), &CounterUse::counter);
  std::ranges::transform(uses, counts.begin(), &CounterUse::count);
  return nlohmann::json::array(
      {as_binary(reach.reached), as_binary(reach.infected), as_binary(counters), as_binary(counts)});
}

void read_probes(const nlohmann::json& json, Reach& reach, std::vector<CounterUse>& uses) {
  reach = {from_binary<std::uint32_t>(json.at(0)), from_binary<std::uint32_t>(json.at(1))};
  uses.clear();
  std::ranges::transform(from_binary<std::uint32_t>(json.at(2)), from_binary<std::uint64_t>(json.at(3)),
                         std::back_inserter(uses), [](std::uint32_t counter, std::uint64_t count) {
                           return CounterUse{counter, count};
                         });
}

} // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MapCache::Rewritten, digest, switches, counters, loose_mutants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cost, wall_seconds, cpu_seconds, memory_bytes)

namespace {

void to_json(nlohmann::json& json, const CachedUnit& cached) {
  const MeasuredUnit& unit = cached.unit;
  const TestUnit& name = unit.description;
  json = nlohmann::json::array({cached.evidence, probes_json(unit.reach, unit.counts), unit.cost, unit.steady,
                                unit.writes_to_tree, name.id, name.test, name.framework, name.case_name,
                                name.file, name.line, unit.part.has_value(), unit.needs_stand_ins,
                                unit.outside_acts});
}

void from_json(const nlohmann::json& json, CachedUnit& cached) {
  MeasuredUnit& unit = cached.unit;
  cached.evidence = json.at(0);
  read_probes(json.at(1), unit.reach, unit.counts);
  unit.cost = json.at(2);
  unit.steady = json.at(3);
  unit.writes_to_tree = json.at(4);
  unit.description = {json.at(5), json.at(6), json.at(7), json.at(8), json.at(9), json.at(10)};
  if (json.at(11)) unit.part = {unit.description.case_name, unit.description.file, unit.description.line};
  unit.needs_stand_ins = json.at(12);
  unit.outside_acts = json.at(13).get<std::set<std::string>>();
}

void to_json(nlohmann::json& json, const CachedSuite& cached) {
  const Suite& suite = cached.suite;
  json = nlohmann::json::array({cached.units, probes_json(suite.startup_reach, suite.startup_counts),
                                suite.has_bound_cases, suite.needs_common_lock, suite.skipped, suite.forks});
}

void from_json(const nlohmann::json& json, CachedSuite& cached) {
  cached.units = json.at(0);
  cached.suite = {.has_bound_cases = json.at(2),
                  .needs_common_lock = json.at(3),
                  .skipped = json.at(4),
                  .forks = json.at(5)};
  read_probes(json.at(1), cached.suite.startup_reach, cached.suite.startup_counts);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CachedMap, snapshot, rewritten, suites)

std::string map_format() {
  return "map/4 " + std::string(version());
}

/// Finds what is left of a cached baseline. Slots move within a file that is rewritten anew, so a unit is
/// kept only if it touches no such file.
class Salvage {
public:
  Salvage(const CachedMap& cached, const std::map<std::string, MapCache::Rewritten>& today, Changes changes)
      : cached_(cached), changes_(std::move(changes)) {
    std::set<std::string> unmapped;
    for (const auto& [name, now] : today)
      if (const auto then = cached.rewritten.find(name);
          then == cached.rewritten.end() || then->second.loose_mutants != now.loose_mutants)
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
    if (!is_mapped(whole.evidence) || changes_.against({.tests = whole.evidence.tests})) return std::nullopt;
    KnownSuite known{cached.suite};
    const bool same_start = !has_moved(cached.suite.startup_reach, cached.suite.startup_counts);
    const auto holds = [&](const CachedUnit& each) {
      return same_start && !has_moved(each.unit.reach, each.unit.counts) && !changes_.against(each.evidence);
    };
    const bool all_hold = std::ranges::all_of(cached.units, holds);
    if (!all_hold && !whole.unit.steady) return std::nullopt;
    for (CachedUnit& each : cached.units) {
      each.unit.test = test;
      if (each.unit.part && holds(each)) known.cases.push_back(std::move(each.unit));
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

  const CachedMap& cached_;
  Changes changes_;
  /// The targets with probes that the cached runs could not have recorded.
  std::set<std::string> unmapped_;
  std::set<std::uint32_t> moved_switches_;
  std::set<std::uint32_t> moved_counters_;
};

} // namespace

MapCache::MapCache(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
                   const std::string& method)
    : inventory_(inventory), build_(build) {
  const TestFilter& filter = build.wanted().filter;
  Key key("map name/1");
  key.add("method", method)
      .add("presets", context.project().presets)
      .add("names", shell_join(filter.names))
      .add("not", shell_join(filter.excluded_names))
      .add("not labelled", shell_join(filter.excluded_labels));
  file_ = context.work_folder() / "maps" / key.finish();
  set_aside_if_damaged(file_, context.observer);
}

std::map<std::string, MapCache::Rewritten> MapCache::rewritten_files(const Fingerprints& fingerprints) const {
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
    Key loose("loose/1");
    for (std::size_t position = 0; position < source.mutants.size(); ++position) {
      const Mutant& mutant = source.mutants[position];
      const std::optional<SwitchSlots> slots = schemata.slots(index, position);
      if (!slots) continue;
      files[index].switches.push_back(slots->mutant);
      if (!mutant.function || !schemata.entry_counter(index, *mutant.function) ||
          !source.functions[*mutant.function].body.contains(mutant.span))
        loose.add("id", mutant.id);
    }
    files[index].digest = digest_of(text->second);
    files[index].loose_mutants = loose.finish();
    by_name[fingerprints.name_of(source.path)] = std::move(files[index]);
  }
  return by_name;
}

std::map<std::size_t, KnownSuite> MapCache::load(Fingerprints& fingerprints, const TestList& list) const {
  std::map<std::size_t, KnownSuite> known;
  std::optional<CachedMap> cached = load_stored<CachedMap>(file_, map_format());
  if (!cached) return known;
  Salvage salvage(*cached, rewritten_files(fingerprints), fingerprints.changes_since(cached->snapshot));
  for (std::size_t test = 0; test < list.tests().size(); ++test) {
    const auto suite = cached->suites.extract(list.tests()[test].name);
    if (suite.empty() || !list.tests()[test].chosen || list.tests()[test].command.arguments.empty()) continue;
    if (std::optional<KnownSuite> left = salvage.of(suite.mapped(), test))
      known.emplace(test, std::move(*left));
  }
  return known;
}

void MapCache::save(const Fingerprints& fingerprints, const Baseline& baseline) const {
  CachedMap cached{fingerprints.snapshot(), rewritten_files(fingerprints)};
  const OutsideFiles::Saves saves = fingerprints.saves_outside();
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
    for (const UnitIndex unit : units)
      fingerprints.add_unit(unit, entry.units.emplace_back(CachedUnit{baseline.units[unit]}).evidence);
    if (saves.affect(entry.units.front().evidence))
      cached.suites.erase(baseline.units[*suite.whole].description.test);
  }
  store(file_, map_format(), cached);
}

} // namespace cmutate
