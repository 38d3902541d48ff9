#include "engine/support/error.hpp"
#include "plugin/cli/invocation.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace embedded {
std::string_view bash_completion();
std::string_view fish_completion();
std::string_view zsh_completion();
} // namespace embedded

namespace {

std::string_view completion_script(const std::string& shell) {
  if (shell == "bash") return embedded::bash_completion();
  if (shell == "zsh") return embedded::zsh_completion();
  if (shell == "fish") return embedded::fish_completion();
  throw Error(fmt::format("there is no completion for the shell `{}`", shell), "Name bash, zsh or fish.");
}

int print_completion(Invocation& invocation) {
  const std::string& shell = invocation.operands().front();
  if (invocation.json())
    invocation.print_json({{"shell", shell}, {"script", completion_script(shell)}});
  else
    invocation.print(completion_script(shell));
  return 0;
}

} // namespace

CliCommand completion_command() {
  return {.name = "completion",
          .summary = "Print the script that makes Tab complete commands, options and their values",
          .operands = {"bash|zsh|fish", 1, 1},
          .action = print_completion,
          .examples = {"source <(cmutate completion bash)", "source <(cmutate completion zsh)",
                       "cmutate completion fish | source"},
          .details =
              "An installation in /usr or /usr/local has put these scripts where the shells look. For any "
              "other, add one of the examples to the shell's start-up file; in zsh, after `compinit`."};
}

} // namespace cmutate
