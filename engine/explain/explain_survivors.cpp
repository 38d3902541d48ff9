#include "engine/explain/explain_survivors.hpp"

#include "engine/execute/sandbox_runner.hpp"
#include "engine/explain/call_sites.hpp"
#include "engine/explain/result_differences.hpp"
#include "engine/explain/surroundings.hpp"
#include "engine/explain/test_output.hpp"
#include "engine/explain/traced_runs.hpp"
#include "engine/explain/value_text.hpp"
#include "engine/gaps/low_priority.hpp"
#include "engine/os/linux/trace_file.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/files.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <numeric>
#include <ranges>

namespace cmutate {
namespace {

using Change = ValueChange::Kind;

/// How many units are traced for one survivor: to find one that gives it another value, and with it on.
constexpr std::size_t most_units_searched = 24;
constexpr std::size_t most_units_followed = 4;
/// The further time for finding all the mutants that a test which cannot fail has noticed.
constexpr double share_for_failures = 0.5;
/// The heap's size varies by a few bytes for each block.
constexpr std::uint64_t smallest_leak = 24;

const SeenValues* values_in(const Trace& trace, std::uint32_t slot) {
  const auto found = trace.values.find(slot);
  return found == trace.values.end() ? nullptr : &found->second;
}

/// The build that finds leaks: the project's own, if its CMake code can switch AddressSanitizer on. The lists
/// of other folders may be those of vendored projects.
std::string sanitized_build_of(const Project& project) {
  for (const Path& file : project.configure_inputs) {
    const bool is_own = file.extension() == ".cmake" || file == project.source_root / "CMakeLists.txt";
    const std::string text = is_own && fs::is_regular_file(file) ? read_file(file) : "";
    if (contains(text, "-fsanitize=") && contains(text, "address"))
      return fmt::format("{}, from {},", own_sanitizers_action, project.relative(file));
  }
  return "A build with `-fsanitize=address`";
}

/// What is known of one survivor so far.
struct Progress {
  Explanation explanation;
  /// The units to run with the mutant on.
  std::vector<UnitIndex> to_follow;
};

/// The same value shows that an input is missing only if the edit changes nothing else.
Progress after_same_value(const Survivor& survivor, Explanation same_value) {
  if (!survivor.recipe->may_change_effects) return {std::move(same_value)};
  return {{.finding = std::move(same_value.finding),
           .action = survivor.mutant->hint + " If the skipped code has side effects, check those."},
          survivor.infected};
}

class Explainer {
public:
  Explainer(const TestedBuild& tested, TracedRuns& runs) : tested_(tested), runs_(runs) {
    for (const TestUnit& unit : tested.units) test_files_.insert(unit.file);
    for (const FilePlan& plan : tested.build.schemata().plans()) {
      if (!plan.file->bodies.empty()) plans_by_first_gate_[plan.gate_slot(0)] = &plan;
      test_files_.erase(tested.project.relative(plan.file->source.path));
    }
  }

  /// Finds out, without the mutant, whether it would ever give another value.
  Progress look_at_values(unsigned worker, const Survivor& survivor) {
    if (survivor.recipe == nullptr || survivor.reaching.empty()) return {};
    if (survivor.infected.empty()) return {needs_input(worker, survivor)};
    if (survivor.is_surely_infected()) return needs_assertion(worker, survivor, survivor.infected);
    if (!survivor.can_trace) return {};
    const std::optional<SeenValues> seen =
        all_values(worker, survivor, survivor.trace_slot, survivor.change().kind());
    const std::optional<bool> changes = seen ? changes_any(survivor.change(), *seen) : std::nullopt;
    if (changes == false) return after_same_value(survivor, needs_input(worker, survivor));
    if (changes == true) return needs_assertion(worker, survivor, units_with_other_value(worker, survivor));
    Progress progress{.to_follow = survivor.infected};
    if (survivor.recipe->value_change.kind == Change::removed_call) {
      const TestUnit& test = tested_.units[survivor.infected.front()];
      place_in(progress.explanation, test);
      progress.explanation.finding =
          fmt::format("{}, {} skips the call, and passes", with_the_edit, quoted_test(test));
    }
    return progress;
  }

