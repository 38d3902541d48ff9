#pragma once

#include "engine/distribute/shards.hpp"
#include "engine/run/run.hpp"

namespace cmutate {

/// Leaves the reports folder as one run of the whole scope would have: with its reports, the shards' logs and
/// verdicts, and one more run in the trend. The folder must be locked. `shards` are from
/// `read_shard_reports`, and `adjust` may change the joined results before they are stored.
RunOutcome merge_shards(std::vector<ShardReport> shards, const Settings& settings,
                        const std::function<void(Results&)>& adjust, Observer& observer);

} // namespace cmutate
