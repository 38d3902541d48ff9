#include "engine/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace cmutate {

void parallel_for(std::size_t count, unsigned jobs,
                  const std::function<void(std::size_t index, unsigned slot)>& work) {
  std::atomic<std::size_t> next = 0;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto take_turns = [&](unsigned slot) {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index, slot);
    } catch (...) {
      next = count;
      std::call_once(failed, [&failure, caught = std::current_exception()] { failure = caught; });
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned slot = 1; slot < std::min<std::size_t>(jobs, count); ++slot)
      threads.emplace_back(take_turns, slot);
    take_turns(0);
  }
  if (failure) std::rethrow_exception(failure);
}

} // namespace cmutate
