#pragma once

#include "engine/mutants/analysis/analyse.hpp"

#include <map>

// What one translation unit finds in the wanted files. Other units may find more, or the same code in other
// contexts.
namespace cmutate {

/// A mutant as one translation unit finds it, before it has an id or a function.
struct Site {
  Mutant mutant;
  /// Empty if the mutant needs a real edit.
  std::optional<Switch> recipe;
  std::vector<OperatorUse> operator_uses;
  /// The signature of the function around the mutant, or the name of the variable or macro; and that owner's
  /// span.
  std::string owner;
  Span owner_span;
  /// Set where the code must not be mutated. Such a site is no mutant by itself, and only keeps the same edit
  /// from being switched where another expansion runs it.
  bool only_objects = false;
  bool is_from_c = false;
  /// The file of the declaration in which the site was found, unless that is the site's own file.
  Path user;
};

struct FoundFunction {
  Function function;
  Body body;
  /// The sections within the body, sorted.
  std::vector<Span> sections;
};

struct FileFindings {
  std::vector<Site> sites;
  std::vector<FoundFunction> functions;
  std::vector<Loop> loops;
  /// As in `Analysis`.
  std::set<std::uint32_t> unparsed_branches;
  std::map<std::uint32_t, UnparsedCode> unparsed_code;
};

struct UnitInput {
  Path path;
  std::string digest;
  bool is_wanted = false;
};

struct UnitFindings {
  /// Every file that the unit read.
  std::vector<UnitInput> inputs;
  std::map<Path, FileFindings> files;
  std::optional<ParseFailure> failure;
};

} // namespace cmutate
