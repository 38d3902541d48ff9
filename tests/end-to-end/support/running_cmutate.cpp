#include "tests/end-to-end/support/running_cmutate.hpp"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <stdexcept>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace cmutate::test {

RunningCMutate::RunningCMutate(const ScratchProject& project, const Words& words,
                               const EnvironmentChanges& environment) {
  const Command command = cmutate_call(project, words, environment);
  Words line = {"env", "--default-signal", "-C", command.directory};
  for (const auto& [name, value] : command.environment) line.push_back(name + "=" + value.value_or(""));
  line.insert(line.end(), command.arguments.begin(), command.arguments.end());
  std::vector<char*> arguments;
  for (std::string& word : line) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  write_file(output_file(), "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_file().c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const int error = posix_spawnp(&pid_, "env", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start cmutate");
}

RunningCMutate::~RunningCMutate() {
  if (pid_ != 0) stop(SIGKILL);
}

int RunningCMutate::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int RunningCMutate::stop(int signal) {
  if (pid_ == 0) return 0;
  kill(pid_, signal);
  return wait();
}

} // namespace cmutate::test