  /// Runs one more unit with the mutant on, to see how far its value gets. `round` counts from 0.
  void follow(unsigned worker, const Survivor& survivor, std::size_t round, Progress& progress) {
    Explanation& explanation = progress.explanation;
    if (round == 0 && !progress.to_follow.empty() && explanation.finding.empty() &&
        survivor.trace_slot != 0 && survivor.recipe->trace_point &&
        survivor.recipe->trace_point->form == TracePoint::Form::truth)
      compare_conditions(worker, survivor, progress);
    if (round >= progress.to_follow.size() || !survivor.can_trace || explanation.spread >= Spread::test ||
        explanation.missing == Missing::sanitizer)
      return;
    const UnitIndex unit = progress.to_follow[round];
    const TracedRuns::Result usual = runs_.usual(worker, unit);
    const TracedRuns::Result mutated = usual ? runs_.mutated(worker, unit, survivor) : nullptr;
    if (!mutated) return;
    if (note_failure(worker, unit, survivor, *usual, *mutated, explanation)) return;
    note_results(worker, unit, survivor, *usual, *mutated, explanation);
    if (explanation.spread < Spread::test) note_output(worker, unit, survivor, *usual, *mutated, explanation);
    const bool uses_more_heap =
        usual->heap_bytes > 0 && mutated->heap_bytes >= usual->heap_bytes + smallest_leak;
    if (explanation.spread >= Spread::test || !uses_more_heap || !runs_.leaks(worker, unit, survivor)) return;
    explanation = {.missing = Missing::sanitizer,
                   .finding =
                       fmt::format("{}, {} leaks memory", with_the_edit, quoted_test(tested_.units[unit])),
                   .action = fmt::format("{} catches that: `cmutate run --sanitize --mutant {}`.",
                                         sanitized_build_, survivor.job->id)};
    place_in(explanation, tested_.units[unit]);
  }

  bool has_test_that_cannot_fail() const { return !tests_that_cannot_fail_.empty(); }

  /// Tries the tests that are known to pass with a failure, since they may not be among those that were
  /// followed.
  void look_for_failures(unsigned worker, const Survivor& survivor, Explanation& explanation) {
    if (explanation.spread == Spread::failure || explanation.missing == Missing::input) return;
    std::vector<UnitIndex> units = survivor.infected;
    std::erase_if(units, [&](UnitIndex unit) { return !cannot_fail(unit); });
    for (const UnitIndex unit : runs_.fewest_for(units)) {
      const TracedRuns::Result usual = runs_.usual(worker, unit);
      const TracedRuns::Result mutated = usual ? runs_.mutated(worker, unit, survivor) : nullptr;
      if (mutated && note_failure(worker, unit, survivor, *usual, *mutated, explanation)) return;
    }
  }

private:
  bool cannot_fail(UnitIndex unit) {
    const std::scoped_lock lock(mutex_);
    return tests_that_cannot_fail_.contains(tested_.tests.baseline.units[unit].test);
  }

  /// Whether the test reports a failure with the mutant. A test's first such report must come again.
  bool note_failure(unsigned worker, UnitIndex unit, const Survivor& survivor, const TracedRun& usual,
                    const TracedRun& mutated, Explanation& explanation) {
    const std::optional<std::string_view> line = new_failure_in(usual.output, mutated.output);
    if (!line) return false;
    if (!cannot_fail(unit)) {
      const TracedRuns::Result without = runs_.usual_anew(worker, unit);
      const TracedRuns::Result with = without ? runs_.mutated(worker, unit, survivor) : nullptr;
      if (!with || !new_failure_in(without->output, with->output)) return false;
      const std::scoped_lock lock(mutex_);
      tests_that_cannot_fail_.insert(tested_.tests.baseline.units[unit].test);
    }
    const TestUnit& test = tested_.units[unit];
    explanation = {.missing = Missing::assertion,
                   .spread = Spread::failure,
                   .finding = fmt::format("{}, {} printed {}, and passed", with_the_edit, quoted_test(test),
                                          quoted_code(*line)),
                   .action = "Make the test's program exit with an error after a failure."};
    place_in(explanation, test);
    return true;
  }

