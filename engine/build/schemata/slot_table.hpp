#pragma once

#include "engine/build/schemata/omission.hpp"

#include <map>
#include <set>
#include <span>

namespace cmutate {

struct SlotRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
};

/// A file's slots, which it keeps while its text and its mutants stay the same.
struct FileSlots {
  std::string digest;
  SlotRange switches;
  SlotRange counters;
  /// The probes that failed to compile, by their indices within the file.
  std::set<std::uint32_t> withdrawn_switches;
  std::set<std::uint32_t> withdrawn_counters;
  /// The switches that any compilation may evaluate.
  std::set<std::uint32_t> evaluated_switches;
  /// The switches that one compilation may evaluate, by the path of its own header.
  std::map<std::string, std::set<std::uint32_t>> evaluated_in;
  Omission omission;
};

/// By path. Slot numbers are written into the text, so a file that keeps them need not be compiled again.
using SlotTable = std::map<std::string, FileSlots>;

/// Empty if the file is missing or damaged, which only costs a rebuild.
SlotTable read_slot_table(const Path& file);
void write_slot_table(const Path& file, const SlotTable& table);

/// Gives slots to the files that are new or changed. All others in the table keep theirs, unless that leaves
/// most numbers unused.
void assign_slots(SlotTable& table, std::span<const AnalysedFile> files);

} // namespace cmutate
