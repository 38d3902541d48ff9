#pragma once

#include "engine/os/linux/protocol.hpp"

#include <sys/types.h>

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

} // namespace cmutate
