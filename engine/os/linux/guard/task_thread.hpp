#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace cmutate {

/// A thread that runs tasks for one other, for restrictions that are to bind only some of a process's work.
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

} // namespace cmutate
