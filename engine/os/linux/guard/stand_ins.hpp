#pragma once

#include "engine/support/paths.hpp"

#include <cstdint>
#include <set>

namespace cmutate {

/// Throwaway copies of outside files, which take a run's changes where no overlay does. A path that has a
/// stand-in means that stand-in from then on, or nothing if it has been removed.
class StandIns {
public:
  explicit StandIns(Path root) : root_(std::move(root)) {}

  /// Whether the path, or a folder above it, has a stand-in.
  bool covers(const Path& path) const;
  /// Whether something in the folder has one, so that a listing of the real folder would be wrong.
  bool covers_part_of(const Path& folder) const;
  /// Where the run's version of the path is.
  Path locate(const Path& path) const { return covers(path) ? place_of(path) : path; }

  /// Gives the path a stand-in, with a copy of what is there. False if that is too large, or is a device,
  /// pipe or socket.
  bool cover(const Path& path);

  bool empty() const { return covered_.empty() && too_large_.empty(); }
  void clear();

private:
  Path place_of(const Path& path) const { return root_ / path.relative_path(); }
  bool copy(const Path& path, std::int64_t& bytes_left) const;

  Path root_;
  std::set<Path> covered_;
  /// Remembered so that a large folder is not partly copied at every call.
  std::set<Path> too_large_;
};

} // namespace cmutate
