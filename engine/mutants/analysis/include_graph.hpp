#pragma once

#include "engine/mutants/analysis/clang_command.hpp"
#include "engine/mutants/analysis/source_store.hpp"
#include "engine/tokens/tokens.hpp"

namespace cmutate {

/// What a file's tokens show without preprocessing. `#if` is ignored.
struct FileScan {
  std::vector<Include> includes;
  /// Whether a macro names one of the included files.
  bool has_computed_include = false;
  /// The macros that the file's `#if`s test, and the macros that it defines.
  std::set<std::string> tested;
  std::set<std::string> defined;
  /// The project's `-D` names that the file mentions anywhere.
  std::set<std::string> mentioned;
  bool has_branches = false;
  /// Whether the file tests which compiler reads it, declares itself a system header, or has a `switch` with
  /// an initialiser.
  bool needs_patch = false;
};

/// Guesses which of the project's files a compilation reads, far faster than the preprocessor could tell. The
/// compiler's own folders are not searched.
class IncludeGraph {
public:
  using Edge = std::pair<const StoredSource*, const StoredSource*>;

  IncludeGraph(SourceStore& store, std::set<std::string> defined_by_flags)
      : store_(store), defined_by_flags_(std::move(defined_by_flags)) {}

  const FileScan& scan(const StoredSource& file);
  const std::vector<const StoredSource*>& included_by(const StoredSource& file, const ClangCommand& command);
  /// The source and the files that flags include.
  std::vector<const StoredSource*> roots(const ClangCommand& command);
  /// `files`, and all that they include without following a `dead` edge.
  std::vector<const StoredSource*> closure(std::vector<const StoredSource*> files,
                                           const ClangCommand& command, const std::set<Edge>& dead);

private:
  const StoredSource* find(const Include& include, const Path& beside, const ClangCommand& command);

  SourceStore& store_;
  std::set<std::string> defined_by_flags_;
  std::unordered_map<const StoredSource*, FileScan> scans_;
  /// Commands with the same folders share their edges.
  using Edges = std::unordered_map<const StoredSource*, std::vector<const StoredSource*>>;
  std::map<std::vector<std::vector<Path>>, Edges> edges_by_folders_;
  std::unordered_map<const ClangCommand*, Edges*> edges_by_command_;
};

} // namespace cmutate
