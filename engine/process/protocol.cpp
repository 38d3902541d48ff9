#include "engine/process/protocol.hpp"

#include <cerrno>
#include <cstring>
#include <sys/socket.h>
#include <tuple>
#include <type_traits>

namespace cmutate {
namespace {

template <typename Value, typename Wanted>
concept Is = std::is_same_v<std::remove_const_t<Value>, Wanted>;

auto fields_of(Is<BindMount> auto& mount) {
  return std::tie(mount.source, mount.target);
}
auto fields_of(Is<View> auto& view) {
  return std::tie(view.overlaid, view.layers, view.real, view.mounts, view.writable, view.scratch,
                  view.emptied);
}
auto fields_of(Is<Launch> auto& launch) {
  return std::tie(launch.arguments, launch.directory, launch.environment, launch.limits, launch.confined,
                  launch.errors_apart, launch.keep_descendants, launch.interactive, launch.server);
}
auto fields_of(Is<ProcessResult> auto& result) {
  return std::tie(result.ending, result.code, result.output, result.errors, result.truncated,
                  result.wall_seconds, result.cpu_seconds, result.peak_memory);
}
auto fields_of(Is<Request> auto& request) {
  return std::tie(request.order, request.view, request.launch);
}
auto fields_of(Is<Reply> auto& reply) {
  return std::tie(reply.failure, reply.result, reply.server);
}

template <typename Value>
void encode(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (Is<Value, Path>) {
    encode(bytes, value.native());
  } else if constexpr (Is<Value, std::string>) {
    encode(bytes, value.size());
    bytes += value;
  } else if constexpr (requires { value.size(); }) {
    encode(bytes, value.size());
    for (const auto& element : value) encode(bytes, element);
  } else {
    std::apply([&](const auto&... field) { (encode(bytes, field), ...); }, fields_of(value));
  }
}

template <typename Value>
void decode(const char*& at, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    std::memcpy(&value, at, sizeof value);
    at += sizeof value;
  } else if constexpr (Is<Value, Path> || Is<Value, std::string>) {
    std::size_t size = 0;
    decode(at, size);
    value = std::string_view(at, size);
    at += size;
  } else if constexpr (requires { value.size(); }) {
    std::size_t size = 0;
    decode(at, size);
    value.resize(size);
    for (auto& element : value) decode(at, element);
  } else {
    std::apply([&](auto&... field) { (decode(at, field), ...); }, fields_of(value));
  }
}

bool send_framed(int socket, const auto& message) {
  std::string bytes(sizeof(std::size_t), '\0');
  encode(bytes, message);
  const std::size_t size = bytes.size() - sizeof size;
  std::memcpy(bytes.data(), &size, sizeof size);
  return send_bytes(socket, bytes.data(), bytes.size());
}

bool receive_framed(int socket, auto& message) {
  std::size_t size = 0;
  if (!receive_bytes(socket, &size, sizeof size)) return false;
  std::string bytes(size, '\0');
  if (!receive_bytes(socket, bytes.data(), size)) return false;
  const char* at = bytes.data();
  decode(at, message);
  return true;
}

bool transfer_all(auto* bytes, std::size_t size, const auto& transfer) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = transfer(bytes + done, size - done);
    if (count > 0)
      done += static_cast<std::size_t>(count);
    else if (count == 0 || errno != EINTR)
      return false;
  }
  return true;
}

} // namespace

bool send_bytes(int socket, const void* bytes, std::size_t size) {
  return transfer_all(static_cast<const char*>(bytes), size,
                      [&](const char* at, std::size_t left) { return send(socket, at, left, MSG_NOSIGNAL); });
}

bool receive_bytes(int socket, void* bytes, std::size_t size) {
  return transfer_all(static_cast<char*>(bytes), size,
                      [&](char* at, std::size_t left) { return recv(socket, at, left, MSG_WAITALL); });
}

bool send_message(int socket, const Request& request) {
  return send_framed(socket, request);
}

bool send_message(int socket, const Reply& reply) {
  return send_framed(socket, reply);
}

bool receive_message(int socket, Request& request) {
  return receive_framed(socket, request);
}

bool receive_message(int socket, Reply& reply) {
  return receive_framed(socket, reply);
}

} // namespace cmutate
