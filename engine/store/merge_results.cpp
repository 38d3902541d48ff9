#include "engine/store/merge_results.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// Translates statuses from one list of tests to another, which grows as needed.
class TestRenumbering {
public:
  TestRenumbering(const std::vector<TestUnit>& from, std::vector<TestUnit>& to)
      : from_(from), to_(to), translated_(from.size()) {
    for (UnitIndex index = 0; index < to.size(); ++index) by_id_[to[index].id] = index;
  }

  MutantStatus translate(MutantStatus status) {
    for (UnitIndex& unit : status.covered_by) unit = translate(unit);
    if (status.killed_by) status.killed_by = translate(*status.killed_by);
    return status;
  }

  UnitIndex translate(UnitIndex unit) {
    std::optional<UnitIndex>& translated = translated_.at(unit);
    if (translated) return *translated;
    const auto [known, is_new] = by_id_.try_emplace(from_[unit].id, to_.size());
    if (is_new) to_.push_back(from_[unit]);
    return translated.emplace(known->second);
  }

private:
  const std::vector<TestUnit>& from_;
  std::vector<TestUnit>& to_;
  std::vector<std::optional<UnitIndex>> translated_;
  std::map<std::string, UnitIndex> by_id_;
};

/// Adds these files' mutants, and leaves the files in order of path and their mutants in order of position.
void add_files(Results& whole, std::vector<FileResults> files, TestRenumbering& renumbering) {
  std::map<std::string, FileResults> by_path;
  for (FileResults& file : std::exchange(whole.files, {})) by_path.try_emplace(file.path, std::move(file));
  for (FileResults& file : files) {
    std::vector<MutantResult>& mutants =
        by_path.try_emplace(file.path, FileResults{file.path, std::move(file.text)}).first->second.mutants;
    for (MutantResult& mutant : file.mutants) {
      mutant.status = renumbering.translate(std::move(mutant.status));
      mutants.push_back(std::move(mutant));
    }
    std::ranges::sort(mutants, {},
                      [](const MutantResult& each) { return std::tie(each.span, each.replacement); });
  }
  for (auto& [path, file] : by_path) whole.files.push_back(std::move(file));
}

void add_subjects(Results& whole, const std::vector<SubjectGate>& subjects) {
  for (const SubjectGate& subject : subjects)
    if (std::ranges::count(whole.subjects, subject.name, &SubjectGate::name) == 0)
      whole.subjects.push_back(subject);
  std::ranges::sort(whole.subjects, {}, &SubjectGate::name);
}

/// Shards run side by side, so a phase took as long as in the slowest.
void add_work(WorkDone& all, const WorkDone& part) {
  for (const PhaseTime& phase : part.phases) {
    auto sum = std::ranges::find(all.phases, phase.name, &PhaseTime::name);
    if (sum == all.phases.end()) sum = all.phases.insert(sum, {phase.name});
    sum->wall_seconds = std::max(sum->wall_seconds, phase.wall_seconds);
    sum->cpu_seconds += phase.cpu_seconds;
  }
  all.jobs += part.jobs;
  all.peak_memory = std::max(all.peak_memory, part.peak_memory);
  all.files_parsed += part.files_parsed;
  all.objects_compiled += part.objects_compiled;
  all.objects_reused += part.objects_reused;
  all.baseline_runs += part.baseline_runs;
  all.test_runs += part.test_runs;
  all.retried_mutants += part.retried_mutants;
  all.hang_seconds += part.hang_seconds;
}

} // namespace

Results merge_results(Results run, const CarriedResults& carried) {
  TestRenumbering renumbering(carried.outside_scope.tests, run.tests);
  for (FileResults& file : run.files)
    for (MutantResult& mutant : file.mutants) {
      const auto found = carried.in_scope.find(mutant.id);
      if (found == carried.in_scope.end()) continue;
      const MutantResult& earlier = found->second;
      if (is_detected(earlier.status.verdict) && !is_detected(mutant.status.verdict)) {
        mutant.status = renumbering.translate(earlier.status);
        mutant.is_new = false;
      }
      for (const std::string& subject : earlier.subjects)
        if (std::ranges::count(mutant.subjects, subject) == 0) mutant.subjects.push_back(subject);
    }
  add_files(run, carried.outside_scope.files, renumbering);
  add_subjects(run, carried.outside_scope.subjects);
  // The minimum for changed code does not apply to the rest.
  run.thresholds.counts_uncovered = false;
  for (SubjectGate& subject : run.subjects) subject.thresholds.counts_uncovered = false;
  return run;
}

Results join_shards(std::span<Results> shards) {
  const Results& first = shards.front();
  Results whole{.project = first.project,
                .source_root = first.source_root,
                .build_root = first.build_root,
                .configuration = first.configuration,
                .scope = first.scope,
                .test_filter = first.test_filter,
                .compared_to = first.compared_to,
                .thresholds = first.thresholds,
                .work = {.jobs = 0},
                .left_out = first.left_out};
  std::set<std::string> inputs;
  for (Results& shard : shards) {
    TestRenumbering renumbering(shard.tests, whole.tests);
    for (UnitIndex unit = 0; unit < shard.tests.size(); ++unit) renumbering.translate(unit);
    add_files(whole, std::exchange(shard.files, {}), renumbering);
    add_subjects(whole, shard.subjects);
    add_work(whole.work, shard.work);
    for (const std::string& warning : shard.warnings)
      if (std::ranges::count(whole.warnings, warning) == 0) whole.warnings.push_back(warning);
    if (!shard.inputs_digest.empty()) inputs.insert(shard.inputs_digest);
  }
  if (inputs.size() == 1) whole.inputs_digest = *inputs.begin();
  if (inputs.size() > 1)
    whole.warnings.emplace_back(
        "the shards have the same code, but differ in their compilers, flags or other "
        "files of the checkout. If tests read those, a single run might give other verdicts");
  return whole;
}

} // namespace cmutate
