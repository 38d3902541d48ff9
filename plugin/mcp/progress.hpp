#pragma once

#include "engine/model/verdict.hpp"
#include "engine/support/descriptor.hpp"
#include "engine/support/paths.hpp"

// The reading end of a command's `--progress-file`, which a `ProgressWriter` fills.
namespace cmutate::mcp {

struct Progress {
  std::string activity = "Starting";
  std::size_t done = 0;
  /// 0 if their number is unknown.
  std::size_t steps = 0;
  /// The latest of this activity, such as that it waits for the lock.
  std::string note;
  /// Of all activities together.
  Score verdicts;
  std::size_t events = 0;
};

/// Owns a file that lies in memory alone, so that nothing is left of it after any end.
class ProgressReader {
public:
  ProgressReader();

  /// By which a child reaches the file.
  Path path() const;
  /// Takes in what was written since the last call.
  const Progress& update();

private:
  void apply(std::string_view line);

  Descriptor file_;
  std::string unread_;
  Progress progress_;
};

} // namespace cmutate::mcp
