#pragma once

#include "engine/ports/observer.hpp"
#include "engine/support/files.hpp"

#include <string>

namespace cmutate {

/// What earlier builds of a copy showed, which an up-to-date build does not show again: how long a build
/// takes, and the build log. The record holds digests of the log's files, to detect damage.
class BuildRecord {
public:
  /// `folder` is the build log's. If the record or the log is damaged or missing, both start empty, under a
  /// new id.
  BuildRecord(Path folder, Observer& observer);

  /// For `ShadowOptions`, so that a new record gets a new build to fill it.
  const std::string& id() const { return id_; }
  /// The longest build, in this run or an earlier one.
  double longest_seconds() const { return longest_seconds_; }

  void add_build(double seconds);
  /// Call this after `read_build_log`, or the files which that deletes would count as lost.
  void save() const;

private:
  Path folder_;
  std::string id_;
  double longest_seconds_ = 0;
};

} // namespace cmutate
