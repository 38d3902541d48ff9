#include "engine/os/linux/supervisor/capture.hpp"

#include <array>
#include <fcntl.h>
#include <limits>

namespace cmutate {

Capture::Capture(std::uint64_t most_bytes, std::string start)
    : most_bytes_(most_bytes == 0 ? std::numeric_limits<std::uint64_t>::max() / 2 : most_bytes),
      text_(std::move(start)) {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
  fcntl(read_end_.get(), F_SETFL, O_NONBLOCK);
}

std::size_t Capture::drain() {
  static std::array<char, std::size_t{64} * 1024> buffer;
  if (!read_end_) return 0;
  const ssize_t count = read(read_end_.get(), buffer.data(), buffer.size());
  if (count == 0) read_end_ = {};
  if (count <= 0) return 0;
  text_.append(buffer.data(), static_cast<std::size_t>(count));
  if (text_.size() > 2 * most_bytes_) drop_middle();
  return static_cast<std::size_t>(count);
}

void Capture::drop_middle() {
  const std::uint64_t excess = text_.size() - most_bytes_;
  text_.erase(most_bytes_ / 2, excess);
  dropped_ += excess;
}

std::string Capture::take_text() {
  if (text_.size() > most_bytes_) drop_middle();
  if (dropped_ > 0) text_.insert(most_bytes_ / 2, "\n[" + std::to_string(dropped_) + " bytes left out]\n");
  return std::move(text_);
}

} // namespace cmutate
