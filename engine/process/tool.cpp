#include "engine/process/tool.hpp"

#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"

#include <llvm/Support/Program.h>

#include <cstdlib>
#include <sys/wait.h>

namespace cmutate {

ProcessResult run_tool(const Command& command, const ToolOptions& options) {
  const TemporaryFolder folder;
  std::vector<std::string> words = {"env", "-C", command.directory.empty() ? "." : command.directory};
  for (const auto& [name, value] : command.environment)
    if (!value) words.insert(words.end(), {"-u", name});
  for (const auto& [name, value] : command.environment)
    if (value) words.push_back(name + "=" + *value);
  words.insert(words.end(), {"timeout", std::to_string(options.timeout.value_or(0))});
  words.insert(words.end(), command.arguments.begin(), command.arguments.end());
  const std::string out = folder.path() / "out";
  const std::string err = folder.path() / "err";
  const int status = std::system(
      (shell_join(words) + " </dev/null >" + out + (options.errors_apart ? " 2>" + err : " 2>&1")).c_str());
  return {.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled,
          .code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
          .output = read_file(out),
          .errors = options.errors_apart ? read_file(err) : ""};
}

std::string tool_output(const Command& command, const std::string& cure) {
  ProcessResult result = run_tool(command, {.errors_apart = true});
  if (!result.succeeded())
    throw Error(shell_join(command.arguments) + " " + describe_ending(result) + ":\n" + result.errors, cure);
  return std::move(result.output);
}

std::string describe_ending(const ProcessResult& result) {
  return "exited with code " + std::to_string(result.code);
}

std::optional<Path> find_program(const std::string& name) {
  const auto found = llvm::sys::findProgramByName(name);
  return found ? std::optional<Path>(*found) : std::nullopt;
}

} // namespace cmutate
