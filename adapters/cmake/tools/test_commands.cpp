#include "adapters/cmake/tools/test_commands.hpp"

#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::cmake {
namespace {

/// A quoted argument that stays as it is, also where generator expressions are expanded.
std::string literal_argument(std::string_view word) {
  return '"' + replace_all(escaped(word, "\\\"$"), "\\$<", "\\$<1:\\$><") + '"';
}

/// The shell's own signs, also within quotes, where the shell then does no harm.
bool needs_shell(std::string_view command, std::string_view first_word) {
  return command.find_first_of("|&;<>()$`*?[~#\n") != std::string_view::npos || contains(first_word, "=");
}

} // namespace

std::string code_for_test_commands(const UserBuild& build) {
  std::string code;
  for (const std::string& command : build.test_commands) {
    std::vector<std::string> words = shell_split(command);
    if (words.empty() || words.front().empty())
      throw Error("--test-command is empty", "Give it a target, a program or a line for the shell.");
    const bool is_for_shell = needs_shell(command, words.front());
    // Older policies allow few characters in a test's name.
    std::string name = is_for_shell ? "command" : Path(words.front()).filename().string();
    std::ranges::replace_if(
        name,
        [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-' && letter != '.'; },
        '_');
    if (is_for_shell) words = {"sh", "-c", command};
    std::ranges::transform(words, words.begin(), literal_argument);
    code += fmt::format("_cmutate_hook_free_test_name({} name)\nadd_test(NAME ${{name}} COMMAND {})\n", name,
                        join(words, " "));
  }
  return code;
}

} // namespace cmutate::cmake
