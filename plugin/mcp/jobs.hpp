#pragma once

#include "plugin/mcp/child.hpp"
#include "plugin/mcp/tool.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace cmutate::mcp {

/// Work that may take longer than a client waits for an answer. It goes on between calls.
class Job {
public:
  using Work = std::function<Json(const std::stop_token& stop, const Path& progress_file)>;

  /// Starts the work. The destructor cancels it and waits for it.
  Job(std::size_t number, Work work);

  std::size_t number() const { return number_; }
  bool is_running();
  void cancel() { thread_.request_stop(); }

  /// Waits until the job ends, the call's `wait_seconds` are over or the call is cancelled. Returns the job's
  /// state with its progress, result or error.
  Json await(const ToolCall& call);

private:
  using Clock = std::chrono::steady_clock;

  void execute(const Work& work, const std::stop_token& stop);
  Json status();

  std::size_t number_;
  Clock::time_point began_ = Clock::now();
  std::mutex mutex_;
  std::condition_variable_any ended_;
  ProgressReader progress_;
  /// Null while the job runs.
  Json outcome_;
  std::jthread thread_;
};

/// The running jobs and the most recently ended ones. Safe on any thread.
class Jobs {
public:
  static constexpr std::size_t most_running = 16;
  static constexpr std::size_t most_kept = 64;

  Jobs() = default;
  ~Jobs();
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  /// Starts a job and awaits it. Cancelling the call cancels the job, since the client would never learn the
  /// job's number.
  Json start(const ToolCall& call, Job::Work work);

  /// Throws if there is none.
  std::shared_ptr<Job> find(std::size_t number);

private:
  std::shared_ptr<Job> add(Job::Work work);

  std::mutex mutex_;
  std::deque<std::shared_ptr<Job>> jobs_;
  std::size_t started_ = 0;
};

/// `wait_seconds`. Its maximum is below the time after which clients give up on a call.
Parameter wait_parameter(int default_seconds);

} // namespace cmutate::mcp
