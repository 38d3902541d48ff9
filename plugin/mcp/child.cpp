#include "plugin/mcp/child.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/process_tree.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"
#include "plugin/mcp/tool.hpp"

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <future>

namespace cmutate::mcp {
namespace {

constexpr std::chrono::milliseconds poll_interval{100};
constexpr std::chrono::seconds time_to_checkpoint{40};

/// Signals the child directly, since stopping it through the supervisor would give it only a second to save
/// its results. Returns false if the child has not started yet.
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
  while (result.wait_for(poll_interval) != std::future_status::ready) {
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

ProgressReader::ProgressReader() : file_(make_memory_file()) {}

Path ProgressReader::path() const {
  return path_for_others(file_);
}

const Progress& ProgressReader::update() {
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(file_.get(), buffer.data(), buffer.size())) > 0;) {
    unread_.append(buffer.data(), static_cast<std::size_t>(size));
    std::size_t start = 0;
    for (std::size_t end = 0; (end = unread_.find('\n', start)) != std::string::npos; start = end + 1)
      apply(std::string_view(unread_).substr(start, end - start));
    unread_.erase(0, start);
  }
  return progress_;
}

void ProgressReader::apply(std::string_view line) {
  const Json event = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!event.is_object()) return;
  ++progress_.events;
  const std::string kind = event.value("event", "");
  if (kind == "begin")
    progress_ = {.activity = event.at("activity"),
                 .steps = event.at("steps"),
                 .verdicts = progress_.verdicts,
                 .events = progress_.events};
  if (kind == "note") progress_.note = event.at("message");
  if (kind == "step") ++progress_.done;
  if (const std::optional<Verdict> verdict = verdict_named(event.value("verdict", "")))
    progress_.verdicts.add(*verdict);
}

} // namespace cmutate::mcp
