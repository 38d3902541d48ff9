#include "engine/os/linux/supervisor/fork_server.hpp"

#include "engine/os/linux/probe_layout.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <sys/socket.h>

namespace cmutate {

std::optional<pid_t> ForkServer::fork(const Launch& launch, int output, int landlock_rules) const {
  std::string strings;
  for (const auto* words : {&launch.arguments, &launch.environment})
    for (const std::string& word : *words) strings.append(word).append(1, '\0');
  cmutate_fork_request request{static_cast<std::uint32_t>(strings.size()),
                               static_cast<std::uint32_t>(launch.arguments.size()),
                               static_cast<std::uint32_t>(launch.environment.size())};

  const std::array<int, 2> descriptors = {output, landlock_rules};
  const std::size_t descriptor_bytes = (landlock_rules < 0 ? 1 : 2) * sizeof(int);
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof descriptors)> control{};
  iovec part{&request, sizeof request};
  const msghdr message{.msg_iov = &part,
                       .msg_iovlen = 1,
                       .msg_control = control.data(),
                       .msg_controllen = CMSG_SPACE(descriptor_bytes)};
  cmsghdr* header = CMSG_FIRSTHDR(&message);
  header->cmsg_len = CMSG_LEN(descriptor_bytes);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), descriptors.data(), descriptor_bytes);

  std::int32_t child = 0;
  if (sendmsg(socket.get(), &message, MSG_NOSIGNAL) < 0 ||
      !send_bytes(socket.get(), strings.data(), strings.size()) ||
      !receive_bytes(socket.get(), &child, sizeof child))
    return std::nullopt;
  return child;
}

void ask_to_serve(std::vector<std::string>& environment) {
  // Without this every fork would look up the same symbols.
  const std::string eager_binding = "LD_BIND_NOW";
  const bool is_set = std::ranges::any_of(
      environment, [&](const std::string& variable) { return variable.starts_with(eager_binding + "="); });
  if (!is_set) environment.push_back(eager_binding + "=1");
  environment.push_back(CMUTATE_SERVER_VARIABLE "=" + (is_set ? "" : eager_binding));
}

} // namespace cmutate
