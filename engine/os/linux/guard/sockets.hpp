#pragma once

#include "engine/os/linux/guard/call.hpp"

#include <netinet/in.h>
#include <set>

// What the kernel tells of this machine's sockets.
namespace cmutate {

/// An IPv6 address and a port. IPv4 addresses are mapped into it.
struct InternetAddress {
  in6_addr host{};
  std::uint16_t port = 0;

  /// From the bytes of a `sockaddr_in` or `sockaddr_in6`.
  static InternetAddress from(const std::string& bytes);
  std::string text() const;
  bool is_of_this_machine() const;
};

using SocketInodes = std::set<std::uint64_t>;

/// The kernel's name for a socket's protocol, such as "TCP", "UDPv6" or "UNIX-STREAM".
std::string protocol_of(const Call& call, int socket);

/// The sockets that would take a connection or datagram to a local address. `protocol` is "tcp" or "udp".
SocketInodes sockets_at(const Call& call, const std::string& protocol, const InternetAddress& address);
/// The sockets bound to an abstract Unix name, written with "@" for each NUL.
SocketInodes sockets_named(const Call& call, const std::string& name);

/// Tries a connection, and sends nothing over it.
bool refuses_connections(const InternetAddress& address);

bool holds_any_of(pid_t process, const SocketInodes& sockets);

/// Whether a program has a socket bound to this file. It does not disturb that program.
bool is_bound(const Path& socket_file);

} // namespace cmutate
