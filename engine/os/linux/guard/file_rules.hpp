#pragma once

#include "engine/os/linux/guard/file_call.hpp"
#include "engine/os/linux/guard/made_files.hpp"
#include "engine/os/linux/guard/run_processes.hpp"
#include "engine/os/linux/guard/usual_acts.hpp"
#include "engine/os/linux/supervisor/mounted_view.hpp"

namespace cmutate {

/// Decides the calls on files. A run may change its own folders and the writable ones, and make new files in
/// the temporary ones. Any other change goes to a stand-in, if the run has those, or is denied.
class FileRules {
public:
  FileRules(const MountedView& view, const RunProcesses& run);

  void begin_run(const Launch& launch);
  Answer check(const Call& call, bool with_stand_ins);
  /// For the file that binding a socket would make.
  Answer check_new_socket(const FoundFile& socket);

  FoundFile find(const Call& call, const Path& text, Links links) const;
  /// Whether the path lies where only the run's own processes can have put something.
  bool is_runs_own(const Path& path);

  /// Whether the run has left files in shared temporary folders, or stand-ins.
  bool changed() { return made_.any() || !stand_ins_.empty(); }
  void remove_passing_files() { made_passing_.remove_all(); }
  void reset();

private:
  enum class Permission { granted, new_temporary_file, none };

  Permission permission_for(const FoundFile& file, Effect effect);
  Permission permission_in_temporary_folder(const FoundFile& file, Effect effect);
  MadeFiles& record_for(const Path& path) {
    return view_.place_of(path).kind == Place::Kind::writable ? made_passing_ : made_;
  }
  /// The act of making this file, if that takes the leave of the unmutated tests.
  std::optional<OutsideAct> act_of_making(const Path& file);
  Answer check_change(const FileCall& call, bool with_stand_ins);
  Answer check_look(const FileCall& call);
  Answer move_within_view(const FileCall& call) const;
  Answer make_temporary_file(const FileCall& call);
  Answer use_stand_ins(const FileCall& call);

  const MountedView& view_;
  const RunProcesses& run_;
  UsualActs usual_;
  MadeFiles made_;
  std::set<Path> passing_paths_;
  MadeFiles made_passing_;
  StandIns stand_ins_;
};

} // namespace cmutate
