#include "engine/os/linux/protocol.hpp"

#include "engine/os/linux/wire.hpp"

#include <cerrno>
#include <sys/socket.h>

namespace cmutate {

auto fields_of(Is<View> auto& view) {
  return std::tie(view.overlaid, view.overlaid_if_possible, view.layers, view.real, view.mounts, view.own,
                  view.temporary, view.scratch, view.emptied, view.probe_memory, view.guarded, view.read_only,
                  view.is_disposable);
}
auto fields_of(Is<Launch> auto& launch) {
  return std::tie(launch.arguments, launch.directory, launch.environment, launch.limits, launch.errors_apart,
                  launch.keep_descendants, launch.interactive, launch.server, launch.with_stand_ins,
                  launch.records_inputs, launch.is_unmutated, launch.usual_accesses, launch.transient_files);
}
auto fields_of(Is<OutsideAccess> auto& act) {
  return std::tie(act.kind, act.text, act.denied);
}
auto fields_of(Is<ProcessResult> auto& result) {
  return std::tie(result.ending, result.code, result.output, result.errors, result.truncated,
                  result.wall_seconds, result.cpu_seconds, result.peak_memory, result.outside_accesses,
                  result.took_fixed_name, result.had_call_interrupted);
}
auto fields_of(Is<SupervisorRequest> auto& request) {
  return std::tie(request.kind, request.view, request.launch, request.file, request.text);
}
auto fields_of(Is<SupervisorReply> auto& reply) {
  return std::tie(reply.failure, reply.result, reply.inputs, reply.server, reply.discarded_files,
                  reply.overlaid);
}

namespace {

bool send_framed(int socket, const auto& message) {
  const std::string bytes = to_bytes(to_bytes(message)); // a string starts with its size
  return send_bytes(socket, bytes.data(), bytes.size());
}

bool receive_framed(int socket, auto& message) {
  std::size_t size = 0;
  if (!receive_bytes(socket, &size, sizeof size)) return false;
  std::string bytes(size, '\0');
  if (!receive_bytes(socket, bytes.data(), size)) return false;
  std::string_view source = bytes;
  decode(source, message);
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

bool send_message(int socket, const SupervisorRequest& request) {
  return send_framed(socket, request);
}

bool send_message(int socket, const SupervisorReply& reply) {
  return send_framed(socket, reply);
}

bool receive_message(int socket, SupervisorRequest& request) {
  return receive_framed(socket, request);
}

bool receive_message(int socket, SupervisorReply& reply) {
  return receive_framed(socket, reply);
}

} // namespace cmutate
