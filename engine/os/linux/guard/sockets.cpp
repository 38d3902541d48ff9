#include "engine/os/linux/guard/sockets.hpp"

#include <arpa/inet.h>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <ifaddrs.h>
#include <iterator>
#include <memory>
#include <sstream>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>

namespace cmutate {
namespace {

in6_addr mapped(std::uint32_t ipv4) {
  in6_addr host{};
  host.s6_addr32[2] = htonl(0xffff);
  host.s6_addr32[3] = ipv4;
  return host;
}

bool is_ipv4(const in6_addr& host) {
  return IN6_IS_ADDR_V4MAPPED(&host) != 0;
}

bool is_same_host(const in6_addr& left, const in6_addr& right) {
  return std::memcmp(&left, &right, sizeof left) == 0;
}

bool is_wildcard(const in6_addr& host) {
  return is_same_host(host, in6addr_any) || is_same_host(host, mapped(INADDR_ANY));
}

/// /proc/net writes an address as its 32-bit words in hexadecimal, a colon, and the port.
InternetAddress parse_listed_address(const std::string& text) {
  const auto hexadecimal = [&](std::size_t start, std::size_t length) {
    return static_cast<std::uint32_t>(std::strtoul(text.substr(start, length).c_str(), nullptr, 16));
  };
  const std::size_t colon = text.find(':');
  InternetAddress address{mapped(hexadecimal(0, 8)), static_cast<std::uint16_t>(hexadecimal(colon + 1, 4))};
  for (std::size_t word = 0; colon == 32 && word < 4; ++word)
    address.host.s6_addr32[word] = hexadecimal(8 * word, 8);
  return address;
}

bool takes(const InternetAddress& bound, const InternetAddress& wanted) {
  const bool takes_any = is_wildcard(bound.host) && (!is_ipv4(bound.host) || is_ipv4(wanted.host));
  return bound.port == wanted.port &&
         (takes_any || is_wildcard(wanted.host) || is_same_host(bound.host, wanted.host));
}

std::vector<std::string> columns_of(const std::string& row) {
  std::istringstream stream(row);
  return {std::istream_iterator<std::string>(stream), {}};
}

} // namespace

InternetAddress InternetAddress::from(const std::string& bytes) {
  sockaddr_in four{};
  sockaddr_in6 six{};
  std::memcpy(&four, bytes.data(), std::min(bytes.size(), sizeof four));
  std::memcpy(&six, bytes.data(), std::min(bytes.size(), sizeof six));
  return {four.sin_family == AF_INET ? mapped(four.sin_addr.s_addr) : six.sin6_addr, ntohs(four.sin_port)};
}

std::string InternetAddress::text() const {
  std::array<char, INET6_ADDRSTRLEN> name{};
  if (is_ipv4(host)) inet_ntop(AF_INET, &host.s6_addr32[3], name.data(), name.size());
  if (!is_ipv4(host)) inet_ntop(AF_INET6, &host, name.data(), name.size());
  const std::string written = name.data();
  return (is_ipv4(host) ? written : "[" + written + "]") + ":" + std::to_string(port);
}

bool InternetAddress::is_of_this_machine() const {
  if (is_wildcard(host) || is_same_host(host, in6addr_loopback) ||
      (is_ipv4(host) && host.s6_addr[12] == IN_LOOPBACKNET))
    return true;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return false;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const int family = each->ifa_addr == nullptr ? AF_UNSPEC : each->ifa_addr->sa_family;
    if (family != AF_INET && family != AF_INET6) continue;
    const std::string bytes(reinterpret_cast<const char*>(each->ifa_addr),
                            family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6));
    if (is_same_host(from(bytes).host, host)) return true;
  }
  return false;
}

std::string protocol_of(const Call& call, int socket) {
  std::array<char, 64> name{};
  getxattr((call.proc() / "fd" / std::to_string(socket)).c_str(), "system.sockprotoname", name.data(),
           name.size() - 1);
  return name.data();
}

SocketInodes sockets_at(const Call& call, const std::string& protocol, const InternetAddress& address) {
  constexpr std::size_t inode_column = 9;
  SocketInodes sockets;
  for (const std::string& table : {protocol, protocol + "6"}) {
    std::ifstream rows(call.proc() / "net" / table);
    std::string row;
    std::getline(rows, row);
    while (std::getline(rows, row)) {
      const std::vector<std::string> columns = columns_of(row);
      // The listening sockets, of state 0A, come first.
      if (columns.size() <= inode_column || (protocol == "tcp" && columns[3] != "0A")) break;
      if (takes(parse_listed_address(columns[1]), address))
        sockets.insert(std::stoull(columns[inode_column]));
    }
  }
  return sockets;
}

SocketInodes sockets_named(const Call& call, const std::string& name) {
  constexpr std::size_t inode_column = 6;
  SocketInodes sockets;
  std::ifstream rows(call.proc() / "net/unix");
  for (std::string row; std::getline(rows, row);)
    if (row.ends_with(" " + name)) sockets.insert(std::stoull(columns_of(row).at(inode_column)));
  return sockets;
}

bool refuses_connections(const InternetAddress& address) {
  const sockaddr_in four{AF_INET, htons(address.port), {address.host.s6_addr32[3]}};
  const sockaddr_in6 six{
      .sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_addr = address.host};
  const bool is_four = is_ipv4(address.host);
  const Descriptor probe(socket(is_four ? AF_INET : AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const timeval timeout{.tv_sec = 1};
  setsockopt(probe.get(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  const int result = is_four ? connect(probe.get(), reinterpret_cast<const sockaddr*>(&four), sizeof four)
                             : connect(probe.get(), reinterpret_cast<const sockaddr*>(&six), sizeof six);
  return result != 0 && errno != EINPROGRESS;
}

bool holds_any_of(pid_t process, const SocketInodes& sockets) {
  const AsUserOf user(process);
  std::error_code gone;
  for (fs::directory_iterator entry("/proc/" + std::to_string(process) + "/fd", gone), end; entry != end;
       entry.increment(gone)) {
    struct stat status = {};
    if (stat(entry->path().c_str(), &status) == 0 && S_ISSOCK(status.st_mode) &&
        sockets.contains(status.st_ino))
      return true;
  }
  return false;
}

// Connecting a datagram socket sends nothing, and a socket of another type answers EPROTOTYPE.
bool is_bound(const Path& socket_file) {
  const Descriptor file(open(socket_file.c_str(), O_PATH | O_CLOEXEC));
  const Descriptor probe(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  ("/proc/self/fd/" + std::to_string(file.get())).copy(address.sun_path, sizeof address.sun_path - 1);
  return file && (connect(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ||
                  errno != ECONNREFUSED);
}

} // namespace cmutate
