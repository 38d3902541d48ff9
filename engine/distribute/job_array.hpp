#pragma once

#include "engine/distribute/messages.hpp"
#include "engine/execute/scheduler.hpp"
#include "engine/ports/job_queue.hpp"

namespace cmutate {

/// One job array with a task for each partition, and further jobs for the tasks that get lost.
class JobArray {
public:
  enum class End { complete, stopped, lacks_overlays };

  /// `setup_file` must be in a folder that only this array uses.
  JobArray(JobQueue& queue, Path setup_file, std::span<const MutantJob> jobs, const ResultSink& sink,
           Observer& observer)
      : queue_(queue), setup_file_(std::move(setup_file)), jobs_(jobs), sink_(sink), observer_(observer) {}

  /// However it ends, no task is left.
  End run(const std::vector<JobIndices>& partitions);

  const std::set<UnitIndex>& flaky_units() const { return flaky_; }
  /// The workers of the tasks that finished.
  unsigned workers() const { return workers_; }

private:
  struct Task {
    QueuedTask id;
    TaskFiles files;
    JournalReader journal;
    JobIndices partition;
    unsigned losses = 0;
    unsigned workers = 0;
    /// The jobs that have a verdict, in the order in which they got it.
    std::vector<std::pair<std::size_t, Verdict>> tested;
    bool finished = false;
  };

  struct Attempt {
    JobIndices partition;
    unsigned losses = 0;
  };

  void submit(const std::map<unsigned, Attempt>& attempts);
  void follow();
  void read_events(Task& task);
  void read_last_events();
  void poll_queue();
  std::optional<std::map<QueuedTask, TaskStatus>> ask_queue();
  void tell_why_waiting(const std::map<QueuedTask, TaskStatus>& statuses);
  Attempt next_attempt(const Task& lost, const TaskStatus& status) const;
  void cancel();

  JobQueue& queue_;
  Path setup_file_;
  std::span<const MutantJob> jobs_;
  const ResultSink& sink_;
  Observer& observer_;
  /// The tasks that have not finished.
  std::vector<Task> tasks_;
  std::set<UnitIndex> flaky_;
  unsigned workers_ = 0;
  End end_ = End::complete;
  unsigned jobs_submitted_ = 0;
  unsigned unanswered_ = 0;
  std::string waiting_for_;
};

} // namespace cmutate