  /// Other output counts only if a second pair of runs prints the same, and no clock has a part in it.
  void note_output(unsigned worker, UnitIndex unit, const Survivor& survivor, const TracedRun& usual,
                   const TracedRun& mutated, Explanation& explanation) {
    const MeasuredUnit& measured = tested_.tests.baseline.units[unit];
    if (measured.reads_clock || !measured.steady) return;
    const std::string printed = other_output_text(usual.output, mutated.output);
    const TracedRuns::Result without = printed.empty() ? nullptr : runs_.usual_anew(worker, unit);
    if (!without || without->output != usual.output) return;
    const TracedRuns::Result with = runs_.mutated(worker, unit, survivor);
    if (!with || with->output != mutated.output) return;
    const TestUnit& test = tested_.units[unit];
    explanation = {.missing = Missing::assertion,
                   .spread = Spread::output,
                   .finding = fmt::format("{}, {} {}", with_the_edit, quoted_test(test), printed),
                   .action = "Compare what the test prints with the expected text."};
    place_in(explanation, test);
  }

  /// Empty unless every unit that reaches the mutant could be traced.
  std::optional<SeenValues> all_values(unsigned worker, const Survivor& survivor, std::uint32_t slot,
                                       ValueKind kind) {
    if (slot == 0 || !survivor.can_trace) return std::nullopt;
    SeenValues all;
    for (const UnitIndex unit : runs_.fewest_for(survivor.reaching)) {
      const TracedRuns::Result trace = runs_.usual(worker, unit);
      const SeenValues* seen = trace ? values_in(*trace, slot) : nullptr;
      if (seen == nullptr) return std::nullopt;
      add_seen_values(all, *seen, kind);
    }
    return all;
  }

  Explanation needs_input(unsigned worker, const Survivor& survivor) {
    const TracedChange change = survivor.change();
    const bool has_operands =
        change.change.kind == Change::comparison || change.change.kind == Change::arithmetic;
    const auto seen = all_values(worker, survivor, has_operands ? survivor.trace_slot : 0, change.kind());
    Explanation explanation{.missing = Missing::input,
                            .finding = same_value_text(change, seen ? &*seen : nullptr)};
    if (survivor.operands == nullptr) return explanation;
    const TracedChange operands{survivor.operands->value_change, change.source,
                                &survivor.operands->trace_point.value()};
    if (const auto values = all_values(worker, survivor, survivor.operands_slot, operands.kind()))
      explanation.finding += ": " + operands_text(operands, *values);
    return explanation;
  }

  std::vector<UnitIndex> units_with_other_value(unsigned worker, const Survivor& survivor) {
    const auto shows_it = [&](UnitIndex unit) {
      const TracedRuns::Result trace = runs_.usual(worker, unit);
      const SeenValues* seen = trace ? values_in(*trace, survivor.trace_slot) : nullptr;
      return seen != nullptr && changes_any(survivor.change(), *seen) == true;
    };
    std::vector<UnitIndex> units;
    for (const UnitIndex unit : survivor.infected | std::views::take(most_units_searched))
      if (units.size() < most_units_followed && shows_it(unit)) units.push_back(unit);
    if (units.empty())
      std::ranges::copy_if(runs_.fewest_for(survivor.reaching), std::back_inserter(units), shows_it);
    return units;
  }

  Progress needs_assertion(unsigned worker, const Survivor& survivor, std::vector<UnitIndex> units) {
    if (units.empty()) return {};
    const bool has_values = survivor.can_trace && survivor.trace_slot != 0 &&
                            survivor.recipe->value_change.kind == Change::arithmetic;
    const TracedRuns::Result trace = has_values ? runs_.usual(worker, units.front()) : nullptr;
    const TestUnit& test = tested_.units[units.front()];
    Explanation explanation{
        .missing = Missing::assertion,
        .spread = Spread::edit,
        .finding = fmt::format(
            "{}, {}, and {} passed", with_the_edit,
            other_value_text(survivor.change(), trace ? values_in(*trace, survivor.trace_slot) : nullptr),
            quoted_test(test)),
        .action = std::string(check_the_change)};
    place_in(explanation, test);
    return {std::move(explanation), std::move(units)};
  }

