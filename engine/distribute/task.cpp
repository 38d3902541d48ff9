#include "engine/distribute/task.hpp"

#include "engine/distribute/messages.hpp"
#include "engine/execute/canary.hpp"
#include "engine/execute/sandbox_runner.hpp"
#include "engine/execute/scheduler.hpp"
#include "engine/os/linux/interrupt.hpp"

#include <algorithm>
#include <numeric>

namespace cmutate {
namespace {

/// A run that is killed outright cannot cancel its tasks, so they watch its heartbeat and stop by themselves.
class HeartbeatWatch {
public:
  explicit HeartbeatWatch(Path file) : file_(std::move(file)) {}

  bool run_lives() {
    const Clock::time_point now = Clock::now();
    if (now < next_look_) return true;
    next_look_ = now + std::chrono::seconds(10);
    if (!fs::exists(file_)) return false;
    if (std::string beat = read_file(file_); beat != beat_) {
      beat_ = std::move(beat);
      last_change_ = now;
    }
    return now - last_change_ < std::chrono::minutes(5);
  }

private:
  using Clock = std::chrono::steady_clock;

  Path file_;
  std::string beat_;
  Clock::time_point last_change_ = Clock::now();
  Clock::time_point next_look_;
};

void restore_frameworks(Baseline& baseline, const TestFrameworks& frameworks) {
  for (const MeasuredUnit& unit : baseline.units)
    if (const TestFramework* framework = frameworks.named(unit.description.framework))
      baseline.suites[unit.test].framework = framework;
}

TaskEvent run_assignment(const Assignment& assignment, const TaskContext& context, JournalWriter& journal) {
  TaskSetup setup = read_task_setup(assignment.setup_file);
  // Overlays keep what tests and edits write apart from the shared build. Their layers need a local disk.
  const TemporaryFolder local;
  SandboxSpec spec = setup.sandbox;
  spec.work_folder = local.path();
  if (!SandboxPool::can_use_overlays(spec)) {
    if (!setup.alone) return {.kind = TaskEvent::Kind::lacks_overlays};
    spec = setup.sandbox;
    SharedTree::recover(spec.work_folder);
  }

  const std::unique_ptr<ShadowBuild> shadow = context.build_system.open_shadow({.name = setup.shadow});
  const std::unique_ptr<TestList> list = context.test_driver.list(*shadow, setup.wanted);
  if (!std::ranges::equal(list->tests(), setup.tests, {}, &Test::name))
    throw Error("the node finds other tests than the machine that submitted the job",
                "The nodes need the same programs, libraries and environment as that machine.");
  restore_frameworks(setup.baseline, context.frameworks);
  // A task could not withdraw the other tasks' kills if an early stop proved wrong.
  for (Suite& suite : setup.baseline.suites) suite.failure_record = 0;
  SandboxPool pool(spec, context.jobs);
  for (const Path& file : setup.transient_files) pool.add_transient_file(file);

  SandboxRunner runner(pool, *list, setup.baseline,
                       {shadow.get(), setup.edit_targets, context.jobs, setup.edit_step_seconds});
  MutantTester tester(runner);
  JobIndices all(assignment.jobs.size());
  std::iota(all.begin(), all.end(), 0);
  if (setup.canary) check_canaries(tester, assignment.jobs, all);
  HeartbeatWatch heartbeat(heartbeat_beside(assignment.setup_file));
  // The run may end before this task does, so it must hear of a flaky test at once.
  std::size_t flaky_told = 0;
  const auto new_flaky = [&] {
    const std::size_t count = tester.flakiness().marked_count();
    return std::exchange(flaky_told, count) == count ? std::vector<UnitIndex>()
                                                     : tester.flakiness().flaky_units();
  };
  const ResultSink sink = [&](std::size_t job, JobResult result) {
    if (!heartbeat.run_lives()) throw Interrupted(SIGHUP);
    journal.add(
        {.kind = TaskEvent::Kind::tested, .job = job, .result = std::move(result), .flaky = new_flaky()});
    return true;
  };
  run_jobs(tester, assignment.jobs, all, sink, context.observer);
  return {.kind = TaskEvent::Kind::finished, .flaky = new_flaky()};
}

} // namespace

void run_task(const Path& task, const TaskContext& context) {
  const TaskFiles files(task);
  const Assignment assignment = read_assignment(files.assignment);
  JournalWriter journal(files.journal);
  journal.add({.kind = TaskEvent::Kind::started, .workers = context.jobs});
  try {
    journal.add(run_assignment(assignment, context, journal));
  } catch (const SupervisorLost&) {
    throw; // another attempt may do better
  } catch (const Error& error) {
    check_interrupt();
    journal.add({.kind = TaskEvent::Kind::failed, .cause = error.what(), .cure = error.cure()});
    throw;
  }
}

} // namespace cmutate
