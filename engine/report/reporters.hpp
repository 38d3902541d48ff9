#pragma once

#include "engine/model/results.hpp"
#include "engine/report/logged_run.hpp"

#include <string>
#include <vector>

namespace cmutate {

/// What `--reporters` accepts.
std::vector<std::string> reporter_names();

/// Writes the files of those reporters that have one, each atomically, and returns their paths.
std::vector<Path> write_reports(const Results& results, const std::vector<std::string>& reporters,
                                const Path& reports_dir, const std::vector<LoggedRun>& trend = {});

} // namespace cmutate
