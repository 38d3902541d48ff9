#include "engine/select/choice/choose_tests.hpp"

#include <algorithm>
#include <utility>

namespace cmutate {
namespace {

UnitChoice all_tests(const TestMap& map, std::string rule) {
  return UnitChoice::of(all_of_suites(map.baseline, [](std::size_t) { return true; }), std::move(rule));
}

UnitChoice tests_built_from(const BuiltFile& file, const TestMap& map) {
  return UnitChoice::of(
      all_of_suites(map.baseline, [&](std::size_t test) -> bool { return file.dependent_tests[test]; }),
      "built from its file");
}

UnitChoice by_probes(const BuiltMutant& built, const BuiltFile& file, const TestMap& map) {
  if (built.switched) return map.probes.for_switch(built.switched->mutant);
  // An edit within a function's body shows only in tests that enter the function.
  const Mutant& mutant = *built.mutant;
  if (mutant.function && built.entry_counter && !file.feeds_generator) {
    const Function& function = file.source->functions[*mutant.function];
    if (!function.acts_without_call && function.body.contains(mutant.span))
      return map.probes.for_counter(*built.entry_counter);
  }
  return tests_built_from(file, map);
}

UnitChoice by_lines(const BuiltMutant& built, const BuiltFile& file, const TestMap& map) {
  const Mutant& mutant = *built.mutant;
  if (!map.lines || mutant.runs_elsewhere || mutant.evaluation != Evaluation::run_time ||
      file.feeds_generator)
    return tests_built_from(file, map);
  const std::optional<std::vector<UnitIndex>> running =
      map.lines->units_running(file.source->path, built.statement_lines.first, built.statement_lines.last);
  if (!running) return tests_built_from(file, map);

  std::set<UnitIndex> units(running->begin(), running->end());
  for (const UnitIndex unit : map.lines->unmeasured())
    if (file.dependent_tests[map.baseline.units[unit].test]) units.insert(unit);
  return UnitChoice::of(without_repeats(map.baseline, {units.begin(), units.end()}), "coverage");
}

UnitChoice by_targeting(const BuiltMutant& mutant, const BuiltFile& file, const TestMap& map,
                        Targeting targeting) {
  if (!file.is_built) return {.rule = "no chosen test needs its file"};
  switch (targeting) {
  case Targeting::all:
    return all_tests(map, "all");
  case Targeting::lexical:
    return mutant.mentioning;
  case Targeting::coverage:
    return by_lines(mutant, file, map);
  case Targeting::automatic:
  case Targeting::reach:
    break;
  }
  return by_probes(mutant, file, map);
}

void keep_allowed(UnitChoice& choice, const Baseline& baseline, const std::vector<bool>& allowed_tests) {
  const auto is_left_out = [&](UnitIndex unit) { return !allowed_tests[baseline.units[unit].test]; };
  std::erase_if(choice.covering, is_left_out);
  std::erase_if(choice.to_run, is_left_out);
}

} // namespace

MutantJob choose_tests(const BuiltMutant& mutant, const BuiltFile& file, const TestMap& map,
                       const Settings& settings, const std::vector<bool>& allowed_tests) {
  const Mutant& edit = *mutant.mutant;
  MutantJob job{.id = edit.id,
                .file = file.source,
                .span = edit.span,
                .replacement = edit.replacement,
                .function = edit.function,
                .settings = JobSettings::of(settings)};
  if (mutant.runs_during_build) {
    job.choice = all_tests(map, "runs during the build");
  } else {
    job.switched = mutant.switched;
    job.choice = by_targeting(mutant, file, map, settings.targeting);
  }

  // The compiler may have evaluated the code for a test that never runs it.
  if (job.switched && edit.evaluation != Evaluation::run_time && file.is_built) {
    const bool is_measured = settings.targeting != Targeting::all && settings.targeting != Targeting::lexical;
    job.if_not_killed = is_measured ? tests_built_from(file, map) : job.choice;
    keep_allowed(*job.if_not_killed, map.baseline, allowed_tests);
  }
  if (settings.isolation == Isolation::rebuild) {
    job.choice.to_run = std::exchange(job.if_not_killed, {}).value_or(job.choice).covering;
    job.switched.reset();
  }
  keep_allowed(job.choice, map.baseline, allowed_tests);
  return job;
}

} // namespace cmutate
