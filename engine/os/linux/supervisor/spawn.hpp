#pragma once

#include "engine/os/linux/protocol.hpp"
#include "engine/support/descriptor.hpp"

#include <optional>
#include <sys/types.h>

// Starts a child, as a new process or as a fork of a server.
namespace cmutate {

/// Descriptors for a new child; -1 for those that it does not get.
struct ChildDescriptors {
  int output = -1;
  int errors = -1;
  int landlock_rules = -1;
  int server_socket = -1;
};

/// Starts the program in a process group of its own. Returns its pid, or minus the error that kept it from
/// starting. `file` is where to load it from, if not from its first argument.
pid_t spawn(const Launch& launch, const ChildDescriptors& descriptors, const Path& file = {});

/// The supervisor's side of a test program that waits at `main`.
struct ForkServer {
  pid_t pid = 0;
  Descriptor socket;
  /// The output before `main`, with which the output of each fork starts.
  std::string early_output;
  /// What the program read before `main`, on which each fork depends too.
  std::string early_inputs;

  /// Asks for a fork, and returns its pid unless the server has gone.
  std::optional<pid_t> fork(const Launch& launch, int output, int landlock_rules) const;
};

/// Makes a program that is started with this environment serve forks.
void ask_to_serve(std::vector<std::string>& environment);

} // namespace cmutate
