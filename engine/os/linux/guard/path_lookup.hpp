#pragma once

#include "engine/os/linux/guard/call.hpp"
#include "engine/os/linux/guard/stand_ins.hpp"

#include <sys/stat.h>

namespace cmutate {

/// Where a path in a call leads.
struct FoundFile {
  /// Absolute, and with no link on the way. Empty for a file without a name, such as a pipe.
  Path path;
  /// For such a file, the link in /proc that leads to it.
  Path link;
  /// Why the kernel would not even find its folder; 0 if it would.
  int error = 0;
  /// Empty if nothing has that name.
  std::optional<struct stat> status;
  /// Whether the way led through a stand-in, so that the kernel would end up elsewhere.
  bool by_stand_in = false;
};

/// Looks up `text` as the caller would, from one of its descriptors or `AT_FDCWD`. With no text it is the
/// descriptor's own file.
FoundFile look_up(const Call& call, int descriptor, const Path& text, Links links, const StandIns& stand_ins);

} // namespace cmutate
