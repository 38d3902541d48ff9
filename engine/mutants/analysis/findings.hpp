#pragma once

#include "engine/mutants/analysis/analyse.hpp"

#include <map>

// What one translation unit shows of the wanted files. Other units may show more, or other sides of the same.
namespace cmutate {

/// A mutant without its id, function or switch's slot.
struct Site {
  Mutant mutant;
  std::optional<Switch> recipe;
  std::vector<Maker> makers;
  /// The signature of its function, or the name of its variable or macro, and that one's text.
  std::string owner;
  Span owner_span;
  /// Found where it must be left alone. Should the same text be run elsewhere, it cannot be switched there.
  bool only_objects = false;
  bool is_from_c = false;
};

struct FoundFunction {
  Function function;
  Body body;
};

struct FileFindings {
  std::vector<Site> sites;
  std::vector<FoundFunction> functions;
  std::vector<Loop> loops;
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
