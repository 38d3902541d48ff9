#pragma once

#include "engine/build/schemata/rewriter.hpp"
#include "engine/support/compiler_errors.hpp"

#include <set>
#include <span>

namespace cmutate {

/// A probe, with the index of its file.
using FaultyProbe = std::pair<std::size_t, Probe>;

/// Finds the probes that made a build fail. It remembers the lines that have failed before, so use one object
/// for all attempts.
class FaultFinder {
public:
  /// For each error, the first of these that is not empty: the switches that use its missing symbol, the
  /// switch at its column, the probes on its line, those in its function, and those in its file. `plans` are
  /// the plans that were built.
  std::vector<FaultyProbe> find(std::span<const FilePlan> plans, std::span<const CompilerError> errors);

private:
  std::set<std::pair<std::size_t, std::uint32_t>> failed_lines_;
};

} // namespace cmutate
