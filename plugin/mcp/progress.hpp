#pragma once

#include "engine/ports/observer.hpp"
#include "engine/process/descriptor.hpp"
#include "engine/support/paths.hpp"

// How a command tells another program of its progress: `--progress-file`, with a line of JSON for each event.
namespace cmutate::mcp {

class ProgressWriter final : public Observer {
public:
  /// Appends to the file. Throws if it cannot be opened.
  explicit ProgressWriter(const Path& file);

  void begin(std::string_view activity, std::size_t steps) override;
  void step() override;
  void judged(Verdict verdict) override;
  void note(const std::string& message) override;

private:
  Descriptor file_;
};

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
