#include "engine/run/base_project.hpp"

#include "engine/baseline/test_places.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/plan/job_maker.hpp"
#include "engine/plan/make_plan.hpp"
#include "engine/run/side_observer.hpp"
#include "engine/run/test_mutants.hpp"

namespace cmutate {
namespace {

/// Today's settings, for just these files. The base's subjects choose their own tests, and all get all
/// operators.
Request request_for_base(Request request, const SubjectsByFile& files, const Tools& tools,
                         const Project& base) {
  Settings& settings = request.settings;
  const std::vector<std::string> operators = widest_mutation(request).operators;
  Scope scope;
  for (const Subject& subject : base.subjects) {
    request.subject_settings.try_emplace(subject.name, settings).first->second.tests =
        tools.tests_of_subject(base, subject);
    if (std::ranges::count(settings.scope.subjects, subject.name) > 0) scope.subjects.push_back(subject.name);
  }
  if (scope.subjects.size() < settings.scope.subjects.size()) scope.subjects.clear();
  for (const auto& [file, subjects] : files) scope.facts.mutant_files.push_back(file);

  settings.mutation.operators = operators;
  for (auto& [name, own] : request.subject_settings) own.mutation.operators = operators;
  settings.scope = std::move(scope);
  settings.includes = settings.excludes = settings.reporters = {};
  settings.reports_dir = tools.work_folder() / "base-results";
  settings.compare_to.clear();
  settings.fail_fast.reset();
  return request;
}

/// A branch that declares a subject for the first time has weakened no test by choosing some for it.
Inventory with_todays_subjects(Inventory inventory, const SubjectsByFile& files, const Project& base) {
  for (ScopedMutant& scoped : inventory.in_scope)
    if (const auto today = files.find(base.relative(inventory.file_of(scoped).path));
        scoped.subjects.empty() && today != files.end())
      scoped.subjects = today->second;
  return inventory;
}

/// Tells of each unit of the base whether it may behave differently today.
class ChangedUnits {
public:
  ChangedUnits(const MeasuredTests& base, const MeasuredTests& today, bool is_strict) {
    const Snapshot& then = base.fingerprints->snapshot();
    const std::map<Fingerprint, InputSet> inputs = base.fingerprints->input_sets().with_ids(then.input_sets);
    Changes changes = today.fingerprints->changes_since(then, [&](Fingerprint id) {
      const auto found = inputs.find(id);
      return found == inputs.end() ? std::nullopt : std::optional(found->second);
    });
    const TestIndex tests_today(today.baseline);
    for (UnitIndex index = 0; index < base.baseline.units.size(); ++index) {
      const MeasuredUnit& unit = base.baseline.units[index];
      Evidence evidence{.all_cases = is_strict, .all_functions = is_strict};
      base.fingerprints->add_unit(index, evidence);
      for (const auto* counts : {&unit.counts, &base.baseline.suites[unit.test].startup_counts})
        for (const CounterUse& use : *counts) base.fingerprints->add_counter(use.counter, evidence);
      const std::optional<UnitIndex> same = tests_today.find(unit.description.id);
      is_changed_.push_back(!same || today.baseline.units[*same].health != unit.health ||
                            changes.affecting(evidence));
    }
    has_anything_changed_ = changes.anything_changed();
  }

  bool affect(const MutantJob& job) const {
    // The compiler, or a step of the build, may have decided such a mutant.
    if (job.starts_with_edit() || job.if_not_killed) return has_anything_changed_;
    return std::ranges::any_of(job.choice.covering, [&](UnitIndex unit) { return is_changed_[unit]; });
  }

private:
  std::vector<bool> is_changed_;
  bool has_anything_changed_ = false;
};

} // namespace

struct BaseProject::Built {
  Built(const Request& request, const Tools& tools, const Inventory& inventory, Observer& observer)
      : build(build_with_switches(request, tools, inventory, observer)),
        tests(measure_tests(request, tools, inventory, build, observer)),
        jobs(JobMaker(request, tools, inventory, build, tests).jobs_in_scope(available_memory())) {}

  SingleBuild build;
  MeasuredTests tests;
  std::vector<MutantJob> jobs;
};

BaseProject::BaseProject(const Request& request, const Tools& tools, const SubjectsByFile& files,
                         Observer& observer)
    : observer_(std::make_unique<SideObserver>(observer, "at the base")),
      build_system_(tools.build_system.open_earlier(request.settings.scope.facts.changes, *observer_)),
      test_driver_(tools.make_test_driver(build_system_->project())),
      tools_{*build_system_, *test_driver_, tools.frameworks, tools.make_coverage_tool},
      request_(request_for_base(request, files, tools, tools_.project())),
      inventory_(with_todays_subjects(find_mutants(request_, tools_, *observer_), files, tools_.project())),
      records_(records_of(initial_results(request_, tools_.project(), inventory_, inventory_.in_scope))) {}

BaseProject::~BaseProject() = default;

BaseProject::Built* BaseProject::built() {
  if (built_) return built_->get();
  try {
    built_ = inventory_.needs_tests() ? std::make_unique<Built>(request_, tools_, inventory_, *observer_)
                                      : nullptr;
  } catch (const NoTests&) {
    built_.emplace();
    for (MutantRecord& mutant : records_.mutants)
      if (mutant.verdict == Verdict::pending) mutant.verdict = Verdict::no_coverage;
  }
  return built_->get();
}

std::set<std::string> BaseProject::unaffected_mutants(const MeasuredTests& tests, bool is_strict) {
  std::set<std::string> ids;
  const Built* base = built();
  if (base == nullptr) return ids;
  const ChangedUnits changed_units(base->tests, tests, is_strict);
  for (const MutantJob& job : base->jobs)
    if (!changed_units.affect(job)) ids.insert(job.id);
  return ids;
}

void BaseProject::test(const std::set<std::string>& ids) {
  Built* base = built();
  if (base == nullptr) return;
  const Settings& settings = request_.settings;
  RunMonitor monitor(*observer_);
  const ResultStore store(settings.reports_dir, settings.incremental, monitor);
  RunRecorder recorder(store, settings, monitor);
  recorder.start(initial_results(request_, tools_.project(), inventory_, inventory_.in_scope));
  recorder.results().tests =
      placed_tests(tools_.project(), base->build.build_tree().shadow(), base->tests, tools_.frameworks);
  VerdictHistory history(store, request_, tools_.project(), inventory_, *base->tests.fingerprints,
                         base->tests.baseline);
  std::vector<MutantJob> jobs;
  std::ranges::copy_if(base->jobs, std::back_inserter(jobs),
                       [&](const MutantJob& job) { return ids.contains(job.id); });
  // A kill by a test that takes another path in each run has to recur, or luck would fail the branch.
  constexpr int rounds_for_unsteady_kills = 5;
  for (int round = 0; round < rounds_for_unsteady_kills && !jobs.empty(); ++round) {
    const RunPlan plan =
        make_plan(jobs, round == 0 ? history.decide(jobs) : std::vector<ReuseDecision>(jobs.size()),
                  /*may_stop_early=*/false);
    recorder.record_plan(plan);
    test_mutants(plan, settings, nullptr, base->build, base->tests, history, recorder, monitor);
    std::erase_if(jobs, [&](const MutantJob& job) {
      const MutantStatus& status = recorder.status(job.index);
      records_.mutants[job.index].verdict = status.verdict;
      return !status.killed_by || base->tests.baseline.units[*status.killed_by].steady;
    });
  }
}

} // namespace cmutate
