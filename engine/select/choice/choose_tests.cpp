#include "engine/select/choice/choose_tests.hpp"

#include "engine/tokens/tokens.hpp"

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

/// True if an edit shows only in the tests that enter its function, and a counter tells which those are.
bool shows_only_if_entered(const BuiltMutant& built, const BuiltFile& file) {
  const Mutant& mutant = *built.mutant;
  if (!mutant.function || !built.entry_counter || file.feeds_generator) return false;
  const Function& function = file.source->functions[*mutant.function];
  return !function.acts_without_call && function.body.contains(mutant.span);
}

UnitChoice by_probes(const BuiltMutant& built, const BuiltFile& file, const TestMap& map) {
  if (built.switched) return map.probes.for_switch(built.switched->mutant);
  if (!shows_only_if_entered(built, file)) return tests_built_from(file, map);
  return built.section_slot ? map.probes.for_switch(*built.section_slot)
                            : map.probes.for_counter(built.entry_counter.value());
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

/// Nothing unless the mutant's code surely runs only after the start of its statement. A label, or a macro
/// that may hold one, lets a program jump past that.
std::optional<Trap> trap_for(const Mutant& mutant, const SourceFile& source) {
  if (mutant.evaluation != Evaluation::run_time || mutant.runs_elsewhere || !mutant.function)
    return std::nullopt;
  const Function& function = source.functions[*mutant.function];
  const Span statement = mutant.statement;
  if (function.acts_without_call || statement.begin <= function.body.begin ||
      !function.body.contains(statement))
    return std::nullopt;
  const Tokens tokens(function.body.in(source.text));
  const TokenRange own =
      tokens.within({statement.begin - function.body.begin, statement.end - function.body.begin});
  if (!own.is_valid() || tokens[tokens.enclosing(own.first)] != "{") return std::nullopt;
  for (TokenIndex token = 0; token < tokens.size(); ++token)
    if (tokens[token] == "goto" || (own.contains(token) && tokens.is(token, {"case", "default", "static"})))
      return std::nullopt;
  const auto is_lower_case = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  if (tokens.is_word(own.first) && std::ranges::none_of(tokens[own.first], is_lower_case))
    return std::nullopt;

  TokenIndex before = own.first - 1;
  while (tokens.directive_around(before).is_valid()) before = tokens.directive_around(before).first - 1;
  // A declaration must stay in its block, and the body of an `if` must stay one statement.
  return Trap{statement.begin, tokens.is(before, {";", "{", "}"}) ? "__builtin_trap(); "
                                                                  : "if (__builtin_trap(), 0) {} else "};
}

bool is_built_for_none(const BuiltFile& file, const std::vector<bool>& allowed_tests) {
  for (std::size_t test = 0; test < allowed_tests.size(); ++test)
    if (allowed_tests[test] && file.dependent_tests[test]) return false;
  return true;
}

/// While the build runs programs, as to list their cases, no switch is on in them.
bool switch_serves_compiler(const BuiltMutant& mutant, const BuiltFile& file, const Baseline& baseline) {
  const auto reaches_it = [&](const CaseList& list) {
    return std::ranges::binary_search(list.reach.reached, mutant.switched.value().mutant);
  };
  return mutant.evaluated_in && !mutant.may_notice_evaluation && !file.feeds_generator &&
         !file.is_read_by_test && std::ranges::none_of(baseline.case_lists, reaches_it);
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
  if (std::ranges::count(allowed_tests, false) > 0) job.allowed_tests = allowed_tests;
  // A run of the mutant's subjects alone would not have built a file that only other subjects' tests need.
  const bool is_built =
      file.is_built && (job.allowed_tests.empty() || !is_built_for_none(file, allowed_tests));
  if (mutant.runs_during_build) {
    job.choice = all_tests(map, "runs during the build");
  } else {
    job.switched = mutant.switched;
    job.choice = is_built ? by_targeting(mutant, file, map, settings.targeting)
                          : UnitChoice{.rule = "no chosen test needs its file"};
    if (!job.switched && goes_by_reach(settings.targeting) && !file.feeds_generator)
      job.trap = trap_for(edit, *file.source);
  }

  // The compiler may have evaluated the code for a test that never runs it.
  const bool is_run_time_only = mutant.evaluated_in && mutant.evaluated_in->empty() && !file.is_read_by_test;
  if (job.switched && edit.evaluation != Evaluation::run_time && is_built &&
      (!is_run_time_only || mutant.may_notice_evaluation || settings.isolation == Isolation::rebuild)) {
    const bool is_measured = settings.targeting != Targeting::all && settings.targeting != Targeting::lexical;
    job.if_not_killed = is_measured ? tests_built_from(file, map) : job.choice;
    keep_allowed(*job.if_not_killed, map.baseline, allowed_tests);
  }
  if (settings.isolation == Isolation::rebuild || (job.if_not_killed && !is_run_time_only)) {
    if (settings.isolation != Isolation::rebuild && switch_serves_compiler(mutant, file, map.baseline))
      job.compile_time_switch = {job.switched.value(), mutant.evaluated_in.value()};
    job.choice.to_run = std::exchange(job.if_not_killed, {}).value_or(job.choice).covering;
    job.switched.reset();
  }
  keep_allowed(job.choice, map.baseline, allowed_tests);
  job.is_unreached = !job.switched && job.choice.covering.empty() && goes_by_reach(settings.targeting) &&
                     settings.isolation != Isolation::rebuild && !edit.may_not_compile &&
                     edit.evaluation != Evaluation::run_or_compile_time && !mutant.was_withdrawn &&
                     shows_only_if_entered(mutant, file);
  return job;
}

} // namespace cmutate
