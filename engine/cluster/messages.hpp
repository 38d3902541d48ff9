#pragma once

#include "engine/execution/candidate.hpp"
#include "engine/model/baseline.hpp"
#include "engine/sandbox/sandbox.hpp"

#include <deque>
#include <span>

// What a run and its tasks on a cluster tell each other, through files on the shared file system. Each file
// has one writer, so they need no lock.
namespace cmutate {

/// What the run has built and measured, for all its tasks.
struct Briefing {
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

/// One task's candidates, with what they point to.
struct Assignment {
  Path briefing;
  std::deque<SourceFile> files;
  std::deque<Mutant> mutants;
  std::deque<Settings> settings;
  std::vector<Candidate> candidates;
};

/// An entry of a task's journal.
struct TaskNews {
  enum class Kind { started, ruled, finished, failed, lacks_overlays };

  Kind kind = Kind::started;
  /// For `started`.
  unsigned jobs = 0;
  /// For `ruled`: an index into the task's candidates.
  std::size_t candidate = 0;
  Ruling ruling;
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
inline Path pulse_beside(const Path& briefing) {
  return briefing.parent_path() / "pulse";
}

void write_briefing(const Path& file, const Briefing& briefing);
/// These two throw if the file is damaged, or another version of CMutate wrote it.
Briefing read_briefing(const Path& file);
Assignment read_assignment(const Path& file);
void write_assignment(const Path& file, const Path& briefing, std::span<const Candidate> candidates,
                      std::span<const std::size_t> chosen);

std::string news_bytes(const TaskNews& news);
/// Takes one entry off the front, if all of it is there.
std::optional<TaskNews> take_news(std::string_view& bytes);

} // namespace cmutate
