#include "engine/distribute/job_array.hpp"

#include "engine/os/linux/interrupt.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

namespace cmutate {
namespace {

using namespace std::chrono_literals;

constexpr unsigned most_resubmissions = 3;
constexpr unsigned most_unanswered = 20;
/// A scheduler serves a whole site, so it is asked less and less often.
constexpr std::chrono::milliseconds longest_queue_pause = 30s;

Error folder_unseen(const Path& folder) {
  return Error(
      fmt::format("the nodes cannot see the work folder: a task could not write to {}", folder.string()),
      "The sources, the build folder and CMutate must have the same paths on the nodes. If the build folder "
      "lies within the sources, the work folder is in $XDG_CACHE_HOME or ~/.cache: run `cmutate clean`, "
      "and set XDG_CACHE_HOME to a shared folder.");
}

} // namespace

JobArray::End JobArray::run(const std::vector<JobIndices>& partitions) {
  std::map<unsigned, Attempt> attempts;
  for (unsigned number = 0; number < partitions.size(); ++number) attempts[number + 1] = {partitions[number]};
  try {
    submit(attempts);
    follow();
  } catch (...) {
    read_last_events(); // before the tasks are signalled, which can make a test fail
    cancel();
    throw;
  }
  if (!tasks_.empty()) cancel();
  return end_;
}

void JobArray::submit(const std::map<unsigned, Attempt>& attempts) {
  const Path folder = setup_file_.parent_path() / fmt::format("job-{}", ++jobs_submitted_);
  std::vector<unsigned> numbers;
  for (const auto& [number, attempt] : attempts) {
    const TaskFiles files(folder / std::to_string(number));
    write_assignment(files.assignment, setup_file_, jobs_, attempt.partition);
    tasks_.push_back(
        {{.number = number}, files, JournalReader(files.journal), attempt.partition, attempt.losses});
    numbers.push_back(number);
  }
  write_file(heartbeat_beside(setup_file_), "");
  const std::string job = queue_.submit(folder, numbers);
  for (Task& task : std::span(tasks_).last(numbers.size())) task.id.job = job;
  observer_.note(fmt::format("Submitted job {} with {}.", job, counted(numbers.size(), "task")));
}

void JobArray::follow() {
  std::chrono::milliseconds queue_pause = 500ms;
  auto next_look = std::chrono::steady_clock::now() + queue_pause;
  for (std::uint64_t beat = 0; !tasks_.empty() && end_ == End::complete;) {
    std::this_thread::sleep_for(100ms + (tasks_.size() * 2ms));
    check_interrupt();
    for (Task& task : tasks_) read_events(task);
    if (end_ == End::complete && std::chrono::steady_clock::now() >= next_look) {
      write_file(heartbeat_beside(setup_file_), std::to_string(++beat));
      poll_queue();
      queue_pause = std::min(queue_pause * 5 / 4, longest_queue_pause);
      next_look = std::chrono::steady_clock::now() + queue_pause;
    }
    std::erase_if(tasks_, [](const Task& task) { return task.finished; });
  }
}

void JobArray::read_events(Task& task) {
  for (TaskEvent& event : task.journal.read_new()) {
    flaky_.insert(event.flaky.begin(), event.flaky.end());
    switch (event.kind) {
    case TaskEvent::Kind::started:
      task.workers = event.workers;
      break;
    case TaskEvent::Kind::tested:
      if (event.result.verdict() != Verdict::pending)
        task.tested.emplace_back(task.partition.at(event.job), event.result.verdict());
      if (!sink_(task.partition.at(event.job), std::move(event.result))) end_ = End::stopped;
      break;
    case TaskEvent::Kind::finished:
      task.finished = true;
      workers_ += task.workers;
      break;
    case TaskEvent::Kind::failed:
      throw Error(fmt::format("task {} of job {} failed: {}", task.id.number, task.id.job, event.cause),
                  event.cure);
    case TaskEvent::Kind::lacks_overlays:
      if (end_ == End::complete) end_ = End::lacks_overlays;
      break;
    }
  }
}

void JobArray::read_last_events() {
  for (Task& task : tasks_) {
    try {
      read_events(task);
    } catch (const Error& error) {
      observer_.detail(error.what()); // the run is ending for an earlier reason
    }
  }
}

/// Nothing if the scheduler is briefly down, which its tasks outlive.
std::optional<std::map<QueuedTask, TaskStatus>> JobArray::ask_queue() {
  try {
    std::map<QueuedTask, TaskStatus> statuses = queue_.statuses();
    unanswered_ = 0;
    return statuses;
  } catch (const Error& error) {
    check_interrupt();
    if (++unanswered_ > most_unanswered) throw;
    observer_.detail(error.what());
    return std::nullopt;
  }
}

void JobArray::poll_queue() {
  std::optional<std::map<QueuedTask, TaskStatus>> statuses = ask_queue();
  if (!statuses) return;
  tell_why_waiting(*statuses);
  std::map<unsigned, Attempt> again;
  for (Task& task : tasks_) {
    const TaskStatus& status = (*statuses)[task.id];
    if (status.stage == TaskStatus::Stage::waiting || status.stage == TaskStatus::Stage::running) continue;
    read_events(task); // it may have finished since
    if (end_ != End::complete) return;
    if (std::exchange(task.finished, true)) continue;
    if (Attempt attempt = next_attempt(task, status); !attempt.partition.empty())
      again[task.id.number] = std::move(attempt);
  }
  if (!again.empty()) submit(again);
}

void JobArray::tell_why_waiting(const std::map<QueuedTask, TaskStatus>& statuses) {
  std::string reason;
  for (const auto& [id, status] : statuses) {
    if (status.stage == TaskStatus::Stage::running) return;
    if (status.stage == TaskStatus::Stage::waiting && reason.empty()) reason = status.words;
  }
  if (!reason.empty() && std::exchange(waiting_for_, reason) != reason)
    observer_.note("The tasks wait in the queue: " + reason);
}

JobArray::Attempt JobArray::next_attempt(const Task& lost, const TaskStatus& status) const {
  const bool has_log = fs::exists(lost.files.log);
  if (!has_log && status.stage == TaskStatus::Stage::failed)
    throw folder_unseen(lost.files.log.parent_path());

  // Whatever ended the task may have hit a test first, so each worker's last kill does not count.
  std::set<std::size_t> open(lost.partition.begin(), lost.partition.end());
  for (std::size_t at = 0; at < lost.tested.size(); ++at)
    if (const auto [job, verdict] = lost.tested[at];
        verdict == Verdict::survived || at + lost.workers < lost.tested.size())
      open.erase(job);
  if (open.empty()) return {};
  for (const auto& [job, verdict] : lost.tested)
    if (open.contains(job)) sink_(job, {});

  const std::string what = fmt::format("task {} of job {} was lost{}", lost.id.number, lost.id.job,
                                       status.words.empty() ? "" : " (" + status.words + ")");
  if (lost.losses == most_resubmissions)
    throw Error(fmt::format("{}, as in all {} attempts before. {}", what, lost.losses,
                            has_log ? fmt::format("{} ends:\n{}", lost.files.log.string(),
                                                  last_lines(read_file(lost.files.log), 10))
                                    : "It wrote nothing to " + lost.files.log.parent_path().native()),
                "Check that the nodes see that folder, the build folder and CMutate, and give the tasks "
                "enough time and memory. The next run goes on from here.");
  observer_.note(fmt::format("The {}. It goes on in a new job, with {} of its {}.", what, open.size(),
                             counted(lost.partition.size(), "mutant")));
  return {{open.begin(), open.end()}, lost.losses + 1};
}

void JobArray::cancel() {
  try {
    queue_.cancel();
  } catch (const Error& error) {
    if (std::ranges::any_of(tasks_, [](const Task& task) { return !task.id.job.empty(); }))
      observer_.warn(fmt::format("tasks may still be in the queue: {}", error.what()));
  }
}

} // namespace cmutate
