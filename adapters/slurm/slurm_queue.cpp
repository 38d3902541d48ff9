#include "adapters/slurm/slurm_queue.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <random>
#include <thread>

namespace cmutate {
namespace {

/// Paths and options reach this script as arguments, so they are never read as code or as `sbatch` file
/// patterns.
constexpr std::string_view job_script = R"(#!/bin/sh
task=$1/$SLURM_ARRAY_TASK_ID
shift
exec "$@" "$task" >"$task.log" 2>&1
)";

constexpr unsigned most_seconds_to_answer = 120;
/// Slurm gives a task 30 seconds, by default, between SIGTERM and SIGKILL.
constexpr std::chrono::seconds most_time_to_end{45};

/// Variables such as SQUEUE_PARTITION would hide tasks, or make `scancel` ask questions.
std::vector<std::string> environment_without_filters() {
  std::vector<std::string> variables = child_environment({});
  std::erase_if(variables, [](const std::string& each) {
    return each.starts_with("SQUEUE_") || each.starts_with("SCANCEL_");
  });
  return variables;
}

/// Runs a Slurm command and returns its output. Unlike `tool_output`, this still works after Ctrl-C.
std::string slurm_output(const std::vector<std::string>& words) {
  const TemporaryFolder folder;
  const std::string output = folder.path() / "output";
  const std::vector<std::string> variables = environment_without_filters();
  const int code = llvm::sys::ExecuteAndWait(find_program(words.front()).value_or(words.front()).native(),
                                             std::vector<llvm::StringRef>(words.begin(), words.end()),
                                             std::vector<llvm::StringRef>(variables.begin(), variables.end()),
                                             {"", output, output}, most_seconds_to_answer);
  std::string text = fs::exists(output) ? read_file(output) : "";
  if (code != 0) throw Error(fmt::format("`{}` failed: {}", shell_join(words), trim(last_lines(text, 5))));
  return text;
}

TaskStatus status_of(std::string_view state, std::string_view reason) {
  using Stage = TaskStatus::Stage;
  static constexpr std::array endings = {"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE",
                                         "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  if (state == "PENDING") return {Stage::waiting, std::string(reason == "None" ? "" : reason)};
  if (state == "FAILED") return {Stage::failed, std::string(state)};
  return {std::ranges::count(endings, state) > 0 ? Stage::over : Stage::running, std::string(state)};
}

class SlurmQueue final : public JobQueue {
public:
  SlurmQueue(std::vector<std::string> options, std::vector<std::string> task_command)
      : options_(std::move(options)), task_command_(std::move(task_command)) {}

  std::string submit(const Path& folder, std::span<const unsigned> numbers) override {
    write_file(folder / "job.sh", job_script);
    std::vector<std::string> words = {"sbatch"};
    words.insert(words.end(), options_.begin(), options_.end());
    words.insert(words.end(),
                 {"--parsable", "--no-requeue", "--job-name=" + name_, "--output=/dev/null",
                  fmt::format("--array={}", fmt::join(numbers, ",")), folder / "job.sh", folder});
    words.insert(words.end(), task_command_.begin(), task_command_.end());
    const std::string answer = tool_output(
        {.arguments = words, .environment = {{"SBATCH_WAIT", std::nullopt}}},
        "Check with `sinfo` that Slurm answers, and give what your site requires with --slurm-option.");
    const auto [job, cluster] = llvm::StringRef(trim(last_lines(answer, 1))).split(';');
    if (job.empty() || !std::ranges::all_of(job, llvm::isDigit))
      throw Error("`sbatch` named no job: " + answer,
                  "Check the options that you give it with --slurm-option.");
    cluster_ = cluster;
    return job.str();
  }

  std::map<QueuedTask, TaskStatus> statuses() override {
    const std::string listing = slurm_output(
        on_own_jobs({"squeue", "--noheader", "--all", "--array", "--states=all", "--format=%F|%K|%T|%r"}));
    std::map<QueuedTask, TaskStatus> found;
    for (const std::string_view line : split_lines(listing)) {
      const std::vector<std::string_view> fields = split(line, '|');
      unsigned number = 0;
      if (fields.size() >= 4 && llvm::to_integer(fields[1], number, 10))
        found[{std::string(fields[0]), number}] = status_of(fields[2], fields[3]);
    }
    return found;
  }

  void cancel() override {
    slurm_output(on_own_jobs({"scancel"}));
    const auto runs = [](const auto& task) { return task.second.stage == TaskStatus::Stage::running; };
    const auto deadline = std::chrono::steady_clock::now() + most_time_to_end;
    for (std::chrono::milliseconds pause{100};
         std::ranges::any_of(statuses(), runs) && std::chrono::steady_clock::now() < deadline;
         pause += pause / 2)
      std::this_thread::sleep_for(pause);
  }

private:
  /// Selects jobs by name, which also finds a job whose `sbatch` was interrupted before it printed the id.
  std::vector<std::string> on_own_jobs(std::vector<std::string> words) const {
    words.insert(words.end(), {"--name=" + name_, fmt::format("--user={}", getuid())});
    if (!cluster_.empty()) words.push_back("--clusters=" + cluster_);
    return words;
  }

  std::vector<std::string> options_;
  std::vector<std::string> task_command_;
  std::string name_ = fmt::format("cmutate-{:08x}{:08x}", std::random_device()(), std::random_device()());
  std::string cluster_;
};

} // namespace

std::unique_ptr<JobQueue> open_slurm_queue(std::vector<std::string> options,
                                           std::vector<std::string> task_command) {
  for (const char* program : {"sbatch", "squeue", "scancel"})
    if (!find_program(program))
      throw Error(fmt::format("--slurm needs `{}`, which is not on the PATH", program),
                  "Run this on a machine that can submit Slurm jobs, or use --shard.");
  return std::make_unique<SlurmQueue>(std::move(options), std::move(task_command));
}

unsigned slurm_task_cpus() {
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    unsigned count = 0;
    if (llvm::to_integer(environment_variable(name), count, 10) && count > 0)
      return std::min(count, available_cpus());
  }
  return available_cpus();
}

} // namespace cmutate
