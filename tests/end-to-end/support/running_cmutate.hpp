#pragma once

#include "tests/end-to-end/support/mutation_run.hpp"

#include <sys/types.h>

namespace cmutate::test {

/// A CMutate that runs in the background. Signals go to its own process alone, so it has to end its children.
class RunningCMutate {
public:
  RunningCMutate(const ScratchProject& project, const Words& words,
                 const EnvironmentChanges& environment = {});
  ~RunningCMutate();
  RunningCMutate(const RunningCMutate&) = delete;
  RunningCMutate& operator=(const RunningCMutate&) = delete;

  pid_t pid() const { return pid_; }
  std::string output() const { return read_file(output_file()); }
  /// Its exit code, or the negated number of the signal that ended it.
  int wait();
  int stop(int signal);

private:
  Path output_file() const { return folder_.path() / "output"; }

  TemporaryFolder folder_;
  pid_t pid_ = 0;
};

} // namespace cmutate::test
