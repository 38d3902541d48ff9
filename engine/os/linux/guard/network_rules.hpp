#pragma once

#include "engine/os/linux/guard/file_rules.hpp"
#include "engine/os/linux/guard/sockets.hpp"

namespace cmutate {

/// Decides the calls that name a network address or a socket. A run may reach its own sockets, and the
/// addresses that it is given.
class NetworkRules {
public:
  NetworkRules(MountedView& view, FileRules& files, const RunProcesses& run)
      : view_(view), files_(files), run_(run) {}

  void begin_run(const Launch& launch);
  Answer check(const Call& call);
  void reset() { own_socket_files_.clear(); }

private:
  Answer check_bind(const Call& call, const std::string& address);
  Answer check_destination(const Call& call, const std::string& address);
  Answer check_internet(const Call& call, const InternetAddress& address);
  Answer check_socket_file(const Call& call, const Path& text);
  /// Decides on an address that is not the run's own.
  Answer check_outside(const std::string& name) const;
  bool run_holds(const SocketInodes& sockets) const;

  MountedView& view_;
  FileRules& files_;
  const RunProcesses& run_;
  AllowedActs allowed_;
  /// The ports that were found to be the run's own. Looking one up takes a while.
  std::set<std::string> own_ports_;
  std::set<Path> own_socket_files_;
};

} // namespace cmutate
