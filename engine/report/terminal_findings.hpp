#pragma once

#include "engine/report/terminal_report.hpp"

namespace cmutate {

/// Findings in the format of compiler messages: errors, what a comparison has found and, on request, all
/// survivors, uncovered code, and mutants that are switched off.
std::string terminal_findings(const Results& results, const TerminalOptions& options);

/// One line, for a survivor that is found long before the run ends.
std::string survivor_note(const Results& results, const FileResults& file, const MutantResult& mutant);

/// For `--dry-run`: a line for each mutant. The `pending` mutants are the ones that would run.
std::string mutant_listing(const Results& results, const TerminalOptions& options);

} // namespace cmutate
