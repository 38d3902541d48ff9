#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <sys/types.h>
#include <thread>

namespace cmutate {

/// Starts processes that can signal each other, but nobody else. Landlock would bar whoever sees to that from
/// mounting, and it binds only the thread that asks for it, so this has a thread of its own.
class SignalFence {
public:
  SignalFence() = default;
  ~SignalFence();
  SignalFence(const SignalFence&) = delete;
  SignalFence& operator=(const SignalFence&) = delete;

  /// Calls `start` on that thread, and waits for it.
  pid_t within(const std::function<pid_t()>& start);

private:
  void serve();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::packaged_task<pid_t()> next_;
  bool is_up_ = false;
  bool is_over_ = false;
  std::thread thread_{&SignalFence::serve, this};
};

} // namespace cmutate
