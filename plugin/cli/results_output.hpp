#pragma once

#include "engine/model/results.hpp"
#include "engine/report/terminal_report.hpp"
#include "plugin/cli/invocation.hpp"

namespace cmutate {

TerminalOptions terminal_options(const Invocation& invocation, const Settings& settings);

/// Throws, before a run, if the dashboard's settings would make `print_results` fail after it.
void check_publishing(const Settings& settings, const Path& source_root);

/// Prints the results as JSON or as the terminal report, and gives them to GitHub and the dashboard, as far
/// as the settings ask for each.
void print_results(Invocation& invocation, const Settings& settings, const Results& results,
                   const std::vector<Path>& reports, int exit_code);

} // namespace cmutate
