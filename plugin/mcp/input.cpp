#include "plugin/mcp/input.hpp"

#include "engine/os/linux/interrupt.hpp"
#include "engine/support/text.hpp"

#include <array>
#include <cerrno>
#include <poll.h>
#include <unistd.h>

namespace cmutate::mcp {
namespace {

/// Empty at the end of the input.
std::string next_bytes(int descriptor) {
  std::string bytes(std::size_t{1} << 16, '\0');
  for (;;) {
    std::array<pollfd, 2> waits = {{{descriptor, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
    poll(waits.data(), waits.size(), -1);
    check_interrupt();
    if (waits[0].revents == 0) continue;
    const ssize_t size = read(descriptor, bytes.data(), bytes.size());
    if (size > 0) return bytes.substr(0, static_cast<std::size_t>(size));
    if (size == 0 || (errno != EINTR && errno != EAGAIN)) return {};
  }
}

} // namespace

void for_each_line(int descriptor, std::size_t most_bytes,
                   const std::function<void(std::string_view)>& take) {
  std::string line;
  for (std::string bytes = next_bytes(descriptor); !bytes.empty(); bytes = next_bytes(descriptor)) {
    const std::vector<std::string_view> pieces = split(bytes, '\n');
    for (const std::string_view& piece : pieces) {
      line += piece.substr(0, most_bytes + 1 - line.size());
      if (&piece == &pieces.back()) break;
      take(line);
      line.clear();
    }
  }
  if (!line.empty()) take(line);
}

} // namespace cmutate::mcp
