#pragma once

#include "engine/analysis/planner.hpp"

namespace cmutate {

/// Keeps what was found in each unit, for as long as every file that it read is the same. Safe on any thread.
class UnitCache {
public:
  /// With an empty folder it keeps nothing.
  UnitCache(Path folder, const MutationSettings& mutation, SourceStore& store);

  /// Empty if there is no entry, or it is stale or damaged.
  std::optional<UnitFindings> load(const Unit& unit) const;
  void save(const Unit& unit, const UnitFindings& findings) const;

private:
  Path entry_of(const Unit& unit) const;

  Path folder_;
  std::string settings_;
  SourceStore& store_;
};

} // namespace cmutate
