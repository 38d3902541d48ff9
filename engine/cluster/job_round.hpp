#pragma once

#include "engine/cluster/deal.hpp"
#include "engine/cluster/journal.hpp"
#include "engine/execution/scheduler.hpp"
#include "engine/ports/job_queue.hpp"

namespace cmutate {

/// What the tasks did, apart from their rulings.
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

/// One job with a task for each hand, and further jobs for the tasks that get lost.
class JobRound {
public:
  enum class End { complete, stopped, lacks_overlays };

  /// `briefing` is a file in a folder of the round's own.
  JobRound(JobQueue& queue, Path briefing, std::span<const Candidate> candidates, const RulingSink& sink,
           ClusterWork& work, Observer& observer)
      : queue_(queue), briefing_(std::move(briefing)), candidates_(candidates), sink_(sink), work_(work),
        observer_(observer) {}

  /// However it ends, no task is left.
  End run(const std::vector<Hand>& hands);

private:
  struct Task {
    QueuedTask id;
    TaskFiles files;
    JournalReader journal;
    Hand hand;
    unsigned losses = 0;
    unsigned jobs = 0;
    /// In the order of their rulings.
    std::vector<std::pair<std::size_t, Verdict>> judged;
    bool finished = false;
  };

  struct Attempt {
    Hand hand;
    unsigned losses = 0;
  };

  void submit(const std::map<unsigned, Attempt>& attempts);
  void follow();
  void hear(Task& task);
  void hear_last_news();
  void look_at_queue();
  std::optional<std::map<QueuedTask, TaskStatus>> ask_queue();
  void tell_why_waiting(const std::map<QueuedTask, TaskStatus>& statuses);
  Attempt next_attempt(const Task& lost, const TaskStatus& status) const;
  void cancel();

  JobQueue& queue_;
  Path briefing_;
  std::span<const Candidate> candidates_;
  const RulingSink& sink_;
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
