#include "plugin/mcp/jobs.hpp"

#include "engine/support/error.hpp"
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/tool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cmutate::mcp {
namespace {

constexpr std::chrono::milliseconds notification_interval{500};

Json progress_json(const Progress& progress) {
  Json json = {{"activity", progress.activity}, {"done", progress.done}, {"verdicts", Json::object()}};
  if (progress.steps > 0) json["total"] = progress.steps;
  if (!progress.note.empty()) json["note"] = progress.note;
  for (std::size_t index = 0; index < verdict_count; ++index) {
    const auto verdict = static_cast<Verdict>(index);
    if (const std::size_t count = progress.verdicts.count(verdict); count > 0)
      json["verdicts"][std::string(name_of(verdict))] = count;
  }
  return abridged(json);
}

std::string progress_text(const Progress& progress) {
  if (progress.steps == 0) return progress.activity;
  return fmt::format("{} {}/{}", progress.activity, progress.done, progress.steps);
}

} // namespace

Job::Job(std::size_t number, Work work)
    : number_(number),
      thread_([this, work = std::move(work)](const std::stop_token& stop) { execute(work, stop); }) {}

bool Job::is_running() {
  const std::scoped_lock lock(mutex_);
  return outcome_.is_null();
}

Json Job::await(const ToolCall& call) {
  const std::chrono::duration<double> wait(call.arguments.at("wait_seconds").get<double>());
  const Clock::time_point deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
  for (std::size_t reported = 0;;) {
    std::unique_lock lock(mutex_);
    const bool has_ended =
        ended_.wait_until(lock, call.stop, std::min(deadline, Clock::now() + notification_interval),
                          [&] { return !outcome_.is_null(); });
    if (has_ended || call.stop.stop_requested() || Clock::now() >= deadline) return status();
    const Progress progress = progress_.update();
    lock.unlock();
    if (progress.events > std::exchange(reported, progress.events))
      call.report_progress(progress.events, progress_text(progress));
  }
}

void Job::execute(const Work& work, const std::stop_token& stop) {
  Json outcome;
  try {
    outcome = {{"state", "finished"}, {"result", work(stop, progress_.path())}};
  } catch (const Interrupted&) {
    outcome = {{"state", "cancelled"}};
  } catch (const std::exception& failure) {
    outcome = {{"state", "failed"}, {"error", error_json(failure)}};
  }
  const std::scoped_lock lock(mutex_);
  outcome_ = std::move(outcome);
  ended_.notify_all();
}

Json Job::status() {
  Json json = outcome_;
  if (json.is_null())
    json = {{"state", "running"},
            {"seconds", std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - began_).count()}};
  if (!json.contains("result")) json["progress"] = progress_json(progress_.update());
  json["job"] = number_;
  return json;
}

Jobs::~Jobs() {
  for (const std::shared_ptr<Job>& job : jobs_)
    job->cancel(); // all first, or a waiting job would start its run
}

Json Jobs::start(const ToolCall& call, Job::Work work) {
  const std::shared_ptr<Job> job = add(std::move(work));
  Json status = job->await(call);
  if (call.stop.stop_requested()) job->cancel();
  return status;
}

std::shared_ptr<Job> Jobs::find(std::size_t number) {
  const std::scoped_lock lock(mutex_);
  const auto job = std::ranges::find(jobs_, number, &Job::number);
  if (job != jobs_.end()) return *job;
  throw Error(
      fmt::format("there is no job {}", number),
      fmt::format("A server knows the last {} jobs that it started itself. list_survivors and list_runs "
                  "show earlier runs.",
                  most_kept));
}

std::shared_ptr<Job> Jobs::add(Job::Work work) {
  const std::scoped_lock lock(mutex_);
  if (std::cmp_greater_equal(std::ranges::count_if(jobs_, &Job::is_running), most_running))
    throw Error(fmt::format("{} jobs are running already", most_running),
                "Wait for one with poll_job, or end one with cancel_job.");
  if (jobs_.size() >= most_kept) jobs_.erase(std::ranges::find_if_not(jobs_, &Job::is_running));
  return jobs_.emplace_back(std::make_shared<Job>(++started_, std::move(work)));
}

Parameter wait_parameter(int default_seconds) {
  return with_default(
      number("wait_seconds", 0, 50, "How long to wait for the job's end before answering with its progress"),
      default_seconds);
}

} // namespace cmutate::mcp
