#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"

#include <algorithm>
#include <set>

namespace cmutate {

/// The switches and counters to put into one file. Switches are numbered mutants first, then one gate for
/// each function, then one probe for each section. Counters are numbered functions first, then loops.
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
  /// The mutants of `constexpr` functions whose switches keep the compiler from evaluating their code, unless
  /// a compilation's own header allows it.
  std::set<std::uint32_t> run_time_only;
  /// The switched mutants whose switch is not written, because no test reaches it. May be empty.
  std::vector<bool> omitted;
  /// The sections that get a probe. May be empty.
  std::vector<bool> probed;
  /// Whether the text can record values.
  bool traces = true;

  bool has_probes() const {
    return std::ranges::count(switched, true) + std::ranges::count(counted, true) > 0;
  }
  bool writes_switch(std::size_t mutant) const {
    return switched[mutant] && (omitted.empty() || !omitted[mutant]);
  }

  std::uint32_t gate_slot(std::size_t function) const {
    return first_switch + static_cast<std::uint32_t>(switched.size() + function);
  }
  std::uint32_t section_slot(std::size_t section) const { return gate_slot(file->bodies.size() + section); }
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

/// Keeps the number of every line, and all of the text but the operators that are switched in place.
RewrittenFile rewrite(const FilePlan& plan);

/// Drops each switch that overlaps another without lying within it.
void drop_crossing_switches(FilePlan& plan);

/// Decides which functions get a gate.
void choose_gates(FilePlan& plan);

} // namespace cmutate
