#pragma once

#include "engine/build/schemata/diagnostics.hpp"
#include "engine/build/schemata/rewriter.hpp"

#include <set>
#include <span>

namespace cmutate {

/// A probe, with the index of its file.
using Culprit = std::pair<std::size_t, Probe>;

/// Finds the probes that a failed build is due to. It remembers the lines that have failed, so one object
/// serves all rounds.
class Blame {
public:
  /// For each error, the narrowest of these that is not empty: the switch at its column, the probes on
  /// its line, those in its function, and those in its file. `plans` are those that were built.
  std::vector<Culprit> find(std::span<const FilePlan> plans, std::span<const CompilerError> compiler_errors);

private:
  std::set<std::pair<std::size_t, std::uint32_t>> failed_lines_;
};

} // namespace cmutate
