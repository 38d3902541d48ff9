#pragma once

#include "engine/model/baseline.hpp"
#include "engine/model/run_plan.hpp"
#include "engine/sandbox/sandbox_view.hpp"

#include <chrono>
#include <fstream>

// What a run and its tasks on a cluster tell each other, through files on the shared file system. Each file
// has one writer, so they need no lock.
namespace cmutate {

/// What the run has built and measured, for all its tasks.
struct TaskSetup {
  /// The name of the shadow build.
  std::string shadow;
  WantedTests wanted;
  /// The names of the tests that the baseline refers to.
  std::vector<std::string> tests;
  /// `Suite::framework` is not sent.
  Baseline baseline;
  SandboxSpec sandbox;
  std::vector<Path> transient_files;
  std::vector<std::string> edit_targets;
  double edit_step_seconds = 0;
  bool canary = true;
  /// True if there is only one task, which may therefore change the build itself where it has no overlays.
  bool alone = false;
};

/// One task's jobs.
struct Assignment {
  /// The file that holds the `TaskSetup`.
  Path setup_file;
  /// The files that the jobs point to, with only their paths and texts.
  std::vector<SourceFile> files;
  std::vector<MutantJob> jobs;
};

/// An entry of a task's journal.
struct TaskEvent {
  enum class Kind { started, tested, finished, failed, lacks_overlays };

  Kind kind = Kind::started;
  /// For `started`.
  unsigned workers = 0;
  /// For `tested`: an index into the task's jobs, and its result.
  std::size_t job = 0;
  JobResult result;
  /// For `tested` and `finished`: the units that have turned out flaky, if there are new ones.
  std::vector<UnitIndex> flaky;
  /// For `failed`: the parts of an `Error`.
  std::string cause;
  std::string cure;
};

/// The files of the task that the queue knows by this path.
struct TaskFiles {
  explicit TaskFiles(const std::string& task)
      : assignment(task + ".assignment"), journal(task + ".journal"), log(task + ".log") {}

  Path assignment;
  Path journal;
  Path log;
};

/// The run keeps changing this file, so that tasks can tell when it has been killed.
inline Path heartbeat_beside(const Path& setup_file) {
  return setup_file.parent_path() / "heartbeat";
}

void write_task_setup(const Path& file, const TaskSetup& setup);
void write_assignment(const Path& file, const Path& setup_file, std::span<const MutantJob> jobs,
                      const JobIndices& chosen);
/// These two throw if the file is damaged, or another version of CMutate wrote it.
TaskSetup read_task_setup(const Path& file);
Assignment read_assignment(const Path& file);

/// A task appends each event to its journal, which serves as both its output and its checkpoint.
class JournalWriter {
public:
  explicit JournalWriter(Path file) : file_(std::move(file)) {}

  void add(const TaskEvent& event);

private:
  Path file_;
  std::ofstream stream_;
  std::chrono::steady_clock::time_point opened_;
};

class JournalReader {
public:
  /// Creates the file, because a network file system may remember for a while that one is missing.
  explicit JournalReader(Path file) : file_(std::move(file)) { write_file(file_, ""); }

  /// The complete entries that have been added since the last call.
  std::vector<TaskEvent> read_new();

private:
  Path file_;
  std::streamoff offset_ = 0;
};

} // namespace cmutate
