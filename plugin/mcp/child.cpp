#include "plugin/mcp/child.hpp"

#include "engine/os/linux/process_tree.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <csignal>
#include <future>

namespace cmutate::mcp {
namespace {

constexpr std::chrono::milliseconds time_between_looks{100};
constexpr std::chrono::seconds time_to_checkpoint{40};

/// The signal goes to the child alone: the supervisor's own way gives it only a second to save its results.
/// False if the child has not started yet.
bool signal_child_of(pid_t supervisor, int signal) {
  const std::vector<pid_t> children = children_of(supervisor);
  return !children.empty() && kill(children.front(), signal) == 0;
}

ProcessResult run_until_stopped(const std::vector<std::string>& words, const std::stop_token& stop) {
  Supervisor supervisor;
  const pid_t parent = supervisor.pid();
  std::future<ProcessResult> result = std::async(std::launch::async, [&] {
    return supervisor.run({.arguments = words,
                           .environment = child_environment({}),
                           .limits = {.output_bytes = std::uint64_t{1} << 30},
                           .errors_apart = true});
  });
  while (result.wait_for(time_between_looks) != std::future_status::ready) {
    if (!stop.stop_requested() || !signal_child_of(parent, SIGINT)) continue;
    if (result.wait_for(time_to_checkpoint) != std::future_status::ready) signal_child_of(parent, SIGKILL);
    break;
  }
  return result.get();
}

} // namespace

Json run_child(const std::vector<std::string>& words, const std::stop_token& stop) {
  const ProcessResult result = run_until_stopped(words, stop);
  Json printed = Json::parse(result.output, nullptr, /*allow_exceptions=*/false);
  if (printed.is_object() && !printed.contains("error")) return printed;
  if (stop.stop_requested()) throw Interrupted(SIGINT);
  if (printed.is_object()) throw Error(printed["error"].at("cause"), printed["error"].at("cure"));
  throw Error(fmt::format("cmutate {}\n{}", describe_ending(result), last_lines(result.errors, 30)));
}

} // namespace cmutate::mcp
