#pragma once

#include "engine/model/run_inputs.hpp"
#include "engine/support/files.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// Changes to the inherited environment; `std::nullopt` removes the variable.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>>;

struct Command {
  /// The first is the program, looked up on PATH if it has no slash.
  std::vector<std::string> arguments;
  /// Empty for the current folder.
  Path directory;
  EnvironmentChanges environment;
  bool operator==(const Command&) const = default;
};

enum class Ending {
  exited,
  signalled,
  not_started,
  over_wall_time,
  over_cpu_time,
  over_memory,
  /// All its threads waited for each other, and nothing could have woken one.
  deadlocked,
  /// It ran out of time in its handler of a crash.
  crashed_and_stalled,
};

/// Something outside its run that a confined process tried to use or change.
struct OutsideAccess {
  enum class Kind { address, file, other };
  Kind kind = Kind::other;
  /// Such as "remove /var/log/shop.log" or "reach 127.0.0.1:5432".
  std::string text;
  bool denied = true;
  bool operator==(const OutsideAccess&) const = default;
};

/// The end of a sentence about a process: ", and was not allowed to remove /etc/hosts".
inline std::string denial_clause(const OutsideAccess& denial) {
  return ", and was not allowed to " + denial.text;
}

struct ProcessResult {
  Ending ending = Ending::not_started;
  /// The exit code, the signal's number, or the `errno` that kept it from starting.
  int code = 0;
  /// Standard output and error, interleaved, unless the caller asked for `errors` separately.
  std::string output;
  std::string errors;
  /// Whether the middle of a stream was dropped for its length.
  bool truncated = false;
  double wall_seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;

  RunInputs inputs;
  std::vector<OutsideAccess> outside_accesses;
  /// True if the process took a name that only one worker at a time can have, such as a fixed port.
  bool took_fixed_name = false;
  /// Whether a signal broke off a system call that waited to be checked. The program may have seen an error
  /// that it would not see unconfined.
  bool had_call_interrupted = false;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Makes `source` appear at `target`, for one process and its children only. In a list of mounts, every
/// source is resolved before the first mount is made, and does not include the mounts below it.
struct BindMount {
  Path source;
  Path target;
  bool read_only = false;
};

/// The path by which CMutate itself finds the file that a process under these mounts knows as `seen`.
inline Path behind_mounts(const Path& seen, const std::vector<BindMount>& mounts) {
  const BindMount* last = nullptr;
  for (const BindMount& mount : mounts)
    if (is_within(seen, mount.target)) last = &mount;
  if (last == nullptr) return seen;
  return last->source.native() + seen.native().substr(last->target.native().size());
}

} // namespace cmutate
