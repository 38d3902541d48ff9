#pragma once

#include "engine/os/linux/guard/call.hpp"
#include "engine/os/linux/guard/stand_ins.hpp"

#include <sys/stat.h>

namespace cmutate {

/// Where a path in a call leads.
struct FoundFile {
  /// Absolute, and with no link on the way. Empty for a file without a name, such as a pipe.
  Path path;
  /// For a file without a name, the link in /proc that leads to it.
  Path link;
  /// The error from looking up the file's folder, or 0.
  int error = 0;
  /// Empty if nothing has that name.
  std::optional<struct stat> status;
  /// Whether the way led through a stand-in, so that the kernel would end up elsewhere.
  bool by_stand_in = false;
};

/// The flags and mode of a call that opens a file.
std::pair<int, mode_t> open_arguments(const Call& call);
/// Whether a call can change no file, whatever its path.
bool only_reads(const Call& call);

/// Looks up `text` as the caller would, relative to one of its descriptors or `AT_FDCWD`. An empty text means
/// the descriptor's own file.
FoundFile look_up(const Call& call, int descriptor, const Path& text, Links links, const StandIns& stand_ins);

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
  /// Like `repeat_on`, for a rename or link that must work across mounts. Copies the file or folder if
  /// needed.
  Answer repeat_across_mounts(const Path& place, const Path& destination_place) const;

  const Call& call;
  int open_flags = 0;
  mode_t open_mode = 0;
  FoundFile file;
  /// For a rename or a link.
  std::optional<FoundFile> destination;
};

} // namespace cmutate
