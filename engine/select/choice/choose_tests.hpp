#pragma once

#include "engine/select/choice/line_map.hpp"
#include "engine/select/choice/probe_map.hpp"

namespace cmutate {

/// Which units run which code.
struct TestMap {
  const Baseline& baseline;
  ProbeMap probes;
  /// Measured only for `--targeting coverage`.
  std::optional<LineMap> lines;
};

/// What the single build shows of a mutated file.
struct BuiltFile {
  const SourceFile* source = nullptr;
  /// True if some target that the chosen tests need is compiled from the file.
  bool is_built = true;
  /// True if the file goes into a program that the build runs, such as a code generator.
  bool feeds_generator = false;
  /// True if a test reads the file, as one that starts a compiler does.
  bool is_read_by_test = false;
  /// For each test, whether its program is built from the file.
  std::vector<bool> dependent_tests;
};

/// What the single build shows of a mutant.
struct BuiltMutant {
  const Mutant* mutant = nullptr;
  std::optional<SwitchSlots> switched;
  /// The own headers of the compilations that may have evaluated the code. Nothing if any may have.
  std::optional<std::vector<Path>> evaluated_in = std::vector<Path>();
  /// True if the code may act otherwise when the compiler evaluates it, which the switch prevents.
  bool may_notice_evaluation = false;
  /// True if the mutant had a switch that did not compile.
  bool was_withdrawn = false;
  /// True if a program that the build runs reaches the switch.
  bool runs_during_build = false;
  /// The counter of entries into the mutant's function, if it has one.
  std::optional<std::uint32_t> entry_counter;
  /// The probe of the mutant's section, if it has one.
  std::optional<std::uint32_t> section_slot;
  /// For `--targeting coverage`: the lines of the mutant's statement.
  LineRange statement_lines;
  /// For `--targeting lexical`: the units that mention the mutant's function.
  UnitChoice mentioning;
};

/// Makes a mutant's job: chooses between its switch and a real edit, and chooses its tests. `allowed_tests`
/// says for each test whether the filters of the mutant's subjects allow it.
MutantJob choose_tests(const BuiltMutant& mutant, const BuiltFile& file, const TestMap& map,
                       const Settings& settings, const std::vector<bool>& allowed_tests);

} // namespace cmutate
