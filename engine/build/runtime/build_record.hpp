#pragma once

#include "engine/ports/observer.hpp"
#include "engine/support/files.hpp"

#include <string>

namespace cmutate {

/// What only the builds of a copy could tell, and an up-to-date build does not tell again: how long they
/// take, and the build log. It vouches for the log's files.
class BuildRecord {
public:
  /// `folder` is the build log's. If the record or the log is damaged or missing, both start empty, under a
  /// new id.
  BuildRecord(Path folder, Observer& observer);

  /// For `ShadowOptions`, so that a new record gets a new build to fill it.
  const std::string& id() const { return id_; }
  /// In this run or an earlier one.
  double longest_seconds() const { return longest_seconds_; }

  void add_build(double seconds);
  /// Call it after `read_build_log`, or what that has deleted would count as lost.
  void save() const;

private:
  Path folder_;
  std::string id_;
  double longest_seconds_ = 0;
};

} // namespace cmutate
