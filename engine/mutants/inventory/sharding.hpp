#pragma once

#include "engine/mutants/inventory/inventory.hpp"

namespace cmutate {

/// Leaves in the inventory only the entries of the run's shard. The parts depend on nothing but the sources
/// and the settings: not on the history, the checkout's path or the machine.
ShardTerms keep_own_shard(const RunContext& context, Inventory& inventory);

/// The keys of `ShardTerms::common`, causes before their effects.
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
