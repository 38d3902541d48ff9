#pragma once

#include "engine/os/linux/guard/call.hpp"
#include "engine/os/linux/guard/call_filter.hpp"
#include "engine/os/linux/guard/task_thread.hpp"

#include <atomic>

struct seccomp_notif;

namespace cmutate {

/// Starts processes under one seccomp filter, and answers their checked calls on a thread of its own.
class CallListener {
public:
  using Rules = std::function<Answer(const Call&)>;

  /// Unless the machine is disposable, the processes lose root's rights over the network and the clock.
  CallListener(FileCalls file_calls, bool is_disposable, Rules rules);
  ~CallListener();
  CallListener(const CallListener&) = delete;
  CallListener& operator=(const CallListener&) = delete;

  /// Calls `spawn` on the filtered thread, whose children inherit the filter.
  pid_t start(const std::function<pid_t()>& spawn);

  /// Whether a signal has broken off a waiting call since this was last asked.
  bool had_call_interrupted();

private:
  void serve();
  void respond(const seccomp_notif& request, Answer answer);
  /// Makes a checked call that is always let through.
  void ping();

  Rules rules_;
  /// A filter, and Landlock's bar on signals, bind only the thread that asks for them.
  TaskThread filtered_;
  pid_t filtered_thread_ = 0;
  Descriptor listener_;
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread answering_;
};

} // namespace cmutate
