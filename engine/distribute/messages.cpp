#include "engine/distribute/messages.hpp"

#include "engine/model/serialisers.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>

#include <ranges>

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WantedTests, filter, used_targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseList, names, reach)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Baseline, suites, units, case_lists)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BindMount, source, target, read_only)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbeCounts, switches, counters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SandboxSpec, tree, work_folder, mounts, writable, probes, foreground,
                                   disposable_machine)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskSetup, shadow, wanted, tests, baseline, sandbox, transient_files,
                                   edit_targets, edit_step_seconds, canary, alone)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LimitSettings, timeout, timeout_multiplier, max_timeout, loop_budget,
                                   max_flaky_retries, max_log_bytes, max_memory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckpointSettings, enabled, every, interval)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobSettings, limits, checkpoints, may_fork, confirm_survivors,
                                   survivors_per_round, all_logs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SwitchSlots, mutant, gate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitChoice, covering, to_run, rule, if_uncovered)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trap, offset, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileTimeSwitch, slots, own_headers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MutantJob, id, span, replacement, function, settings, switched, choice,
                                   if_not_killed, edit_targets, is_in_generator, allowed_tests, trap,
                                   compile_time_switch, is_unreached, last_killer)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MutantOutcome, cause, detail, lane, tests_completed, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobWork, test_runs, hang_seconds, was_retried)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobResult, outcome, killer, log, counters, whole_runs, work, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskEvent, kind, workers, job, result, flaky, cause, cure)

namespace {

/// An `Assignment` with indices in place of the jobs' pointers.
struct SentAssignment {
  Path setup_file;
  std::vector<std::pair<Path, std::string>> files;
  std::vector<std::pair<std::size_t, MutantJob>> jobs;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SentAssignment, setup_file, files, jobs)

std::string message_format() {
  return "task message " + std::string(version());
}

template <typename Message>
Message read_message(const Path& file) {
  std::optional<Message> message = unpack<Message>(read_file(file), message_format());
  if (!message)
    throw Error(fmt::format("{} is damaged, or from another version of CMutate", file.string()),
                "The nodes must run the same CMutate that submits the job.");
  return std::move(*message);
}

} // namespace

void write_task_setup(const Path& file, const TaskSetup& setup) {
  write_file(file, pack(message_format(), setup));
}

TaskSetup read_task_setup(const Path& file) {
  return read_message<TaskSetup>(file);
}

void write_assignment(const Path& file, const Path& setup_file, std::span<const MutantJob> jobs,
                      const JobIndices& chosen) {
  SentAssignment sent{setup_file};
  std::map<Path, std::size_t> positions;
  for (const std::size_t index : chosen) {
    const SourceFile& source = *jobs[index].file;
    const auto [position, is_new] = positions.try_emplace(source.path, sent.files.size());
    if (is_new) sent.files.emplace_back(source.path, source.text);
    sent.jobs.emplace_back(position->second, jobs[index]);
  }
  write_file(file, pack(message_format(), sent));
}

Assignment read_assignment(const Path& file) {
  auto sent = read_message<SentAssignment>(file);
  Assignment assignment{sent.setup_file};
  for (auto& [path, text] : sent.files) assignment.files.push_back({path, std::move(text)});
  for (auto& [position, job] : sent.jobs)
    assignment.jobs.emplace_back(std::move(job)).file = &assignment.files.at(position);
  return assignment;
}

// A journal entry is its size in decimal, a line break, and a packed event.
void JournalWriter::add(const TaskEvent& event) {
  const auto now = std::chrono::steady_clock::now();
  if (!stream_.is_open()) {
    stream_.open(file_, std::ios::app | std::ios::binary);
    opened_ = now;
  }
  const std::string entry = pack(message_format(), event);
  stream_ << entry.size() << '\n' << entry << std::flush;
  // NFS shows what one machine wrote to another only once the writer has closed the file.
  if (event.kind != TaskEvent::Kind::tested || now - opened_ > std::chrono::seconds(1)) stream_.close();
  if (!stream_) throw Error("cannot write " + file_.native(), "Check the space on the shared file system.");
}

std::vector<TaskEvent> JournalReader::read_new() {
  std::ifstream stream(file_, std::ios::binary | std::ios::ate);
  const std::streamoff end = stream.tellg();
  std::vector<TaskEvent> events;
  for (std::streamoff size = 0;
       stream.seekg(offset_) >> size && stream.get() == '\n' && size > 0 && size < end;) {
    std::string entry(static_cast<std::size_t>(size), '\0');
    std::optional<TaskEvent> event =
        stream.read(entry.data(), size) ? unpack<TaskEvent>(entry, message_format()) : std::nullopt;
    if (!event) break; // the rest of the entry has not arrived yet
    events.push_back(std::move(*event));
    offset_ = stream.tellg();
  }
  return events;
}

} // namespace cmutate
