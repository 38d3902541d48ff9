#pragma once

#include "engine/os/linux/supervisor.hpp"
#include "tests/end-to-end/support/mutation_run.hpp"

namespace cmutate::test {

/// A real Slurm with one node of four CPUs, on free ports of the loopback interface. Its daemons and jobs are
/// children of a supervisor, and end with this object or this process.
class OneNodeSlurm {
public:
  /// Empty if one can be started here.
  static std::string why_impossible();

  OneNodeSlurm();

  /// Leads Slurm's programs to this cluster and no other.
  EnvironmentChanges environment() const { return {{"SLURM_CONF", folder_.path() / "slurm.conf"}}; }
  std::string ask(const Words& command) const;
  /// Of its daemons, as "address:port".
  Words listening_known_accesses() const;

private:
  void start(const Words& daemon);

  TemporaryFolder folder_;
  Supervisor daemons_;
};

} // namespace cmutate::test
