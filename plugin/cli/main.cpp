#include "engine/os/linux/interrupt.hpp"
#include "engine/support/error.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/completer.hpp"
#include "plugin/cli/help.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/output.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <unistd.h>

namespace cmutate {
namespace {

constexpr int error_exit_code = 2;
constexpr int signal_exit_base = 128;

bool is_help_option(std::string_view word) {
  return word == "--help" || word == "-h";
}

int print_text(std::string_view text) {
  write_standard_output(text);
  return 0;
}

/// Looks at the bare words, since a command line that does not parse must get its error as JSON too.
bool asks_for_json(const std::vector<std::string>& words) {
  for (std::size_t at = 0; at < words.size() && words[at] != "--"; ++at)
    if (words[at] == "--format=json" || (words[at] == "json" && at > 0 && words[at - 1] == "--format"))
      return true;
  return false;
}

int print_help(const std::vector<std::string>& words, const std::string& help) {
  return print_text(asks_for_json(words) ? json_text({{"help", help}}) : help);
}

Error unknown_command(const std::vector<CliCommand>& commands, const std::string& word) {
  if (word.starts_with('-'))
    return Error(fmt::format("a command must come before {}", word), "`cmutate --help` lists the commands.");
  std::vector<std::string> names(commands.size());
  std::ranges::transform(commands, names.begin(), &CliCommand::name);
  std::vector<std::string> near = near_matches(word, names);
  for (std::string& name : near) name.insert(0, "cmutate ");
  return Error(fmt::format("unknown command `{}`", word),
               suggesting(near, "`cmutate --help` lists the commands.", "`"));
}

/// A save while the project is read leaves the steps of a command with different versions of a file. Starting
/// again is quick, since what was done for the other files is cached.
int act_on_steady_files(const CliCommand& command, Invocation& invocation) {
  constexpr int most_starts = 10;
  for (int start = 1;; ++start) {
    try {
      return command.action(invocation);
    } catch (const FileWasSaved& saved) {
      if (start == most_starts) throw;
      invocation.observer().note(std::string("Starting again, because ") + saved.what() + ".");
    }
  }
}

int dispatch(std::vector<std::string> words, Console& console) {
  const std::vector<CliCommand> commands = all_commands();
  if (words.empty()) {
    std::cerr << general_help(commands);
    return error_exit_code;
  }
  if (words.front() == completion_request)
    return print_text(completion_answer(commands, std::span(words).subspan(1)));
  if (is_help_option(words.front()) || words.front() == "help") {
    words.erase(words.begin());
    if (words.empty()) return print_text(general_help(commands));
    words.emplace_back("--help");
  }
  if (words.front() == "--version") words.front() = "version";

  const std::vector<CliCommand> internal = internal_commands();
  const CliCommand* command = find_command(commands, words);
  if (command == nullptr) command = find_command(internal, words);
  if (command == nullptr) {
    const std::vector<CliCommand> family = commands_under(commands, words.front());
    if (family.empty() || !is_help_option(words.back())) throw unknown_command(commands, words.front());
    return print_help(words, help_of_family(family));
  }
  Arguments arguments = parse_arguments(*command, std::span(words).subspan(command->name_words()));
  if (arguments.wants_help) return print_help(words, help_of(*command));
  Invocation invocation(std::move(arguments), console);
  return act_on_steady_files(*command, invocation);
}

int run_program(const std::vector<std::string>& words) {
  Console console(std::cerr, TerminalStyle::of(STDERR_FILENO));
  const auto fail = [&](int code, const std::string& cause, const std::string& cure) {
    console.error(cause, cure);
    if (asks_for_json(words))
      std::cout << json_text({{"error", {{"cause", cause}, {"cure", cure}}}, {"exitCode", code}});
    return code;
  };
  try {
    catch_interrupts();
    return dispatch(words, console);
  } catch (const Error& error) {
    return fail(error_exit_code, error.what(), error.cure());
  } catch (const Interrupted& interruption) {
    return fail(signal_exit_base + interruption.signal, "interrupted", "");
  } catch (const fs::filesystem_error& error) {
    return fail(error_exit_code, fmt::format("{}: {}", error.path1().string(), error.code().message()),
                error.code() == std::errc::no_space_on_device ? "Free some disk space and run again."
                                                              : "Check the path and its permissions.");
  } catch (const std::exception& error) {
    return fail(error_exit_code, fmt::format("unexpected failure: {}", error.what()),
                "This is a fault in CMutate. Please report it, with the output of `cmutate doctor`.");
  }
}

} // namespace
} // namespace cmutate

// NOLINTNEXTLINE(bugprone-exception-escape): only the JSON library's check of its own invariant could throw
int main(int argc, char** argv) {
  return cmutate::run_program({argv + 1, argv + argc});
}
