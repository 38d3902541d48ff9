#pragma once

#include "engine/os/linux/guard/call.hpp"
#include "engine/os/linux/supervisor/mounted_view.hpp"

#include <unordered_set>

namespace cmutate {

/// Records the files and environment variables that a run depends on, from its system calls. Files that the
/// run has made itself are left out, as are devices, /proc, /sys and the supervisor's scratch folder.
class InputRecorder {
public:
  explicit InputRecorder(const MountedView& view) : view_(view) {}

  void begin_run(const Launch& launch);
  /// Call this before the call is carried out. It never throws.
  void note(const Call& call);
  /// The inputs, as a `RunInputs::List`.
  std::string end_run();
  /// Call this when the files that runs have made are discarded.
  void reset() { made_.clear(); }

private:
  void note_file_call(const Call& call);
  void note_open(const std::string& path, int flags);
  void note_program(const std::string& path);
  void note_move(const std::string& path, const std::string& destination);
  void note_making(const std::string& path);
  void note_use(InputKind kind, const std::string& path);
  bool is_tracked(const std::string& text) const;
  bool is_made(const Path& path) const;

  const MountedView& view_;
  std::vector<std::string> arguments_;
  bool is_complete_ = true;
  std::set<std::string> inputs_;
  /// The uses that need no second look, as texts of inputs.
  std::unordered_set<std::string> noted_;
  /// The paths, without links, at which a run has made a file or a folder.
  std::unordered_set<std::string> made_;
  unsigned attempts_to_start_ = 0;
  unsigned programs_ = 0;
  unsigned reporting_programs_ = 0;
};

} // namespace cmutate
