#pragma once

#include "engine/model/results.hpp"
#include "engine/report/logged_run.hpp"
#include "engine/report/shard_report.hpp"

#include <string>
#include <vector>

namespace cmutate {

/// What `--reporters` accepts.
std::vector<std::string> reporter_names();

/// Replaces, each atomically, the files of those reporters that write one, and returns their paths. It serves
/// checkpoints as it does final reports. Whichever the reporters, `read_report` then finds the results in the
/// folder.
std::vector<Path> write_reports(const Results& results, const std::vector<std::string>& reporters,
                                const Path& reports_dir, const std::vector<LoggedRun>& trend = {});

/// The same for a shard, with what the merge must know of it.
std::vector<Path> write_shard_reports(const Results& results, const ShardTerms& terms,
                                      const std::vector<std::string>& reporters, const Path& reports_dir);

/// The same for results that were read from that folder, and so need no storing.
std::vector<Path> write_reports_again(const Results& stored, const std::vector<std::string>& reporters,
                                      const Path& reports_dir, const std::vector<LoggedRun>& trend);

} // namespace cmutate
