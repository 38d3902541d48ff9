#include "engine/os/linux/tool.hpp"

#include "engine/os/linux/supervisor.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <cstring>

namespace cmutate {

ProcessResult run_tool(const Command& command, const ToolOptions& options) {
  constexpr std::uint64_t most_output = std::uint64_t{1} << 30;
  return Supervisor({.mounts = options.mounts})
      .run({.arguments = command.arguments,
            .directory = command.directory,
            .environment = child_environment(command.environment),
            .limits = {.wall_seconds = options.timeout.value_or(0), .output_bytes = most_output},
            .errors_apart = options.errors_apart});
}

std::string tool_output(const Command& command, const std::string& cure) {
  ProcessResult result = run_tool(command, {.errors_apart = true});
  if (result.succeeded()) return std::move(result.output);
  const std::string_view said = last_lines(result.errors.empty() ? result.output : result.errors, 30);
  throw Error(fmt::format("`{}` {}{}{}", shell_join(command.arguments), describe_ending(result),
                          said.empty() ? "" : ":\n", said),
              cure);
}

std::string describe_ending(const ProcessResult& result) {
  switch (result.ending) {
  case Ending::exited:
    return fmt::format("exited with code {}", result.code);
  case Ending::signalled:
    if (const char* name = sigabbrev_np(result.code)) return fmt::format("was ended by SIG{}", name);
    return fmt::format("was ended by signal {}", result.code);
  case Ending::not_started:
    return fmt::format("could not be started ({})", std::generic_category().message(result.code));
  case Ending::over_wall_time:
    return fmt::format("was stopped after {:.1f} s", result.wall_seconds);
  case Ending::over_cpu_time:
    return fmt::format("was stopped after {:.1f} s of CPU time", result.cpu_seconds);
  case Ending::deadlocked:
    return "was stopped in a deadlock";
  case Ending::crashed_and_stalled:
    return "crashed, and was stopped in its handler of the crash";
  case Ending::over_memory:
    return fmt::format("was stopped at {} MiB of memory", result.peak_memory >> 20);
  }
  return {};
}

const OutsideAccess* first_denial(const ProcessResult& result) {
  const auto denial = std::ranges::find_if(result.outside_accesses, &OutsideAccess::denied);
  return denial == result.outside_accesses.end() ? nullptr : &*denial;
}

bool was_denied_a_file(const std::vector<OutsideAccess>& acts) {
  return std::ranges::any_of(
      acts, [](const OutsideAccess& act) { return act.denied && act.kind == OutsideAccess::Kind::file; });
}

std::optional<Path> find_program(const std::string& name) {
  const auto found = llvm::sys::findProgramByName(name);
  return found ? std::optional<Path>(*found) : std::nullopt;
}

} // namespace cmutate
