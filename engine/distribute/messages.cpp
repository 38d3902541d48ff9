#include "engine/distribute/messages.hpp"

#include "engine/os/linux/wire.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>

namespace cmutate {

/// A job with indices in place of its pointers.
struct SentJob {
  std::size_t file = 0;
  std::size_t settings = 0;
  Mutant mutant;
  MutantJob rest;
};

struct SentAssignment {
  Path task_setup;
  std::vector<SourceFile> files;
  std::vector<Settings> settings;
  std::vector<SentJob> mutant_jobs;
};

// Of these three, only what judging needs is sent.
auto fields_of(Is<SourceFile> auto& file) {
  return std::tie(file.path, file.text);
}
auto fields_of(Is<Mutant> auto& mutant) {
  return std::tie(mutant.id, mutant.span, mutant.replacement, mutant.function, mutant.evaluation);
}
auto fields_of(Is<Settings> auto& settings) {
  return std::tie(settings.limits, settings.isolation, settings.confirm_survivors, settings.all_logs,
                  settings.checkpoints);
}

// Bindings, so that a new member cannot be forgotten here.
auto fields_of(Is<MutantJob> auto& job) {
  auto& [file, mutant, settings, switched, choice, if_not_killed, targets, last_killer, spins] = job;
  return std::tie(switched, choice, if_not_killed, targets, last_killer, spins);
}
auto fields_of(Is<UnitChoice> auto& choice) {
  auto& [covering, to_run, rule, if_uncovered] = choice;
  return std::tie(covering, to_run, rule, if_uncovered);
}
auto fields_of(Is<Suite> auto& suite) {
  auto& [whole, cases, bound, framework, predecessors, lock, skipped, forks, reach, counts, failure] = suite;
  return std::tie(whole, cases, bound, predecessors, lock, skipped, forks, reach, counts, failure);
}
auto fields_of(Is<MeasuredUnit> auto& unit) {
  auto& [description, test, part, health, steady, writes_to_tree, cost, reach, counts, needs_stand_ins,
         outside_acts] = unit;
  return std::tie(description, test, part, health, steady, writes_to_tree, cost, reach, counts,
                  needs_stand_ins, outside_acts);
}
auto fields_of(Is<MutantStatus> auto& status) {
  auto& [verdict, reason, covered, killer, rule, lane, completed, seconds, from_cache, note, log] = status;
  return std::tie(verdict, reason, covered, killer, rule, lane, completed, seconds, from_cache, note, log);
}
auto fields_of(Is<JobResult> auto& job_result) {
  auto& [status, log, counters, ran_whole_test] = job_result;
  return std::tie(status, log, counters, ran_whole_test);
}
auto fields_of(Is<SandboxSpec> auto& spec) {
  auto& [tree, work_folder, mounts, writable, probes, foreground, disposable_machine] = spec;
  return std::tie(tree, work_folder, mounts, writable, probes, foreground, disposable_machine);
}

auto fields_of(Is<TestUnit> auto& unit) {
  return std::tie(unit.id, unit.test, unit.framework, unit.case_name, unit.file, unit.line);
}
auto fields_of(Is<TestCase> auto& part) {
  return std::tie(part.name, part.file, part.line);
}
auto fields_of(Is<Reach> auto& reach) {
  return std::tie(reach.reached, reach.infected);
}
auto fields_of(Is<Baseline> auto& baseline) {
  return std::tie(baseline.suites, baseline.units);
}
auto fields_of(Is<TestFilter> auto& filter) {
  return std::tie(filter.names, filter.excluded_names, filter.excluded_labels);
}
auto fields_of(Is<WantedTests> auto& wanted) {
  return std::tie(wanted.filter, wanted.used_targets);
}
auto fields_of(Is<WorkDone> auto& work) {
  return std::tie(work.test_runs, work.retried_mutants, work.hang_seconds);
}
auto fields_of(Is<SentJob> auto& sent) {
  return std::tie(sent.file, sent.settings, sent.mutant, sent.rest);
}
auto fields_of(Is<SentAssignment> auto& sent) {
  return std::tie(sent.task_setup, sent.files, sent.settings, sent.mutant_jobs);
}
auto fields_of(Is<TaskSetup> auto& task_setup) {
  return std::tie(task_setup.shadow, task_setup.wanted, task_setup.tests, task_setup.baseline,
                  task_setup.sandbox, task_setup.passing_files, task_setup.edit_targets,
                  task_setup.edit_step_seconds, task_setup.canary, task_setup.alone);
}
auto fields_of(Is<TaskEvent> auto& event) {
  return std::tie(event.kind, event.jobs, event.job, event.job_result, event.flaky, event.work, event.cause,
                  event.cure);
}

namespace {

/// It covers the version too, since the bytes mean something only to the program that wrote them.
std::string seal_of(std::string_view body) {
  return Key("task message/1").add("program", version()).add("body", digest_of(body)).finish();
}

std::string sealed(const auto& message) {
  std::string body;
  encode(body, message);
  std::string bytes;
  encode(bytes, body);
  return bytes + seal_of(body);
}

template <typename Message>
std::optional<Message> take_sealed(std::string_view& bytes) {
  std::size_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  const char* at = bytes.data();
  decode(at, size);
  const std::string_view body = bytes.substr(sizeof size, size);
  const std::string seal = seal_of(body);
  if (!bytes.substr(sizeof size + body.size()).starts_with(seal)) return std::nullopt;
  bytes.remove_prefix(sizeof size + body.size() + seal.size());
  Message message;
  decode(at, message);
  return message;
}

template <typename Message>
Message read_sealed(const Path& file) {
  const std::string bytes = read_file(file);
  std::string_view rest = bytes;
  std::optional<Message> message = take_sealed<Message>(rest);
  if (!message)
    throw Error(fmt::format("{} is damaged, or from another version of CMutate", file.string()),
                "The nodes must run the very CMutate that submits the job.");
  return std::move(*message);
}

/// Its position in `sent`, to which it is added the first time.
template <typename Value>
std::size_t position_of(const Value* value, std::map<const Value*, std::size_t>& known,
                        std::vector<Value>& sent) {
  const auto [position, is_new] = known.try_emplace(value, sent.size());
  if (is_new) sent.push_back(*value);
  return position->second;
}

} // namespace

void write_task_setup(const Path& file, const TaskSetup& task_setup) {
  write_file(file, sealed(task_setup));
}

TaskSetup read_task_setup(const Path& file) {
  return read_sealed<TaskSetup>(file);
}

void write_assignment(const Path& file, const Path& task_setup, std::span<const MutantJob> mutant_jobs,
                      std::span<const std::size_t> chosen) {
  SentAssignment sent{task_setup};
  std::map<const SourceFile*, std::size_t> files;
  std::map<const Settings*, std::size_t> settings;
  for (const std::size_t index : chosen) {
    const MutantJob& job = mutant_jobs[index];
    sent.mutant_jobs.push_back({position_of(job.file, files, sent.files),
                                position_of(job.settings, settings, sent.settings), *job.mutant, job});
  }
  write_file(file, sealed(sent));
}

Assignment read_assignment(const Path& file) {
  auto sent = read_sealed<SentAssignment>(file);
  Assignment assignment{.task_setup = sent.task_setup,
                        .files = {sent.files.begin(), sent.files.end()},
                        .settings = {sent.settings.begin(), sent.settings.end()}};
  for (SentJob& each : sent.mutant_jobs) {
    MutantJob& job = assignment.mutant_jobs.emplace_back(std::move(each.rest));
    job.file = &assignment.files.at(each.file);
    job.settings = &assignment.settings.at(each.settings);
    job.mutant = &assignment.mutants.emplace_back(std::move(each.mutant));
  }
  return assignment;
}

std::string event_bytes(const TaskEvent& event) {
  return sealed(event);
}

std::optional<TaskEvent> take_event(std::string_view& bytes) {
  return take_sealed<TaskEvent>(bytes);
}

} // namespace cmutate
