#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"

// What the values at a mutant, as the unmutated program has them, say about it. These functions are pure.
namespace cmutate {

/// Adds the values of another run.
void add_seen_values(SeenValues& all, const SeenValues& more, ValueKind kind);

/// A mutant's change, and the place that records its values.
struct TracedChange {
  const ValueChange& change;
  std::string_view source;
  /// Null for a result, and where nothing is recorded.
  const TracePoint* point = nullptr;
  /// The results of the mutant's function. May be null.
  const TracedResults* results = nullptr;

  ValueKind kind() const;
};

/// Whether the edit gives another value for any of the values seen. Empty if they do not tell.
std::optional<bool> changes_any(const TracedChange& traced, const SeenValues& seen);

/// For an edit that gave another value: "`w * h` was 1, not 25". `seen` may be null.
std::string other_value_text(const TracedChange& traced, const SeenValues* seen);

/// For an edit that never did: "`subtotal` was 3000 and 8000, never 5000". `seen` may be null.
std::string same_value_text(const TracedChange& traced, const SeenValues* seen);

/// The values of a comparison's or an operator's operands: "`n` was 3 and 5".
std::string operands_text(const TracedChange& traced, const SeenValues& seen);

} // namespace cmutate
