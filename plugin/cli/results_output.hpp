#pragma once

#include "engine/model/results.hpp"
#include "engine/report/terminal_report.hpp"
#include "plugin/cli/invocation.hpp"

namespace cmutate {

TerminalOptions terminal_options(const Invocation& invocation, const Settings& settings);

/// As JSON, as the terminal report, or not at all, whichever was asked for. It also publishes them.
void print_results(Invocation& invocation, const Settings& settings, const Results& results,
                   const std::vector<Path>& reports, int exit_code);

} // namespace cmutate
