#pragma once

#include "engine/support/descriptor.hpp"

#include <arpa/inet.h>
#include <cstddef>
#include <sys/un.h>

namespace cmutate::test {

/// A server of the test's own that stands for another program's: on a free port of loopback, at a path, or
/// under "@" and an abstract name.
class OutsideSocket {
public:
  OutsideSocket(int type, const std::string& unix_name = {})
      : is_stream_(type == SOCK_STREAM), name_(unix_name),
        socket_(checked(socket(unix_name.empty() ? AF_INET : AF_UNIX, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0),
                        "socket")) {
    if (unix_name.empty()) {
      sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
      socklen_t size = sizeof address;
      checked(bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
      checked(getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
      name_ = std::to_string(ntohs(address.sin_port));
    } else {
      sockaddr_un address{.sun_family = AF_UNIX};
      const std::size_t length = unix_name.copy(address.sun_path, sizeof address.sun_path - 1);
      if (unix_name.starts_with('@')) address.sun_path[0] = '\0';
      checked(bind(socket_.get(), reinterpret_cast<sockaddr*>(&address),
                   offsetof(sockaddr_un, sun_path) + length),
              "bind");
    }
    if (is_stream_) checked(listen(socket_.get(), SOMAXCONN), "listen");
  }

  /// The port, or the Unix name.
  const std::string& name() const { return name_; }

  /// How many connections or datagrams have come since this was last asked.
  int arrivals() const {
    int count = 0;
    for (char byte = 0; is_stream_ ? static_cast<bool>(Descriptor(accept(socket_.get(), nullptr, nullptr)))
                                   : recv(socket_.get(), &byte, 1, 0) >= 0;)
      ++count;
    return count;
  }

private:
  bool is_stream_;
  std::string name_;
  Descriptor socket_;
};

} // namespace cmutate::test
