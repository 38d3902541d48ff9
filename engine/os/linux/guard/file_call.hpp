#pragma once

#include "engine/os/linux/guard/path_lookup.hpp"

namespace cmutate {

/// A call on a file, with its paths looked up.
struct FileCall {
  FileCall(const Call& checked, const StandIns& stand_ins);

  Effect effect() const { return call.entry->effect; }
  bool opens_to_write() const;
  bool opens_nameless_file() const;

  /// Whether the supervisor knows enough of the arguments to make the call itself.
  bool can_be_repeated() const;
  /// Makes the call for the caller, on these files in place of those that it named.
  Answer repeat_on(const Path& place, const Path& destination_place = {}) const;
  /// The same for a rename or link that is to work between mounts. It copies a file or folder if it must.
  Answer repeat_across_mounts(const Path& place, const Path& destination_place) const;

  const Call& call;
  int open_flags = 0;
  mode_t open_mode = 0;
  FoundFile file;
  /// For a rename or a link.
  std::optional<FoundFile> destination;
};

} // namespace cmutate
