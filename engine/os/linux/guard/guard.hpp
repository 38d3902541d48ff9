#pragma once

#include "engine/os/linux/guard/call_listener.hpp"
#include "engine/os/linux/guard/input_recorder.hpp"
#include "engine/os/linux/guard/ipc_rules.hpp"
#include "engine/os/linux/guard/network_rules.hpp"

#include <atomic>
#include <map>

namespace cmutate {

/// Checks each system call by which a supervisor's children could act outside their run, and records the
/// attempts. It stops the accidents of broken programs. It does not stop a program that races it on purpose,
/// so the kernel blocks writes as well.
class Guard {
public:
  explicit Guard(MountedView& view);

  /// `servers` are the fork servers, which have no part in the run.
  void begin_run(const Launch& launch, std::set<pid_t> servers);
  /// Calls `spawn` such that its child is guarded, as are that child's forks.
  pid_t start(const std::function<pid_t()>& spawn);
  /// Adds the recorded acts to the result. `goes_on` says that the next launch continues this run.
  void end_run(ProcessResult& result, bool goes_on);
  /// What a run that records its inputs has read, as a `RunInputs::List`.
  std::string take_inputs();

  /// Whether the run has asked for a signal at a later time.
  bool has_timer() const { return has_timer_; }

  /// Whether runs have left files or IPC objects outside their own folders.
  bool changed();
  /// Removes those files and objects. Returns whether there were any files.
  bool reset();

private:
  CallListener& listener();
  Answer answer(const Call& call);
  Answer check(const Call& call);

  std::mutex mutex_;
  bool is_disposable_;
  RunProcesses run_;
  FileRules files_;
  NetworkRules network_;
  IpcRules ipc_;
  InputRecorder inputs_;
  std::vector<OutsideAccess> acts_;
  bool took_fixed_name_ = false;
  std::atomic<bool> has_timer_ = false;
  bool with_stand_ins_ = false;
  bool records_inputs_ = false;
  /// Created on first use. Declared last, so that their threads end first.
  std::map<FileCalls, CallListener> listeners_;
};

} // namespace cmutate
