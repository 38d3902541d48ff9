#pragma once

#include "engine/distribute/messages.hpp"

#include <chrono>
#include <fstream>

// A task appends each verdict to its journal, which is both its result and its checkpoint.
namespace cmutate {

class JournalWriter {
public:
  explicit JournalWriter(Path file) : file_(std::move(file)) {}

  void add(const TaskEvent& event);

private:
  Path file_;
  std::ofstream stream_;
  std::chrono::steady_clock::time_point opened_;
};

class JournalReader {
public:
  /// Makes the file, because a network file system may remember for a while that one is missing.
  explicit JournalReader(Path file) : file_(std::move(file)) { write_file(file_, ""); }

  /// The whole entries that have come since the last call.
  std::vector<TaskEvent> read_on();

private:
  Path file_;
  std::streamoff offset_ = 0;
};

} // namespace cmutate
