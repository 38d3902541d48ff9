#pragma once

#include "engine/mutants/analysis/findings.hpp"
#include "engine/mutants/analysis/include_graph.hpp"

namespace cmutate {

/// A translation unit to parse.
struct Unit {
  const ClangCommand* command = nullptr;
  /// The project's files that the unit is expected to read.
  std::vector<const StoredSource*> expected;
  /// The expected files that libclang must read in a patched version.
  std::vector<const StoredSource*> to_patch;
  /// The expected files that are wanted, but that another unit searches.
  std::set<Path> skipped;
  /// Whether the project's files in this unit may have an `#if` to decide.
  bool has_branches = false;

  bool searches(const StoredSource& file) const { return file.is_wanted && !skipped.contains(file.path); }
};

/// Chooses few and cheap units, so that each wanted file is searched once in each configuration. Two
/// compilations have the same configuration unless they differ in the language, or in a macro that wanted
/// code can depend on.
class Planner {
public:
  /// The commands must outlive the planner.
  Planner(const std::vector<ClangCommand>& commands, SourceStore& store);

  /// The units for the files that are not covered yet, the costliest first. Empty when all are covered.
  std::vector<Unit> next_units();

  /// Records what a unit really read: an `#if` or an error may have kept it from files that it was chosen
  /// for.
  void record(const Unit& unit, const UnitFindings& findings);

private:
  struct Configuration {
    std::vector<const ClangCommand*> candidates;
    std::set<const StoredSource*> covered;
    std::set<IncludeGraph::Edge> dead_edges;
    std::map<const StoredSource*, int> failures;
  };

  void note_relevant_macros(const ClangCommand& command);
  std::string configuration_key(const ClangCommand& command);
  void choose_units(Configuration& configuration, std::vector<Unit>& units);
  Unit take(Configuration& configuration, const ClangCommand& command,
            std::vector<const StoredSource*> expected);

  SourceStore& store_;
  IncludeGraph graph_;
  /// The macros that wanted code, or a header below it, mentions; and those that wanted headers test.
  std::set<std::string> mentioned_;
  std::set<std::string> tested_by_headers_;
  std::map<std::string, Configuration> configurations_;
};

} // namespace cmutate
