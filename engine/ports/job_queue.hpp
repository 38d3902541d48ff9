#pragma once

#include "engine/support/paths.hpp"

#include <map>
#include <span>
#include <string>

namespace cmutate {

struct QueuedTask {
  std::string job;
  unsigned number = 0;
  auto operator<=>(const QueuedTask&) const = default;
};

struct TaskStatus {
  /// A task has `failed` if it ran and did not succeed, and is `over` if it ended in any other way.
  enum class Stage { waiting, running, failed, over };

  Stage stage = Stage::over;
  /// The scheduler's own word for it, or for why it waits.
  std::string words;
};

/// The scheduler of a cluster whose nodes share a file system with this machine.
class JobQueue {
public:
  virtual ~JobQueue() = default;

  /// Queues one job of these tasks, and returns its id. Each task runs CMutate on `<folder>/<number>`, with
  /// its output in `<folder>/<number>.log`, once at most.
  virtual std::string submit(const Path& folder, std::span<const unsigned> numbers) = 0;
  /// Of the tasks submitted here. One that is over may be missing. Throws if the scheduler does not answer.
  virtual std::map<QueuedTask, TaskStatus> statuses() = 0;
  /// Ends all tasks submitted here, and waits until they have gone. It works after Ctrl-C too.
  virtual void cancel() = 0;
};

} // namespace cmutate
