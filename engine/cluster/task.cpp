#include "engine/cluster/task.hpp"

#include "engine/cluster/journal.hpp"
#include "engine/execution/canary.hpp"
#include "engine/execution/scheduler.hpp"
#include "engine/process/interrupt.hpp"

#include <algorithm>
#include <csignal>

namespace cmutate {
namespace {

/// A run that is killed outright cannot cancel its tasks, so they look after themselves.
class PulseWatch {
public:
  explicit PulseWatch(Path file) : file_(std::move(file)) {}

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

void find_frameworks_again(Baseline& baseline, const TestList& list, const ShadowBuild& shadow,
                           FrameworkDetector detect) {
  std::map<std::string, const TestFramework*> by_program;
  for (const MeasuredUnit& unit : baseline.units) {
    if (unit.description.framework.empty()) continue;
    const auto [known, is_new] = by_program.try_emplace(list.tests()[unit.test].command.arguments.at(0));
    if (is_new) known->second = detect(shadow.to_shadow(known->first));
    baseline.suites[unit.test].framework = known->second;
  }
}

TaskNews judge_assignment(const Assignment& assignment, const TaskContext& context, JournalWriter& journal) {
  Briefing briefing = read_briefing(assignment.briefing);
  // Overlays keep what tests and edits write apart from the shared build. Their layers need a local disk.
  const TemporaryFolder local;
  SandboxSpec spec = briefing.sandbox;
  spec.work_folder = local.path();
  if (SandboxPool::possible_overlays(spec) == Overlays::none) {
    if (!briefing.alone) return {.kind = TaskNews::Kind::lacks_overlays};
    spec = briefing.sandbox;
    SharedTree::recover(spec.work_folder);
  }

  const std::unique_ptr<ShadowBuild> shadow = context.build_system.open_shadow({.name = briefing.shadow});
  const std::unique_ptr<TestList> list = context.test_driver.list(*shadow, briefing.wanted);
  if (!std::ranges::equal(list->tests(), briefing.tests, {}, &Test::name))
    throw Error("the node finds other tests than the machine that submitted the job",
                "The nodes need the same programs, libraries and environment as that machine.");
  find_frameworks_again(briefing.baseline, *list, *shadow, context.detect_framework);
  SandboxPool pool(spec, context.jobs);
  for (const Path& file : briefing.passing_files) pool.add_passing_file(file);

  Judge judge(pool, *list, briefing.baseline);
  const EditRules rules{shadow.get(), briefing.edit_targets, context.jobs, briefing.edit_step_seconds};
  const std::vector<Candidate>& candidates = assignment.candidates;
  if (briefing.canary) check_canaries(judge, candidates, rules);
  PulseWatch pulse(pulse_beside(assignment.briefing));
  const RulingSink sink = [&](std::size_t candidate, Ruling ruling) {
    if (!pulse.run_lives()) throw Interrupted(SIGHUP);
    journal.add({.kind = TaskNews::Kind::ruled, .candidate = candidate, .ruling = std::move(ruling)});
    return true;
  };
  run_edits(judge, candidates, run_switches(judge, candidates, sink, context.observer), rules, sink,
            context.observer);

  TaskNews end{.kind = TaskNews::Kind::finished, .flaky = judge.standings().flaky_units()};
  judge.standings().account(end.work);
  return end;
}

} // namespace

void run_task(const Path& task, const TaskContext& context) {
  const TaskFiles files(task);
  const Assignment assignment = read_assignment(files.assignment);
  JournalWriter journal(files.journal);
  journal.add({.kind = TaskNews::Kind::started, .jobs = context.jobs});
  try {
    journal.add(judge_assignment(assignment, context, journal));
  } catch (const SupervisorLost&) {
    throw; // another attempt may do better
  } catch (const Error& error) {
    check_interrupt();
    journal.add({.kind = TaskNews::Kind::failed, .cause = error.what(), .cure = error.cure()});
    throw;
  }
}

} // namespace cmutate
