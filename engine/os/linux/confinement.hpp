#pragma once

#include <string>

namespace cmutate {

/// The kernel features that this machine offers for confining mutants.
struct Confinement {
  /// Why a supervisor cannot check its children's system calls through seccomp; empty if it can.
  std::string seccomp_failure;
  bool landlock = false;
  bool mount_namespaces = false;

  bool seccomp() const { return seccomp_failure.empty(); }
  /// Confinement needs seccomp, and Landlock or mount namespaces to block writes.
  bool is_complete() const { return seccomp() && (landlock || mount_namespaces); }
  /// Why the confinement is incomplete: "this machine allows neither ...".
  std::string what_is_missing() const;
};

/// Tests each feature on this machine.
Confinement machine_confinement();

/// Throws where mutants cannot be confined, unless the user has declared the machine disposable.
void require_confinement(bool disposable_machine);

} // namespace cmutate
