#pragma once

#include "engine/report/shard_report.hpp"

#include <span>

namespace cmutate {

/// Reads these reports, or those in these folders, and puts them in order. Throws an `Error` that names the
/// shard at fault, unless they are all the shards of one run, each once and finished.
std::vector<ShardReport> read_shard_set(std::span<const Path> paths);

/// What one run of the whole would have given. It takes the files out of the shards' results.
Results join_results(std::span<ShardReport> shards);

} // namespace cmutate
