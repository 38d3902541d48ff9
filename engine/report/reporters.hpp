#pragma once

#include "engine/model/results.hpp"
#include "engine/report/logged_run.hpp"

#include <string>
#include <vector>

namespace cmutate {

/// What `--reporters` accepts.
std::vector<std::string> reporter_names();

/// Replaces, each atomically, the files of those reporters that write one, and returns their paths. It serves
/// checkpoints as it does final reports.
std::vector<Path> write_reports(const Results& results, const std::vector<std::string>& reporters,
                                const Path& reports_dir, const std::vector<LoggedRun>& trend = {});

} // namespace cmutate
