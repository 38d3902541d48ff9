#pragma once

#include "engine/support/descriptor.hpp"

#include <fmt/core.h>

#include <arpa/inet.h>
#include <sys/socket.h>

namespace cmutate::test {

/// A port on loopback that is ours, and refuses connections until someone listens on it. It is free again
/// once this has gone.
class LoopbackPort {
public:
  explicit LoopbackPort(const std::string& address = "127.0.0.1") {
    sockaddr_in name{.sin_family = AF_INET, .sin_addr = {inet_addr(address.c_str())}};
    socklen_t size = sizeof name;
    checked(bind(socket_.get(), reinterpret_cast<sockaddr*>(&name), size), "cannot bind to " + address);
    checked(getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&name), &size), "getsockname");
    number_ = ntohs(name.sin_port);
    url_ = fmt::format("http://{}:{}", address, number_);
  }

  int number() const { return number_; }
  const std::string& url() const { return url_; }
  int descriptor() const { return socket_.get(); }

private:
  Descriptor socket_{checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")};
  int number_ = 0;
  std::string url_;
};

} // namespace cmutate::test
