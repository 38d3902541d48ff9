#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"

#include <map>
#include <set>
#include <span>

namespace cmutate {

struct SlotRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
};

/// What is remembered of a file while it and its mutants stay the same.
struct FileSlots {
  std::string digest;
  SlotRange switches;
  SlotRange counters;
  /// By their indices within the file.
  std::set<std::uint32_t> withdrawn_switches;
  std::set<std::uint32_t> withdrawn_counters;
};

/// By path. Slot numbers are written into the text, so a file that keeps them need not be compiled again.
using SlotTable = std::map<std::string, FileSlots>;

/// Empty if the file is missing or damaged, which only costs a rebuild.
SlotTable read_slot_book(const Path& file);
void write_slot_book(const Path& file, const SlotTable& book);

/// Gives slots to the files that are new or changed. Others, also those not among them, keep theirs,
/// unless that leaves most numbers unused.
void allot_slots(SlotTable& book, std::span<const AnalysedFile> files);

} // namespace cmutate