  /// Whether another clause makes up for the edit shows only in a run with the mutant, since that clause may
  /// have effects.
  void compare_conditions(unsigned worker, const Survivor& survivor, Progress& progress) {
    for (const UnitIndex unit : runs_.fewest_for(survivor.infected)) {
      const TracedRuns::Result usual =
          tested_.tests.baseline.units[unit].steady ? runs_.usual(worker, unit) : nullptr;
      const TracedRuns::Result mutated = usual ? runs_.mutated(worker, unit, survivor) : nullptr;
      const SeenValues* before = mutated ? values_in(*usual, survivor.trace_slot) : nullptr;
      const SeenValues* now = mutated ? values_in(*mutated, survivor.trace_slot) : nullptr;
      if (before == nullptr || now == nullptr) return;
      if (before->digest == now->digest) continue;
      progress = needs_assertion(worker, survivor, {unit});
      return;
    }
    const Span condition = survivor.recipe->trace_point.value().region;
    progress = after_same_value(survivor, {.missing = Missing::input,
                                           .finding = quoted_code(condition.in(survivor.job->file->text)) +
                                                      " always gave the same with the edit"});
  }

  std::pair<const Function*, const TracedResults*> function_at(std::uint32_t gate) const {
    const auto after = plans_by_first_gate_.upper_bound(gate);
    if (after == plans_by_first_gate_.begin()) return {};
    const auto& [first, plan] = *std::prev(after);
    if (gate - first >= plan->file->bodies.size()) return {};
    return {&plan->file->source.functions[gate - first], &plan->file->bodies[gate - first].results};
  }

  /// The line of a test's source to which the function returned, if it did.
  std::optional<CallSites::Line> place_in_test(UnitIndex unit, const TracedReturn& result) {
    const Test& test = tested_.tests.list->tests()[tested_.tests.baseline.units[unit].test];
    if (test.command.arguments.empty()) return std::nullopt; // only the driver knows its program
    const Path program = test.command.arguments[test.launcher_size];
    if (result.program != program_id(program)) return std::nullopt;
    CallSites::Line line = call_sites_.line_of(tested_.tests.pool->stored_path(program), result.caller);
    if (line.number == 0) return std::nullopt;
    line.file = tested_.project.relative(normal_path(tested_.build.build_tree().shadow().to_user(line.file)));
    return test_files_.contains(line.file) ? std::optional(line) : std::nullopt;
  }

  /// A mutated `return` records nothing, but its value is known.
  static std::vector<ResultDifference> differences_of(const Survivor& survivor, const Trace& usual,
                                                      const Trace& mutated) {
    std::vector<ResultDifference> differences = result_differences(usual.returns, mutated.returns);
    drop_misaligned(differences, usual.returns, mutated.returns);
    if (survivor.recipe->form > SwitchForm::statement) return differences;
    std::erase_if(differences, [&](const ResultDifference& each) {
      return each.usual.function == survivor.job->switched.value().gate;
    });
    const ValueChange& change = survivor.recipe->value_change;
    if (change.kind != Change::constant_result || survivor.trace_slot == 0 || !change.number)
      return differences;
    std::vector<ResultDifference> own;
    for (const TracedReturn& result : usual.returns) {
      TracedReturn constant = result;
      constant.value = *change.number;
      constant.text.clear();
      if (result.statement == survivor.trace_slot && result.value != constant.value)
        own.push_back({result, constant});
    }
    differences.insert(differences.begin(), own.begin(), own.end());
    return differences;
  }

