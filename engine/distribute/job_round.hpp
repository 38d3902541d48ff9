#pragma once

#include "engine/distribute/journal.hpp"
#include "engine/distribute/partition.hpp"
#include "engine/execute/scheduler.hpp"
#include "engine/ports/job_queue.hpp"

namespace cmutate {

/// What the tasks did, apart from their results.
struct ClusterWork {
  std::set<UnitIndex> flaky;
  WorkDone done{.jobs = 0};

  /// Adds its counts of runs, retries and hangs, and puts the tasks' jobs in place of this machine's.
  void account(WorkDone& work) const {
    add_runs(work, done);
    if (done.jobs > 0) work.jobs = done.jobs;
  }

  static void add_runs(WorkDone& sum, const WorkDone& more) {
    sum.test_runs += more.test_runs;
    sum.retried_mutants += more.retried_mutants;
    sum.hang_seconds += more.hang_seconds;
  }
};

/// One job array with a task for each partition, and further jobs for the tasks that get lost.
class JobRound {
public:
  enum class End { complete, stopped, lacks_overlays };

  /// `task setup` is a file in a folder of the round's own.
  JobRound(JobQueue& queue, Path task_setup, std::span<const MutantJob> mutant_jobs, const ResultSink& sink,
           ClusterWork& work, Observer& observer)
      : queue_(queue), task_setup_(std::move(task_setup)), mutant_jobs_(mutant_jobs), sink_(sink),
        work_(work), observer_(observer) {}

  /// However it ends, no task is left.
  End run(const std::vector<Partition>& partitions);

private:
  struct Task {
    QueuedTask id;
    TaskFiles files;
    JournalReader journal;
    Partition partition;
    unsigned losses = 0;
    unsigned jobs = 0;
    /// In the order of their results.
    std::vector<std::pair<std::size_t, Verdict>> judged;
    bool finished = false;
  };

  struct Attempt {
    Partition partition;
    unsigned losses = 0;
  };

  void submit(const std::map<unsigned, Attempt>& attempts);
  void follow();
  void read_events(Task& task);
  void read_last_events();
  void look_at_queue();
  std::optional<std::map<QueuedTask, TaskStatus>> ask_queue();
  void tell_why_waiting(const std::map<QueuedTask, TaskStatus>& statuses);
  Attempt next_attempt(const Task& lost, const TaskStatus& status) const;
  void cancel();

  JobQueue& queue_;
  Path task_setup_;
  std::span<const MutantJob> mutant_jobs_;
  const ResultSink& sink_;
  ClusterWork& work_;
  Observer& observer_;
  /// Those that are still to finish.
  std::vector<Task> tasks_;
  End end_ = End::complete;
  unsigned jobs_submitted_ = 0;
  unsigned unanswered_ = 0;
  std::string waiting_for_;
};

} // namespace cmutate
