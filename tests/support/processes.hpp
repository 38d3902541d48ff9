#pragma once

#include "engine/support/files.hpp"

#include <chrono>
#include <csignal>
#include <functional>
#include <string>
#include <thread>

namespace cmutate::test {

inline bool is_alive(pid_t process) {
  return kill(process, 0) == 0;
}

/// Waits for something that another process brings about. The limit only keeps a failing test from hanging.
inline bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  for (; std::chrono::steady_clock::now() < deadline;
       std::this_thread::sleep_for(std::chrono::milliseconds(5)))
    if (condition()) return true;
  return false;
}

} // namespace cmutate::test
