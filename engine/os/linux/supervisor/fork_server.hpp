#pragma once

#include "engine/os/linux/protocol.hpp"
#include "engine/support/descriptor.hpp"

#include <optional>
#include <sys/types.h>

namespace cmutate {

/// The supervisor's side of a test program that waits at `main`.
struct ForkServer {
  pid_t pid = 0;
  Descriptor socket;
  /// What it printed before `main`, and so what the output of each run begins with.
  std::string early_output;

  /// Asks for a fork, and returns its pid unless the server has gone.
  std::optional<pid_t> fork(const Launch& launch, int output, int landlock_rules) const;
};

/// Makes a program that is started with this environment serve forks.
void ask_to_serve(std::vector<std::string>& environment);

} // namespace cmutate
