#include "engine/process/supervisor/signal_fence.hpp"

#include "engine/process/landlock.hpp"

#include <utility>

namespace cmutate {

SignalFence::~SignalFence() {
  {
    const std::scoped_lock lock(mutex_);
    is_over_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

pid_t SignalFence::within(const std::function<pid_t()>& start) {
  std::packaged_task<pid_t()> task([&] {
    if (!is_up_) keep_signals_among_descendants();
    is_up_ = true;
    return start();
  });
  std::future<pid_t> child = task.get_future();
  {
    const std::scoped_lock lock(mutex_);
    next_ = std::move(task);
  }
  wake_.notify_one();
  return child.get();
}

void SignalFence::serve() {
  for (std::unique_lock lock(mutex_);;) {
    wake_.wait(lock, [&] { return is_over_ || next_.valid(); });
    if (is_over_) return;
    std::exchange(next_, {})();
  }
}

} // namespace cmutate