  void note_results(unsigned worker, UnitIndex unit, const Survivor& survivor, const Trace& usual,
                    const Trace& mutated, Explanation& explanation) {
    std::vector<ResultDifference> differences = differences_of(survivor, usual, mutated);
    const TracedRuns::Result again = differences.empty() ? nullptr : runs_.usual_again(worker, unit);
    if (!again) return;
    drop_unsteady(differences, usual.returns, again->returns);
    const TestUnit& test = tested_.units[unit];
    for (const auto& [before, now] : differences) {
      const auto [function, type] = function_at(now.function);
      if (function == nullptr || to_valid_utf8(now.text) != now.text ||
          to_valid_utf8(before.text) != before.text)
        continue;
      const std::optional<CallSites::Line> line = place_in_test(unit, now);
      // Other functions may just be called with other arguments now.
      const bool is_own = now.function == survivor.job->switched.value().gate;
      if (!line && (!is_own || explanation.spread == Spread::result)) continue;
      const std::string one = result_text(*type, now, before.text);
      const std::string other = result_text(*type, before, now.text);
      const std::string returned =
          fmt::format("{}, {} returned {}", with_the_edit, quoted_name(function->name),
                      one == other ? "another text" : fmt::format("{}, not {},", one, other));
      explanation = {.missing = Missing::assertion,
                     .spread = line ? Spread::test : Spread::result,
                     .finding = fmt::format("{} {} {}", returned, line ? "to" : "within", quoted_test(test)),
                     .action = line ? "Check that result." : "Check something that depends on that result."};
      place_in(explanation, test);
      if (!line) continue;
      explanation.file = line->file;
      explanation.line = line->number;
      if (line->file != test.file) explanation.test_line = 0;
      return;
    }
  }

  const TestedBuild& tested_;
  TracedRuns& runs_;
  const std::string sanitized_build_ = sanitized_build_of(tested_.project);
  CallSites call_sites_;
  std::set<std::string> test_files_;
  std::map<std::uint32_t, const FilePlan*> plans_by_first_gate_;
  std::mutex mutex_;
  std::set<std::size_t> tests_that_cannot_fail_;
};

/// If the time runs out, each function should have had its turn, and those that tests can call come first.
std::vector<std::size_t> order_of(std::span<const Survivor> survivors) {
  std::map<std::pair<const SourceFile*, std::optional<std::uint32_t>>, std::size_t> seen;
  std::vector<std::pair<std::size_t, bool>> ranks;
  for (const Survivor& survivor : survivors) {
    const MutantJob& job = *survivor.job;
    const bool is_internal = !job.function || job.file->functions[*job.function].is_internal;
    ranks.emplace_back(survivor.infected.empty() ? 0 : seen[{job.file, job.function}]++, is_internal);
  }
  std::vector<std::size_t> order(survivors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ranks[index]; });
  return order;
}

} // namespace

void place_in(Explanation& explanation, const TestUnit& unit) {
  explanation.test = unit.id;
  explanation.file = unit.file;
  explanation.line = explanation.test_line = unit.file.empty() ? 0 : unit.line;
}

std::string quoted_test(const TestUnit& unit) {
  return quoted_name(unit.case_name.empty() ? unit.id : unit.case_name);
}

std::vector<Explanation> explain_survivors(std::span<const MutantJob* const> jobs, const TestedBuild& tested,
                                           const Settings& settings, double cpu_seconds, Observer& observer) {
  const MeasuredTests& tests = tested.tests;
  const std::vector<Survivor> survivors =
      describe_survivors(jobs, tested.inventory, tested.build.schemata(), tests.baseline);
  SandboxRunner runner(*tests.pool, *tests.list, tests.baseline);
  TracedRuns runs(runner, survivors, settings, cpu_seconds);
  Explainer explainer(tested, runs);
  const std::vector<std::size_t> order = order_of(survivors);
  std::vector<Progress> progress(survivors.size());
  if (cpu_seconds > 0) observer.begin("Finding out why mutants survived", survivors.size());
  parallel_for(order.size(), runner.workers(), [&](std::size_t position, unsigned worker) {
    progress[order[position]] = explainer.look_at_values(worker, survivors[order[position]]);
  });
  for (std::size_t round = 0; round < most_units_followed; ++round)
    parallel_for(order.size(), runner.workers(), [&](std::size_t position, unsigned worker) {
      explainer.follow(worker, survivors[order[position]], round, progress[order[position]]);
      if (cpu_seconds > 0 && round == 0) observer.step();
    });
  if (explainer.has_test_that_cannot_fail()) {
    runs.add_time(cpu_seconds * share_for_failures);
    parallel_for(order.size(), runner.workers(), [&](std::size_t position, unsigned worker) {
      explainer.look_for_failures(worker, survivors[order[position]], progress[order[position]].explanation);
    });
  }
  std::vector<Explanation> explanations(progress.size());
  std::ranges::transform(progress, explanations.begin(), &Progress::explanation);
  advise_from_surroundings(survivors, explanations);
  return explanations;
}

} // namespace cmutate
