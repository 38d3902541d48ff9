#pragma once

#include "engine/mutants/analysis/analyse.hpp"
#include "engine/ports/tools.hpp"

namespace cmutate {

/// Analyses a project. If the user's build folder lacks a generated file, or has an outdated copy of a
/// source, it builds the project's copy and takes those files from there.
class Analyser {
public:
  Analyser(const Settings& settings, const Tools& tools, Observer& observer)
      : settings_(settings), tools_(tools), observer_(observer) {}

  Analysis run(AnalysisRequest request) const;
  /// Warns of each file and branch that cannot be parsed.
  void warn_of_failures(const Analysis& analysis) const;
  /// Throws for a file without which there is nothing to mutate.
  [[noreturn]] void refuse(const ParseFailure& failure) const;

private:
  const Settings& settings_;
  const Tools& tools_;
  Observer& observer_;
};

} // namespace cmutate
