#pragma once

#include "engine/mutants/inventory/inventory.hpp"

// With `--shard`, machines that share nothing each test one part of the scope, and `cmutate merge` joins
// them.
namespace cmutate {

/// Narrows the inventory to the run's shard, and sets its `shard_metadata`. The parts depend only on the
/// sources and the settings, so that all machines agree on them whatever their history or checkout path.
void keep_own_shard(Inventory& inventory, const Request& request, const Tools& tools, Observer& observer);

struct ShardReport {
  /// The JSON report or reports folder that the results were read from.
  Path path;
  Results results;
};

/// Reads the shards' results, and puts them in order. Throws an `Error` that names the shard at fault, unless
/// they are all the shards of one run, each given once and finished.
std::vector<ShardReport> read_shard_reports(std::span<const Path> paths);

/// The keys of `ShardMetadata::common`. A difference is reported in this order, which has causes before
/// effects.
namespace shard_term {
inline constexpr const char* version = "CMutate version";
inline constexpr const char* scope = "scope";
inline constexpr const char* operators = "operators";
inline constexpr const char* test_filter = "test filter";
inline constexpr const char* configuration = "build type";
inline constexpr const char* thresholds = "thresholds";
inline constexpr const char* sources = "sources";
inline constexpr const char* mutants = "mutants";
inline constexpr std::array all = {version,       scope,      operators, test_filter,
                                   configuration, thresholds, sources,   mutants};
} // namespace shard_term

} // namespace cmutate
