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
  /// All the project's compilations, tests too. Only those needed to see the wanted files are parsed.
  std::vector<Compilation> compilations;
  /// Whether to look for mutants in a file, given its absolute, normal path. Called from any thread.
  std::function<bool(const Path&)> wanted;
  MutationSettings mutation;
  /// The ids of mutants to keep even though only the full set makes them, and the full set is not asked for.
  std::set<std::string> known_ids;
  /// Empty for no cache.
  Path cache_folder;
  unsigned jobs = 1;
  /// Ids hash a file's path relative to this folder, so that they survive a moved checkout. If empty, they
  /// hash the file's name alone.
  Path source_root;
  /// Mutants in a copy are given to its original. Called from any thread.
  OriginalOf original_of;
  /// The files that a run without a scope wants. Units are planned and searched as for that run, so that all
  /// scopes share one cache, but only those with a wanted file are parsed. May be empty.
  std::function<bool(const Path&)> wanted_by_whole;
};

struct ParseFailure {
  Path source;
  std::string first_diagnostic;
  /// Whether an included file was not found. The build may generate it, so try again after building.
  bool missing_include = false;
};

/// A declaration that only the project's compiler can parse, or that needs such a one.
struct UnparsedCode {
  /// Empty unless it defines a function.
  std::string function;
  std::string diagnostic;
};

struct Analysis {
  /// The wanted files that some compilation reads, in order of their paths.
  std::vector<AnalysedFile> files;
  /// The sources that could not be parsed. The caller warns of them.
  std::vector<ParseFailure> failures;
  /// The number of translation units that were not found in the cache.
  std::size_t files_parsed = 0;
  /// Every file that the analysis read, wanted or not.
  std::vector<FileAsRead> files_read;
  /// By file, the first lines of the `#if` branches that the compiler takes, and that Clang could not parse.
  std::map<Path, std::set<std::uint32_t>> unparsed_branches;
  /// By file and first line.
  std::map<Path, std::map<std::uint32_t, UnparsedCode>> unparsed_code;
};

/// Finds the mutants of the wanted files. `Planner` chooses translation units, `search_unit` parses each and
/// applies the operators, and `merge_findings` joins the results by file. Throws `FileWasSaved` if a file
/// changes meanwhile.
Analysis analyse(const AnalysisRequest& request, Observer& observer);

} // namespace cmutate
