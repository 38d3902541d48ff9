#include "engine/build/schemata/slot_table.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/stored.hpp"

#include <algorithm>

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SlotRange, first, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Omission, rule, reached, called_by_includer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileSlots, digest, switches, counters, withdrawn_switches,
                                   withdrawn_counters, evaluated_switches, evaluated_in, omission)

namespace {

constexpr std::string_view slot_table_format = "slots/3";

/// Switch 0 is reserved: it is set while tests are being mapped.
constexpr std::uint32_t first_free_switch = 1;

FileSlots needs_of(const AnalysedFile& file) {
  Key key("slots/1");
  key.add("program", version()).add("text", file.source.text).add("loops", std::to_string(file.loops.size()));
  key.add("functions", std::to_string(file.bodies.size()))
      .add("sections", std::to_string(file.sections.size()));
  for (const Mutant& mutant : file.source.mutants) key.add("mutant", mutant.id);
  return {.digest = key.finish(),
          .switches = {0, static_cast<std::uint32_t>(file.switches.size() + file.bodies.size() +
                                                     file.sections.size())},
          .counters = {0, static_cast<std::uint32_t>(file.bodies.size() + file.loops.size())}};
}

/// Puts each range into the first gap that holds it.
void fit_ranges(const SlotTable& table, SlotTable& added, SlotRange FileSlots::* kind, std::uint32_t lowest) {
  std::vector<SlotRange> taken;
  for (const auto& [path, slots] : table) taken.push_back(slots.*kind);
  std::ranges::sort(taken, {}, &SlotRange::first);
  std::vector<SlotRange> gaps;
  for (const SlotRange range : taken) {
    if (range.first > lowest) gaps.push_back({lowest, range.first - lowest});
    lowest = std::max(lowest, range.end());
  }
  gaps.push_back({lowest, std::numeric_limits<std::uint32_t>::max() - lowest});
  for (auto& [path, slots] : added) {
    SlotRange& range = slots.*kind;
    SlotRange& gap = *std::ranges::find_if(gaps, [&](SlotRange each) { return each.count >= range.count; });
    range.first = gap.first;
    gap = {gap.first + range.count, gap.count - range.count};
  }
}

bool is_mostly_unused(const SlotTable& table) {
  constexpr std::uint64_t slack = 10'000;
  std::uint64_t used = 0;
  std::uint64_t end = 0;
  for (const auto& [path, slots] : table) {
    used += slots.switches.count;
    end = std::max<std::uint64_t>(end, slots.switches.end());
  }
  return end > (2 * used) + slack;
}

} // namespace

SlotTable read_slot_table(const Path& file) {
  return load_stored<SlotTable>(file, slot_table_format).value_or(SlotTable());
}

void write_slot_table(const Path& file, const SlotTable& table) {
  if (!file.empty()) store(file, slot_table_format, table);
}

void assign_slots(SlotTable& table, std::span<const AnalysedFile> files) {
  SlotTable added;
  std::erase_if(table, [](const auto& entry) { return !fs::exists(entry.first); });
  for (const AnalysedFile& file : files) {
    FileSlots needs = needs_of(file);
    const auto known = table.find(file.source.path);
    if (known != table.end() && known->second.digest == needs.digest) continue;
    table.erase(file.source.path);
    added[file.source.path] = std::move(needs);
  }
  if (is_mostly_unused(table)) added.merge(table);
  fit_ranges(table, added, &FileSlots::switches, first_free_switch);
  fit_ranges(table, added, &FileSlots::counters, 0);
  table.merge(added);
}

} // namespace cmutate
