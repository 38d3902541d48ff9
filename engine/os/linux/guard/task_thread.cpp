#include "engine/os/linux/guard/task_thread.hpp"

#include <utility>

namespace cmutate {

TaskThread::~TaskThread() {
  {
    const std::scoped_lock lock(mutex_);
    is_over_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void TaskThread::run(const std::function<void()>& task) {
  std::packaged_task<void()> packaged(task);
  std::future<void> done = packaged.get_future();
  {
    const std::scoped_lock lock(mutex_);
    next_ = std::move(packaged);
  }
  wake_.notify_one();
  done.get();
}

void TaskThread::serve() {
  for (std::unique_lock lock(mutex_);;) {
    wake_.wait(lock, [&] { return is_over_ || next_.valid(); });
    if (is_over_) return;
    std::exchange(next_, {})();
  }
}

} // namespace cmutate
