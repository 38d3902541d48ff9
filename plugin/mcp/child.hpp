#pragma once

#include "engine/model/verdict.hpp"
#include "engine/support/descriptor.hpp"
#include "engine/support/paths.hpp"
#include "plugin/mcp/tool.hpp"

// Runs `cmutate` as a child process, and reads the `--progress-file` that the child writes.
namespace cmutate::mcp {

/// Runs a command line of `cmutate` that has `--format=json`, and returns its output, or throws the `Error`
/// that it reports. A stop request acts like Ctrl-C, and throws `Interrupted`.
Json run_child(const std::vector<std::string>& words, const std::stop_token& stop);

struct Progress {
  std::string activity = "Starting";
  std::size_t done = 0;
  /// 0 if the number of steps is unknown.
  std::size_t steps = 0;
  /// The activity's latest note, such as that it waits for the lock.
  std::string note;
  /// Counted over all activities.
  Score verdicts;
  std::size_t events = 0;
};

/// Owns an in-memory progress file, so that no file is left behind however the server ends.
class ProgressReader {
public:
  ProgressReader();

  /// The path at which a child process can open the file.
  Path path() const;
  /// Reads the events written since the last call.
  const Progress& update();

private:
  void apply(std::string_view line);

  Descriptor file_;
  std::string unread_;
  Progress progress_;
};

} // namespace cmutate::mcp
