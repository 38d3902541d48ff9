#pragma once

#include "engine/build/schemata/rewriter.hpp"

#include <map>

// A switch takes several times as long to compile as its code. So where much of a file is not reached, the
// switches of those sections are left out. Each such section has a probe, which shows if a test gets there.
namespace cmutate {

/// Which of a file's switches are left out.
struct Omission {
  enum class Rule {
    undecided,
    none,
    /// All, and those of the macros that the file uses, until the tests have run once.
    until_mapped,
    /// Those of the sections that no test has reached.
    unreached,
    /// In each source that includes the file, those of the functions that the source cannot call.
    by_includer,
  };
  Rule rule = Rule::undecided;
  /// The sections whose probe a test has reached. They have their switches everywhere.
  std::set<std::uint32_t> reached;
  /// By the `macro_of_source` of each includer, the functions that it may call.
  std::map<std::string, std::set<std::uint32_t>> called_by_includer;

  bool is_in_force() const { return rule != Rule::undecided && rule != Rule::none; }
};

/// For each mutant, the innermost section that has to run for its edit to have an effect.
std::vector<std::optional<std::uint32_t>> sections_of_mutants(const AnalysedFile& file);

/// Leaves out the switches of the sections that are not reached, and probes every section.
void omit_unreached(FilePlan& plan, const std::set<std::uint32_t>& reached);

/// Leaves out the switches in the bodies of macros that one of these files has or uses.
void omit_macro_bodies(FilePlan& plan, const std::set<Path>& users);

/// A text with a version of the file for each includer, among which the preprocessor chooses. Any other
/// source gets all of the plan's switches.
std::string text_by_includer(const FilePlan& plan, const Omission& omission);

} // namespace cmutate
