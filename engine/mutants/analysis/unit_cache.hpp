#pragma once

#include "engine/mutants/analysis/planner.hpp"
#include "engine/ports/observer.hpp"

namespace cmutate {

/// Keeps each unit's findings for as long as every file that the unit read is unchanged. Thread-safe.
class UnitCache {
public:
  /// An empty `folder` turns the cache off.
  UnitCache(Path folder, const MutationSettings& mutation, SourceStore& store, Observer& observer);

  /// Empty if there is no entry, or it is stale or damaged. A damaged one is set aside.
  std::optional<UnitFindings> load(const Unit& unit) const;
  void save(const Unit& unit, const UnitFindings& findings) const;

  /// Removes the entries that nothing has loaded or saved for 30 days.
  void prune() const;

private:
  Path entry_of(const Unit& unit) const;

  Path folder_;
  std::string settings_;
  SourceStore& store_;
  Observer& observer_;
};

} // namespace cmutate
