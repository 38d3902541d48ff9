#include "engine/plan/targeting.hpp"

#include "engine/plan/line_coverage.hpp"
#include "engine/select/selection/widest_filter.hpp"

#include <algorithm>

namespace cmutate {

Targeter::Targeter(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
                   const MeasuredTests& measured_tests)
    : context_(context), inventory_(inventory), build_(build), measured_tests_(measured_tests),
      dependents_(*measured_tests.dependents), probes_(measured_tests.baseline, build.probes()),
      mentions_(context, inventory, build.build_tree().shadow(), measured_tests),
      everything_(all_of_suites(measured_tests.baseline, [](std::size_t) { return true; })) {
  if (std::ranges::count(settings_in_use(context, inventory), Targeting::coverage, &Settings::targeting) > 0)
    lines_ = measure_lines(context, inventory, build.wanted(), measured_tests);
}

const std::vector<bool>& Targeter::chosen_tests(const Settings& settings) {
  std::vector<bool>& chosen = chosen_tests_[&settings];
  for (std::size_t test = chosen.size(); test < measured_tests_.baseline.suites.size(); ++test)
    chosen.push_back(settings.tests == build_.wanted().filter ||
                     context_.test_driver.chooses(settings.tests, *measured_tests_.list, test));
  return chosen;
}

bool Targeter::has_tests_for(const Entry& entry) const {
  if (build_.is_narrowed()) return false;
  const TestFilter& filter = build_.wanted().filter;
  return filter == TestFilter() ||
         std::ranges::all_of(context_.settings_of(entry.subjects),
                             [&](const Settings* owner) { return owner->tests == filter; });
}

MutantJob Targeter::job_for(const Entry& entry) {
  const Mutant& mutant = inventory_.mutant_of(entry);
  const SourceFile& file = inventory_.file_of(entry);
  MutantJob job{.file = &file, .mutant = &mutant, .settings = context_.settings_of(entry.subjects).front()};
  const Settings& settings = *job.settings;
  job.switched = build_.schemata().slots(entry.file, entry.mutant);

  if (job.switched && dependents_.runs_during_build(job.switched->mutant)) {
    job.choice = UnitChoice::of(everything_, "runs during the build");
    job.switched.reset();
  } else {
    job.choice = choose(entry, settings, job.switched);
  }

  // The compiler may have worked out a result for a test that never runs the code.
  const bool measured = settings.targeting != Targeting::all && settings.targeting != Targeting::lexical;
  if (job.switched && mutant.evaluation != Evaluation::run_time && dependents_.is_built(file.path)) {
    job.if_not_killed = measured ? all_built_from(file.path) : job.choice;
    keep_chosen(entry, *job.if_not_killed);
  }
  if (settings.isolation == Isolation::rebuild) {
    job.choice.to_run = std::exchange(job.if_not_killed, {}).value_or(job.choice).covering;
    job.switched.reset();
  }
  keep_chosen(entry, job.choice);
  if (!job.switched || job.if_not_killed)
    job.edit_targets = edit_targets_for(context_.settings_of(entry.subjects));
  return job;
}

/// As in a run of these subjects alone, so that no verdict depends on which others run with them.
const std::vector<std::string>& Targeter::edit_targets_for(const std::vector<const Settings*>& owners) {
  const auto [known, is_new] = edit_targets_.try_emplace(owners);
  if (!is_new) return known->second;
  std::vector<TestFilter> filters(owners.size());
  std::ranges::transform(owners, filters.begin(), &Settings::tests);
  const WantedTests wanted{widest_filter(filters), build_.wanted().used_targets};
  const auto has_tests = [&](const Settings* owner) {
    return std::ranges::count(chosen_tests(*owner), true) > 0;
  };
  if (wanted.filter != build_.wanted().filter && std::ranges::any_of(owners, has_tests))
    known->second = build_.build_tree().targets_for(wanted, *measured_tests_.list);
  return known->second;
}

UnitChoice Targeter::choose(const Entry& entry, const Settings& settings,
                            const std::optional<SwitchSlots>& switched) {
  const SourceFile& file = inventory_.file_of(entry);
  if (!dependents_.is_built(file.path)) return {.rule = "no chosen test needs its file"};
  switch (settings.targeting) {
  case Targeting::all:
    return UnitChoice::of(everything_, "all");
  case Targeting::lexical:
    return mentions_.choose(file, inventory_.mutant_of(entry), settings);
  case Targeting::coverage:
    return by_lines(entry);
  case Targeting::automatic:
  case Targeting::reach:
    break;
  }
  return by_probes(entry, switched);
}

UnitChoice Targeter::by_probes(const Entry& entry, const std::optional<SwitchSlots>& switched) {
  if (switched) return probes_.for_switch(switched->mutant);
  const SourceFile& file = inventory_.file_of(entry);
  const Mutant& mutant = inventory_.mutant_of(entry);
  // An edit within a function's body shows only in tests that enter it.
  if (mutant.function && !dependents_.generator_inputs().contains(file.path)) {
    const Function& function = file.functions[*mutant.function];
    const std::optional<std::uint32_t> counter =
        build_.schemata().entry_counter(entry.file, *mutant.function);
    if (counter && !function.acts_without_call && function.body.contains(mutant.span))
      return probes_.for_counter(*counter);
  }
  return all_built_from(file.path);
}

UnitChoice Targeter::by_lines(const Entry& entry) {
  const SourceFile& file = inventory_.file_of(entry);
  const Mutant& mutant = inventory_.mutant_of(entry);
  const LineIndex& index = line_indexes_.try_emplace(entry.file, file.text).first->second;
  const std::optional<std::vector<UnitIndex>> running =
      lines_ ? lines_->units_running(file.path, index.position(mutant.statement.begin).line,
                                     index.position(mutant.statement.end).line)
             : std::nullopt;
  if (!running || mutant.runs_elsewhere || mutant.evaluation != Evaluation::run_time ||
      dependents_.generator_inputs().contains(file.path))
    return all_built_from(file.path);

  const Baseline& baseline = measured_tests_.baseline;
  std::set<UnitIndex> units(running->begin(), running->end());
  for (const UnitIndex unit : lines_->unmeasured())
    if (dependents_.depends(baseline.units[unit].test, file.path)) units.insert(unit);
  return UnitChoice::of(without_repeats(baseline, {units.begin(), units.end()}), "coverage");
}

UnitChoice Targeter::all_built_from(const Path& file) {
  const auto [known, is_new] = built_from_.try_emplace(file);
  if (is_new)
    known->second = all_of_suites(measured_tests_.baseline,
                                  [&](std::size_t test) { return dependents_.depends(test, file); });
  return UnitChoice::of(known->second, "built from its file");
}

void Targeter::keep_chosen(const Entry& entry, UnitChoice& choice) {
  const std::vector<const Settings*> owners = context_.settings_of(entry.subjects);
  const auto is_left_out = [&](UnitIndex unit) {
    const std::size_t test = measured_tests_.baseline.units[unit].test;
    return std::ranges::none_of(owners,
                                [&](const Settings* owner) -> bool { return chosen_tests(*owner)[test]; });
  };
  std::erase_if(choice.covering, is_left_out);
  std::erase_if(choice.to_run, is_left_out);
}

} // namespace cmutate
