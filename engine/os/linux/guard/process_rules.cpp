#include "engine/os/linux/guard/process_rules.hpp"

#include "engine/os/linux/process_tree.hpp"

#include <algorithm>
#include <csignal>

namespace cmutate {
namespace {

/// The call's target as `kill` takes it: a process, or minus a group. Nothing if the call affects only the
/// caller.
std::optional<pid_t> target_of(const Call& call) {
  if (call.is("kill")) return call.number(0) == 0 ? -getpgid(call.thread) : call.number(0);
  if (call.is("fcntl") || call.is("fcntl64"))
    return call.number(2) == 0 ? std::nullopt : std::optional(call.number(2));
  pid_t process = call.number(call.is("ptrace") ? 1 : 0);
  if (call.is("pidfd_send_signal"))
    process = std::atoi(field_in(call.proc() / "fdinfo" / std::to_string(process), "Pid:").c_str());
  const bool only_reads = call.is("prlimit64") && call.argument(2) == 0;
  return process <= 0 || only_reads ? std::nullopt : std::optional(process);
}

} // namespace

bool RunProcesses::contains(pid_t process) const {
  if (servers.contains(process)) return false;
  while (process > 1) {
    process = parent_of(process);
    if (process == getpid()) return true;
  }
  return false;
}

bool RunProcesses::contains_group(pid_t group) const {
  return group != getpgrp() &&
         std::ranges::any_of(all(), [&](pid_t process) { return getpgid(process) == group; });
}

std::vector<pid_t> RunProcesses::all() const {
  std::vector<pid_t> processes = with_descendants(children_of(getpid()));
  std::erase_if(processes, [&](pid_t process) { return servers.contains(process); });
  return processes;
}

Answer check_process_call(const Call& call, const RunProcesses& run) {
  const std::optional<pid_t> target = target_of(call);
  if (!target || *target == call.thread) return {};
  if (*target > 0 ? run.contains(*target) : *target != -1 && run.contains_group(-*target)) return {};
  // Signal 0 only asks whether one could be sent. Where none could, the call fails as it would anyway.
  Answer trial = Answer::outcome(kill(*target, 0));
  if (*trial.result < 0 || (call.entry->flags != no_argument && call.number(call.entry->flags) == 0))
    return trial;
  return Answer::denial(OutsideAccess::Kind::other,
                        std::string(call.entry->verb) + " a process outside its run");
}

} // namespace cmutate
