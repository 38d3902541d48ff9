#pragma once

#include "engine/execute/mutant_job.hpp"
#include "engine/model/baseline.hpp"
#include "engine/sandbox/sandbox.hpp"

#include <deque>
#include <span>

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
  /// Its suites lose their frameworks on the way.
  Baseline baseline;
  SandboxSpec sandbox;
  std::vector<Path> passing_files;
  std::vector<std::string> edit_targets;
  double edit_step_seconds = 0;
  bool canary = true;
  /// Whether the task is the only one, and so may change the build itself where it has no overlays.
  bool alone = false;
};

/// One task's jobs, with what they point to.
struct Assignment {
  Path task_setup;
  std::deque<SourceFile> files;
  std::deque<Mutant> mutants;
  std::deque<Settings> settings;
  std::vector<MutantJob> mutant_jobs;
};

/// An entry of a task's journal.
struct TaskEvent {
  enum class Kind { started, decided, finished, failed, lacks_overlays };

  Kind kind = Kind::started;
  /// For `started`.
  unsigned jobs = 0;
  /// For `decided`: an index into the task's jobs.
  std::size_t job = 0;
  JobResult job_result;
  /// For `finished`.
  std::vector<UnitIndex> flaky;
  WorkDone work;
  /// For `failed`.
  std::string cause;
  std::string cure;
};

/// The files of the task that a queue knows by this path.
struct TaskFiles {
  explicit TaskFiles(const std::string& task)
      : assignment(task + ".assignment"), journal(task + ".journal"), log(task + ".log") {}

  Path assignment;
  Path journal;
  Path log;
};

/// The run keeps changing this file, so that tasks can tell when it has been killed.
inline Path heartbeat_beside(const Path& task_setup) {
  return task_setup.parent_path() / "pulse";
}

void write_task_setup(const Path& file, const TaskSetup& task_setup);
/// These two throw if the file is damaged, or another version of CMutate wrote it.
TaskSetup read_task_setup(const Path& file);
Assignment read_assignment(const Path& file);
void write_assignment(const Path& file, const Path& task_setup, std::span<const MutantJob> mutant_jobs,
                      std::span<const std::size_t> chosen);

std::string event_bytes(const TaskEvent& event);
/// Takes one entry off the front, if all of it is there.
std::optional<TaskEvent> take_event(std::string_view& bytes);

} // namespace cmutate
