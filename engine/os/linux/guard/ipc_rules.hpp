#pragma once

#include "engine/os/linux/guard/call.hpp"

#include <set>

namespace cmutate {

/// Decides the calls on System V objects and POSIX message queues. A run may change only those that it made.
/// The supervisor makes them for it, to be sure which those are.
class IpcRules {
public:
  /// `is_shared` tells that other workers have the same objects, for want of an IPC namespace.
  explicit IpcRules(bool is_shared) : is_shared_(is_shared) {}
  ~IpcRules() { reset(); }
  IpcRules(const IpcRules&) = delete;
  IpcRules& operator=(const IpcRules&) = delete;

  Answer check(const Call& call);

  bool changed() const { return !objects_.empty() || !queues_.empty(); }
  /// Removes what the run has made.
  void reset();

private:
  Answer make_object(const Call& call);
  Answer check_queue(const Call& call);

  bool is_shared_;
  /// Each object's family ("shm", "sem" or "msg") and id.
  std::set<std::pair<std::string_view, int>> objects_;
  std::set<std::string> queues_;
};

} // namespace cmutate
