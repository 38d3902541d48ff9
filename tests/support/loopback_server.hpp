#pragma once

#include "engine/model/command.hpp"
#include "tests/support/loopback_port.hpp"

#include <fmt/core.h>

#include <array>
#include <mutex>
#include <sys/socket.h>
#include <thread>

namespace cmutate::test {

/// Keeps a proxy of this machine's from getting the tests' requests. libcurl reads the first before the
/// second.
inline const EnvironmentChanges no_proxy = {{"no_proxy", "*"}, {"NO_PROXY", "*"}};

struct HttpRequest {
  /// The request line and the headers, each with its CRLF.
  std::string head;
  std::string body;
};

inline std::string http_answer(int status, std::string_view body, std::string_view more_headers = {}) {
  return fmt::format("HTTP/1.1 {} Said\r\n{}Content-Length: {}\r\n\r\n{}", status, more_headers, body.size(),
                     body);
}

/// Keeps each request, sends the same bytes in answer to each, and hangs up.
class LoopbackServer {
public:
  explicit LoopbackServer(std::string answer) : answer_(std::move(answer)) {
    checked(listen(port_.descriptor(), 1), "listen");
    thread_ = std::jthread([this] {
      while (const Descriptor client{accept4(port_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC)})
        serve(client.get());
    });
  }
  ~LoopbackServer() { shutdown(port_.descriptor(), SHUT_RDWR); }
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;

  const std::string& url() const { return port_.url(); }

  std::vector<HttpRequest> requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

private:
  static HttpRequest receive(int client) {
    constexpr std::string_view length_header = "Content-Length: ";
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    for (ssize_t count = 0; (count = read(client, buffer.data(), buffer.size())) > 0;) {
      bytes.append(buffer.data(), static_cast<std::size_t>(count));
      const std::size_t gap = bytes.find("\r\n\r\n");
      if (gap == std::string::npos) continue;
      const std::size_t length = bytes.find(length_header);
      if (length > gap ||
          bytes.size() - gap - 4 >= std::stoul(bytes.substr(length + length_header.size(), 20)))
        return {bytes.substr(0, gap + 2), bytes.substr(gap + 4)};
    }
    return {bytes};
  }

  void serve(int client) {
    HttpRequest request = receive(client);
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(request));
    send(client, answer_.data(), answer_.size(), MSG_NOSIGNAL);
  }

  LoopbackPort port_;
  std::string answer_;
  mutable std::mutex mutex_;
  std::vector<HttpRequest> requests_;
  std::jthread thread_;
};

} // namespace cmutate::test
