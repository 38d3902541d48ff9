#pragma once

#include "engine/os/linux/guard/call.hpp"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

struct seccomp_notif;

// Intercepts the system calls of a supervisor's children, through seccomp's user notification.
namespace cmutate {

/// Which calls on files wait to be checked.
enum class FileCalls { changing, all };

/// Negative if this machine's own programs have no such call.
int native_number_of(const CheckedCall& call);

/// A thread that runs tasks for a single caller, so that per-thread restrictions apply only to those tasks.
class TaskThread {
public:
  TaskThread() = default;
  ~TaskThread();
  TaskThread(const TaskThread&) = delete;
  TaskThread& operator=(const TaskThread&) = delete;

  /// Waits for the task, and passes on what it throws.
  void run(const std::function<void()>& task);

private:
  void serve();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::packaged_task<void()> next_;
  bool is_over_ = false;
  std::thread thread_{&TaskThread::serve, this};
};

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

  /// Whether a signal has interrupted a waiting call since the last query.
  bool had_call_interrupted();

private:
  void serve();
  void respond(const seccomp_notif& request, Answer answer);
  /// Makes a checked call that is always let through.
  void ping();

  Rules rules_;
  /// Starts the children. A seccomp filter and Landlock's signal scope apply only to the thread that sets
  /// them.
  TaskThread filtered_;
  pid_t filtered_thread_ = 0;
  Descriptor listener_;
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread answering_;
};

} // namespace cmutate
