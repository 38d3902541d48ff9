#pragma once

#include "engine/report/terminal_report.hpp"

namespace cmutate {

/// The mutants that deserve a look, as a compiler would name them: survivors with their diffs, code that no
/// test runs, errors, and on request those that are switched off.
std::string terminal_findings(const Results& results, const TerminalOptions& options);

/// For `--dry-run`: a line for each mutant. Those that are `pending` would run.
std::string mutant_listing(const Results& results, const TerminalOptions& options);

} // namespace cmutate
