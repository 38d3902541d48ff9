#pragma once

#include "engine/os/linux/guard/created_files.hpp"
#include "engine/os/linux/guard/file_call.hpp"
#include "engine/os/linux/guard/process_rules.hpp"
#include "engine/os/linux/supervisor/mounted_view.hpp"

namespace cmutate {

/// The outside acts, such as reaching an address, that a run is allowed because unmutated tests do them.
class AllowedActs {
public:
  AllowedActs() = default;
  explicit AllowedActs(const Launch& launch)
      : is_unmutated_(launch.is_unmutated),
        texts_(launch.usual_accesses.begin(), launch.usual_accesses.end()) {}

  bool is_unmutated() const { return is_unmutated_; }
  bool allow(const std::string& text) const { return is_unmutated_ || texts_.contains(text); }

private:
  bool is_unmutated_ = false;
  std::set<std::string> texts_;
};

/// Decides the calls on files. A run may change its own folders and the writable ones, and make new files in
/// the temporary ones. Any other change goes to a stand-in, if the run has those, or is denied.
class FileRules {
public:
  FileRules(const MountedView& view, const RunProcesses& run);

  void begin_run(const Launch& launch);
  Answer check(const Call& call, bool with_stand_ins);
  /// Decides on the file that binding a socket would create.
  Answer check_new_socket(const FoundFile& socket);

  FoundFile find(const Call& call, const Path& text, Links links) const;
  /// Whether the path lies where only the run's own processes can have put something.
  bool is_runs_own(const Path& path);

  /// Whether the run has left files in shared temporary folders, or stand-ins.
  bool changed() { return created_.any() || !stand_ins_.empty(); }
  void remove_transient_files() { created_passing_.remove_all(); }
  void reset();

private:
  enum class Permission { granted, new_temporary_file, none };

  Permission permission_for(const FoundFile& file, Effect effect);
  Permission permission_in_temporary_folder(const FoundFile& file, Effect effect);
  CreatedFiles& record_for(const Path& path) {
    return view_.place_of(path).kind == Place::Kind::writable ? created_passing_ : created_;
  }
  /// The act to record for creating this file, if that is allowed only because unmutated tests do it.
  std::optional<OutsideAccess> act_of_making(const Path& file);
  Answer check_change(const FileCall& call, bool with_stand_ins);
  Answer check_look(const FileCall& call);
  Answer move_within_view(const FileCall& call) const;
  Answer make_temporary_file(const FileCall& call);
  Answer use_stand_ins(const FileCall& call);

  const MountedView& view_;
  const RunProcesses& run_;
  AllowedActs allowed_;
  CreatedFiles created_;
  std::set<Path> passing_paths_;
  CreatedFiles created_passing_;
  StandIns stand_ins_;
};

} // namespace cmutate
