#include "engine/os/linux/guard/network_rules.hpp"

#include <algorithm>
#include <cstring>
#include <sys/socket.h>
#include <sys/uio.h>

namespace cmutate {
namespace {

/// The bytes of a `sockaddr`; empty if there is none, or the kernel would refuse it.
std::string read_address(const Call& call, std::uint64_t pointer, std::uint64_t length) {
  const auto size = static_cast<std::uint32_t>(length);
  const bool is_usable = pointer != 0 && size >= sizeof(sa_family_t) && size <= sizeof(sockaddr_storage);
  return is_usable ? call.read_bytes(pointer, size) : "";
}

std::vector<std::string> destinations_of(const Call& call) {
  if (call.entry->effect == Effect::connect) return {read_address(call, call.argument(1), call.argument(2))};
  if (call.entry->effect == Effect::send_to) return {read_address(call, call.argument(4), call.argument(5))};
  // Each message starts with its address and that one's length, and takes eight words in an array.
  constexpr std::size_t words_of_a_message = 8;
  const std::size_t count = call.is("sendmmsg") ? std::min<unsigned>(call.number(2), UIO_MAXIOV) : 1;
  std::vector<std::string> addresses;
  if (count == 0) return addresses;
  const std::vector<std::uint64_t> words =
      call.read_words(call.argument(1), ((count - 1) * words_of_a_message) + 2);
  for (std::size_t at = 0; at < words.size(); at += words_of_a_message)
    addresses.push_back(read_address(call, words[at], words[at + 1]));
  return addresses;
}

int family_of(const std::string& address) {
  sa_family_t family = AF_UNSPEC;
  if (!address.empty()) std::memcpy(&family, address.data(), sizeof family);
  return family;
}

/// A path, or an abstract name with "@" for each NUL.
std::string unix_name_of(const std::string& address) {
  std::string name = address.substr(sizeof(sa_family_t));
  if (!name.starts_with('\0')) return name.substr(0, name.find('\0'));
  std::ranges::replace(name, '\0', '@');
  return name;
}

bool names_a_file(const std::string& address) {
  return address.size() > sizeof(sa_family_t) && address[sizeof(sa_family_t)] != '\0';
}

} // namespace

void NetworkRules::begin_run(const Launch& launch) {
  allowed_ = AllowedActs(launch);
  own_ports_.clear();
}

Answer NetworkRules::check(const Call& call) {
  if (call.entry->effect == Effect::bind)
    return check_bind(call, read_address(call, call.argument(1), call.argument(2)));
  Answer last;
  for (const std::string& address : destinations_of(call)) {
    Answer answer = check_destination(call, address);
    if (answer.result) return answer;
    if (answer.act) last = std::move(answer);
  }
  return last;
}

Answer NetworkRules::check_bind(const Call& call, const std::string& address) {
  const int family = family_of(address);
  if (family == AF_INET || family == AF_INET6)
    return {.takes_fixed_name = InternetAddress::from(address).port != 0};
  // A socket of a rarer family may send once it is bound, with no address in the call.
  if (family != AF_UNIX) return check_destination(call, address);
  if (!names_a_file(address)) return {};
  const FoundFile socket = files_.find(call, unix_name_of(address), Links::kept);
  Answer answer = files_.check_new_socket(socket);
  if (!answer.result) own_socket_files_.insert(socket.path);
  return answer;
}

Answer NetworkRules::check_destination(const Call& call, const std::string& address) {
  switch (const int family = family_of(address)) {
  case AF_UNSPEC:
  case AF_NETLINK: // the C library asks the kernel about interfaces this way
    return {};
  case AF_INET:
  case AF_INET6:
    return check_internet(call, InternetAddress::from(address));
  case AF_UNIX: {
    const std::string name = unix_name_of(address);
    if (names_a_file(address)) return check_socket_file(call, name);
    const SocketInodes sockets = sockets_named(call, name);
    return sockets.empty() || run_holds(sockets) ? Answer() : check_outside(name);
  }
  default:
    return check_outside("an address of family " + std::to_string(family));
  }
}

Answer NetworkRules::check_internet(const Call& call, const InternetAddress& address) {
  const std::string kernels_name = protocol_of(call, call.number(0));
  const bool is_stream = kernels_name.find("TCP") != std::string::npos;
  const std::string name = address.text() + (is_stream ? "" : " by datagram");
  if (own_ports_.contains(name) || kernels_name.empty()) return {};
  Answer outside = check_outside(name);
  if ((!is_stream && !kernels_name.starts_with("UDP")) || !address.is_of_this_machine()) return outside;
  const SocketInodes sockets = sockets_at(call, is_stream ? "tcp" : "udp", address);
  if (run_holds(sockets)) {
    own_ports_.insert(name);
    return {};
  }
  if (!sockets.empty() || !outside.result) return outside;
  // Nothing listens there. The firewall might still forward a connection, as it does for containers.
  if (!is_stream || refuses_connections(address)) return {};
  return run_holds(sockets_at(call, "tcp", address)) ? Answer()
                                                     : std::move(outside); // it may have just begun
}

Answer NetworkRules::check_socket_file(const Call& call, const Path& text) {
  const FoundFile socket = files_.find(call, text, Links::followed);
  if (socket.path.empty() || !socket.status || !S_ISSOCK(socket.status->st_mode) ||
      own_socket_files_.contains(socket.path))
    return {};
  if (is_bound(socket.path)) {
    const bool is_own = files_.is_runs_own(socket.path) && !view_.shows_real(socket.path);
    return is_own ? Answer() : check_outside(socket.path);
  }
  // Seen through an overlay, another program's socket is a dead one.
  const std::optional<Path> real = view_.beneath_overlay(socket.path);
  if (!real || !is_bound(*real)) return {};
  Answer answer = check_outside(socket.path);
  if (!answer.result) view_.show_real(socket.path);
  return answer;
}

Answer NetworkRules::check_outside(const std::string& name) const {
  const std::string text = "reach " + name;
  if (!allowed_.allow(text)) return Answer::denial(OutsideAccess::Kind::address, text);
  return {.act = OutsideAccess{OutsideAccess::Kind::address, text, /*denied=*/false}};
}

bool NetworkRules::run_holds(const SocketInodes& sockets) const {
  return !sockets.empty() &&
         std::ranges::any_of(run_.all(), [&](pid_t process) { return holds_any_of(process, sockets); });
}

} // namespace cmutate
