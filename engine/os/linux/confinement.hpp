#pragma once

#include <string>

namespace cmutate {

/// What this machine has to keep mutants from harming it.
struct Confinement {
  /// Why a supervisor cannot check its children's system calls through seccomp; empty if it can.
  std::string seccomp_failure;
  bool landlock = false;
  bool mount_namespaces = false;

  bool seccomp() const { return seccomp_failure.empty(); }
  /// It takes seccomp, and one of the kernel's own two means to bar writing.
  bool is_complete() const { return seccomp() && (landlock || mount_namespaces); }
  /// For one that is not complete: "this machine allows neither ...".
  std::string what_is_missing() const;
};

/// Tries each means.
Confinement machine_confinement();

/// Throws where mutants cannot be confined, unless the user has declared the machine disposable.
void require_confinement(bool disposable_machine);

} // namespace cmutate
