#pragma once

#include "engine/model/project.hpp"
#include "engine/model/settings.hpp"
#include "engine/mutants/analysis/analysed_file.hpp"
#include "engine/mutants/analysis/source_store.hpp"
#include "engine/ports/observer.hpp"

#include <functional>
#include <set>

namespace cmutate {

struct AnalysisRequest {
  /// All of the project's, tests too. Only those are parsed that it takes to see the wanted files.
  std::vector<Compilation> compilations;
  /// Whether to look for mutants in a file, given its absolute, normal path. Called from any thread.
  std::function<bool(const Path&)> wanted;
  MutationSettings mutation;
  /// The ids of mutants to keep even if only the full set makes them, and that is not asked for.
  std::set<std::string> known_ids;
  /// Empty for no cache.
  Path cache_folder;
  unsigned jobs = 1;
  /// Ids hash a file's path from here, so that they survive a moved checkout. If empty, its name alone.
  Path source_root;
};

struct ParseFailure {
  Path source;
  std::string first_diagnostic;
  /// Whether an included file was not found. The build may generate it, so try again after building.
  bool missing_include = false;
};

struct Analysis {
  /// The wanted files that some compilation reads, in order of their paths.
  std::vector<AnalysedFile> files;
  /// The caller warns of these.
  std::vector<ParseFailure> failures;
  /// Translation units that the cache did not spare.
  std::size_t files_parsed = 0;
  /// All that it rests on, wanted or not.
  std::vector<FileAsRead> files_read;
};

/// Throws `FileWasSaved` if a file changes under it.
Analysis analyse(const AnalysisRequest& request, Observer& observer);

} // namespace cmutate
