#pragma once

#include "engine/model/request.hpp"
#include "engine/model/results.hpp"
#include "engine/mutants/analysis/analyse.hpp"
#include "engine/mutants/scope/scope.hpp"
#include "engine/ports/tools.hpp"
#include "engine/support/error.hpp"

namespace cmutate {

/// A mutant's position in an `Inventory`, and the declared subjects that it belongs to.
struct ScopedMutant {
  std::uint32_t file = 0;
  std::uint32_t mutant = 0;
  std::vector<std::string> subjects;
};

/// The analysed files, and which of their mutants the run is about.
struct Inventory {
  std::vector<AnalysedFile> files;
  /// In order of file and position. These depend on the sources, the settings and the scope alone.
  std::vector<ScopedMutant> in_scope;
  /// The mutants of earlier results that are outside the scope, and still exist. They are not tested.
  std::vector<ScopedMutant> earlier;
  std::size_t files_parsed = 0;
  /// The version of each file that the analysis read.
  std::vector<FileAsRead> files_read;
  /// Empty unless `in_scope` is one shard of the scope.
  ShardMetadata shard_metadata;
  /// As in `Results`.
  std::map<std::string, std::string> left_out;

  const SourceFile& file_of(const ScopedMutant& scoped) const { return files[scoped.file].source; }
  const Mutant& mutant_of(const ScopedMutant& scoped) const { return file_of(scoped).mutants[scoped.mutant]; }
  std::vector<const SourceFile*> sources() const;
  /// False if every mutant is exempt, so that nothing has to be built.
  bool needs_tests() const;
  /// Call it after copying the project. Throws `FileWasSaved` if a file was saved since the analysis read it.
  void require_unchanged_sources() const;
};

/// The whole project has no mutants, though the user has named no scope.
struct NothingToMutate : Error {
  using Error::Error;
};

/// One analysis serves all subjects, so it uses the operators of all of them. It does so for any scope, which
/// can then use the cache that another has filled.
MutationSettings widest_mutation(const Request& request);

/// For `--since`: true if a file has changed that may be a test, its data or a part of the build.
bool changes_more_than_mutated_code(const Request& request, const Tools& tools);

/// Finds the mutants in scope, and where those of `earlier` results are today. It builds the project's copy
/// only if a header has to be generated first. The work folder must be locked.
Inventory find_mutants(const Request& request, const Tools& tools, Observer& observer,
                       const Results* earlier = nullptr);

/// The settings that apply to the mutants in scope: those of their subjects, and the run's for all others.
std::vector<const Settings*> settings_in_use(const Request& request, const Inventory& inventory);

/// The results of these mutants before any test has run, in the same order.
Results initial_results(const Request& request, const Project& project, const Inventory& inventory,
                        std::span<const ScopedMutant> mutants);

} // namespace cmutate
