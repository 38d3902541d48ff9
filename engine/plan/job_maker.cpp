#include "engine/plan/job_maker.hpp"

#include "engine/support/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

std::set<std::string_view> files_read_in(const Baseline& baseline) {
  RunInputs inputs;
  for (const MeasuredUnit& unit : baseline.units) inputs.add(unit.inputs);
  std::set<std::string_view> files;
  for (const RunInputs::List& list : inputs.lists)
    for (const std::string_view input : split(*list, '\0'))
      if (!input.empty() && kind_of_input(input) == InputKind::read) files.insert(input.substr(1));
  return files;
}

} // namespace

JobMaker::JobMaker(const Request& request, const Tools& tools, const Inventory& inventory,
                   const SingleBuild& build, const MeasuredTests& tests)
    : request_(request), test_driver_(tools.test_driver), inventory_(inventory), build_(build), tests_(tests),
      map_{tests.baseline, ProbeMap(tests.baseline, build.probes()), tests.lines},
      lexical_chooser_(request, tools, inventory, build.build_tree().shadow(), tests),
      read_by_tests_(files_read_in(tests.baseline)) {}

std::vector<MutantJob> JobMaker::jobs_in_scope(std::uint64_t memory) {
  std::vector<MutantJob> jobs;
  jobs.reserve(inventory_.in_scope.size());
  std::uint64_t pairs = 0;
  for (std::size_t index = 0; index < inventory_.in_scope.size(); ++index) {
    const ScopedMutant& scoped = inventory_.in_scope[index];
    if (inventory_.mutant_of(scoped).exemption) continue;
    MutantJob& job = jobs.emplace_back(job_for(scoped));
    job.index = index;
    if (job.starts_with_edit() || job.if_not_killed) job.edit_targets = edit_targets_for(scoped.subjects);
    require_room_for_pairs(pairs += job.choice.covering.size(), memory);
  }
  return jobs;
}

std::optional<MutantJob> JobMaker::job_outside_scope(const ScopedMutant& mutant) {
  const TestFilter& built = build_.wanted().filter;
  const bool has_its_tests =
      built == TestFilter() || std::ranges::all_of(request_.filters_for(mutant.subjects),
                                                   [&](const TestFilter& own) { return own == built; });
  return has_its_tests && !build_.is_for_shard_only() ? std::optional(job_for(mutant)) : std::nullopt;
}

MutantJob JobMaker::job_for(const ScopedMutant& scoped) {
  const SourceFile& source = inventory_.file_of(scoped);
  const BuildGraph& graph = *tests_.graph;
  if (file_.source != &source) {
    file_ = {&source, graph.is_built(source.path), graph.generator_inputs().contains(source.path),
             read_by_tests_.contains(build_.build_tree().shadow().as_seen(source.path).native()),
             graph.tests_built_from(source.path)};
    lines_.emplace(source.text);
    section_slots_ = build_.schemata().section_slots(scoped.file);
  }
  const std::string owner = request_.owners_of(scoped.subjects).front();
  const Settings& settings = request_.settings_of(owner);
  const Mutant& mutant = inventory_.mutant_of(scoped);
  BuiltMutant built{.mutant = &mutant,
                    .switched = build_.slots(scoped.file, scoped.mutant),
                    .evaluated_in = evaluating_compilations(build_.schemata(), scoped.file, scoped.mutant),
                    .section_slot = section_slots_[scoped.mutant],
                    .statement_lines = {lines_->position(mutant.statement.begin).line,
                                        lines_->position(mutant.statement.end).line}};
  built.may_notice_evaluation =
      mutant.function && build_.constexpr_uses().may_notice_evaluation(source.functions[*mutant.function]);
  built.was_withdrawn = !built.switched && inventory_.files[scoped.file].switches[scoped.mutant];
  built.runs_during_build = built.switched && graph.runs_during_build(built.switched->mutant);
  if (mutant.function) built.entry_counter = build_.schemata().entry_counter(scoped.file, *mutant.function);
  if (settings.targeting == Targeting::lexical)
    built.mentioning = lexical_chooser_.choose(source, mutant, owner);
  MutantJob job = choose_tests(built, file_, map_, settings, tests_of(scoped.subjects).allowed);
  job.is_in_generator = graph.generator_inputs().contains(source.path);
  return job;
}

JobMaker::SubjectTests& JobMaker::tests_of(const std::vector<std::string>& subjects) {
  const auto [known, is_new] = by_subjects_.try_emplace(subjects);
  if (!is_new) return known->second;
  const std::vector<TestFilter> filters = request_.filters_for(subjects);
  for (std::size_t test = 0; test < tests_.baseline.suites.size(); ++test)
    known->second.allowed.push_back(std::ranges::any_of(filters, [&](const TestFilter& filter) {
      return filter == build_.wanted().filter || test_driver_.chooses(filter, *tests_.list, test);
    }));
  return known->second;
}

// A real edit builds what a run of its subjects alone would, so that no verdict depends on which other
// subjects are in the run.
std::vector<std::string> JobMaker::edit_targets_for(const std::vector<std::string>& subjects) {
  SubjectTests& own = tests_of(subjects);
  if (own.edit_targets) return *own.edit_targets;
  const WantedTests wanted{widest_filter(request_.filters_for(subjects)), build_.wanted().used_targets};
  if (wanted.filter == build_.wanted().filter || std::ranges::count(own.allowed, true) == 0)
    return own.edit_targets.emplace();
  return own.edit_targets.emplace(build_.build_tree().targets_for(wanted, *tests_.list));
}

void require_room_for_pairs(std::uint64_t pairs, std::uint64_t memory) {
  // A low estimate: a pair is held in the test map, the job, the result and two reports.
  constexpr std::uint64_t bytes_per_pair = 32;
  const std::uint64_t most = memory / bytes_per_pair;
  if (pairs <= most) return;
  throw Error(
      fmt::format("the mutants have over {} covering tests in all, which is too many for {} MiB of memory",
                  most, memory >> 20U),
      "Use a narrower scope, fewer --tests or --sample. With `--targeting auto`, a mutant gets only "
      "the tests that reach it.");
}

} // namespace cmutate
