#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"

#include <set>

namespace cmutate {

/// The switches and counters to put into one file. Switches are numbered mutants first, then one gate for
/// each function. Counters are numbered functions first, then loops.
struct FilePlan {
  const AnalysedFile* file = nullptr;
  std::uint32_t first_switch = 0;
  std::uint32_t first_counter = 0;
  /// By mutant, and by counter.
  std::vector<bool> switched;
  std::vector<bool> counted;
  /// For each function: whether it gets a gate, which chooses between a second body without switches and the
  /// switched one.
  std::vector<bool> gated;
  /// The `constexpr` functions whose switches keep the compiler from evaluating them.
  std::set<std::uint32_t> run_time_only;

  std::uint32_t gate_slot(std::size_t function) const {
    return first_switch + static_cast<std::uint32_t>(switched.size() + function);
  }
};

/// A switch or counter, as diagnostics would locate it.
struct Probe {
  bool is_switch = true;
  /// The index of the mutant or counter in the file.
  std::uint32_t index = 0;
  /// The original text that the probe wraps.
  Span region;
  /// The columns, in bytes, of what the probe adds before that text.
  std::uint32_t first_column = 0;
  std::uint32_t last_column = 0;
};

struct RewrittenFile {
  std::string text;
  std::vector<Probe> probes;
};

/// Only adds to the text, and keeps the number of every line.
RewrittenFile rewrite(const FilePlan& plan);

/// Drops each switch that overlaps another without lying within it, and decides which functions get a gate.
void finish_plan(FilePlan& plan);

} // namespace cmutate
