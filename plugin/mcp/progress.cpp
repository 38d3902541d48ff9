#include "plugin/mcp/progress.hpp"

#include "plugin/mcp/tool.hpp"

#include <fmt/core.h>

#include <array>
#include <sys/mman.h>

namespace cmutate::mcp {

ProgressReader::ProgressReader()
    : file_(checked(memfd_create("progress", MFD_CLOEXEC), "cannot make a file in memory")) {}

Path ProgressReader::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), file_.get());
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
