#include "engine/os/linux/confinement.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/landlock.hpp"
#include "engine/os/linux/supervisor.hpp"

namespace cmutate {
namespace {

/// Returns why seccomp is unusable, or nothing. The trial makes the supervisor receive a call, read the
/// caller's memory, and hand it a new file.
std::string try_seccomp() try {
  const TemporaryFolder folder;
  const Path real = fs::canonical(folder.path());
  const ProcessResult result = Supervisor({.temporary = {real}, .guarded = true})
                                   .run({.arguments = {"/bin/sh", "-c", ": >/dev/null >file"},
                                         .directory = real,
                                         .limits = {.wall_seconds = 30}});
  return result.succeeded() ? "" : "a supervisor cannot answer the calls of its children";
} catch (const SupervisorLost&) {
  return "a supervisor that tries it is killed";
} catch (const Error& failure) {
  return failure.what();
}

} // namespace

std::string Confinement::what_is_missing() const {
  if (!seccomp()) return "seccomp's user notification does not work here (" + seccomp_failure + ")";
  return "this machine allows neither Landlock nor mount namespaces";
}

Confinement machine_confinement() {
  static const std::string seccomp_failure = try_seccomp();
  return {seccomp_failure, has_landlock(), has_mount_namespaces()};
}

void require_confinement(bool disposable_machine) {
  const Confinement confinement = machine_confinement();
  if (confinement.is_complete() || disposable_machine) return;
  throw Error("mutants are broken programs, and nothing can keep them from harming this machine: " +
                  confinement.what_is_missing(),
              "If nothing on this machine, or within its reach, would be missed, say so with "
              "--disposable-machine, or `tests.disposable_machine: true` in .cmutate.yml.");
}

} // namespace cmutate
