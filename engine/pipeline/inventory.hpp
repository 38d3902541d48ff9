#pragma once

#include "engine/analysis/analyse.hpp"
#include "engine/pipeline/context.hpp"
#include "engine/scope/scope.hpp"

namespace cmutate {

/// A mutant in the scope of a run.
struct Entry {
  std::uint32_t file = 0;
  std::uint32_t mutant = 0;
  std::vector<std::string> subjects;
};

/// The analysed files, and the mutants in them that the run is about.
struct Inventory {
  std::vector<AnalysedFile> files;
  /// In order of file and position.
  std::vector<Entry> entries;
  /// The ids from `--survivors-from` that no longer exist.
  std::vector<std::string> vanished;
  std::size_t files_parsed = 0;

  const SourceFile& file_of(const Entry& entry) const { return files[entry.file].source; }
  const Mutant& mutant_of(const Entry& entry) const { return file_of(entry).mutants[entry.mutant]; }
};

/// Builds the project's copy only if some header has to be generated first. The work folder must be locked.
Inventory find_mutants(const Context& context);

/// The settings in force for some mutant of the inventory.
std::set<const Settings*> settings_in_use(const Context& context, const Inventory& inventory);

} // namespace cmutate
