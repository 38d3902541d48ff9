#pragma once

#include "engine/support/descriptor.hpp"

#include <cstdint>
#include <string>

namespace cmutate {

/// A pipe for a child's output, of which the beginning and the end are kept.
class Capture {
public:
  explicit Capture(std::uint64_t most_bytes, std::string start = {});

  /// For the child. The pipe ends when no process holds it any more.
  Descriptor take_write_end() { return std::move(write_end_); }
  /// -1 once the pipe has ended.
  int read_end() const { return read_end_.get(); }

  /// Takes what is waiting, up to a pipe's worth, and tells how much that was.
  std::size_t drain();

  bool truncated() const { return dropped_ > 0 || text_.size() > most_bytes_; }
  std::string take_text();

private:
  void drop_middle();

  Descriptor read_end_;
  Descriptor write_end_;
  std::uint64_t most_bytes_;
  std::uint64_t dropped_ = 0;
  std::string text_;
};

} // namespace cmutate
