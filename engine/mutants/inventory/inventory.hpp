#pragma once

#include "engine/model/results.hpp"
#include "engine/mutants/analysis/analyse.hpp"
#include "engine/mutants/scope/scope.hpp"
#include "engine/ports/run_context.hpp"
#include "engine/report/shard_report.hpp"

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
  /// The mutants outside the scope that the stored report has, and that still exist.
  std::vector<Entry> reported;
  std::size_t files_parsed = 0;
  /// The versions of all files that the mutants were found in or with.
  std::vector<FileAsRead> files_read;
  /// Set if the entries are one shard of the scope.
  std::optional<ShardTerms> shard_terms;

  const SourceFile& file_of(const Entry& entry) const { return files[entry.file].source; }
  const Mutant& mutant_of(const Entry& entry) const { return file_of(entry).mutants[entry.mutant]; }
  /// Call it after copying the project. Throws `FileWasSaved` unless the copy has the files that were
  /// analysed.
  void require_unsaved() const;
};

/// Builds the project's copy only if some header has to be generated first. The work folder must be locked.
/// `stored` is the report that the run's results will be merged into, if any.
Inventory find_mutants(const RunContext& context, const Results* stored = nullptr);

/// The settings in force for some mutant in scope, or else the run's.
std::set<const Settings*> settings_in_use(const RunContext& context, const Inventory& inventory);

} // namespace cmutate
