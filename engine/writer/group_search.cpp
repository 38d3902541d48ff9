#include "engine/writer/group_search.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/reading/merged_facts.hpp"
#include "engine/writer/text/driver_text.hpp"
#include "engine/writer/text/scenario_text.hpp"

#include <fmt/core.h>

namespace cmutate::writer {

auto fields_of(Is<GroupSearch::State> auto& it) {
  return std::tie(it.findings, it.refuted_shapes, it.refutations, it.untried, it.searches);
}
auto fields_of(Is<Refutation> auto& it) {
  return std::tie(it.mutant, it.reason);
}

namespace {

/// Fewer would not repay a second process's start from the same seeds.
constexpr std::size_t aims_for_each_process = 40;

} // namespace

GroupSearch::GroupSearch(TestGroup group, Workspace& workspace, SwitchedCode& code, DriverBuilder& builder)
    : group_(std::move(group)), workspace_(workspace), code_(code), builder_(builder),
      state_(workspace.load<State>("state-" + group_.key).value_or(State())) {
  auto rejected =
      workspace.load<std::set<std::string>>("rejected-" + group_.key).value_or(std::set<std::string>());
  const std::vector<Callable>& callables = group_.facts.api.callables;
  do {
    for (const std::size_t index : driver_.rejected) rejected.insert(callables.at(index).key);
    drop_callables(group_.facts, [&](std::size_t index) { return rejected.contains(callables[index].key); });
    workspace.keep("rejected-" + group_.key, rejected);
    driver_ = callables.empty() ? Driver() : builder.build(group_, calls_text(group_.facts.api));
  } while (!driver_.rejected.empty());
  if (!driver_.error.empty())
    workspace.observer().warn(fmt::format("the code that {} tests does not build with sanitizers: {}",
                                          workspace.project().relative(group_.files.front().path()),
                                          driver_.error));
  try_as_tests();
}

std::set<std::string> GroupSearch::aims(const std::set<std::string>& killed) const {
  std::set<std::string> ids;
  for (const auto& [gap, file] : group_.gaps)
    for (const MutantResult* mutant : gap->mutants())
      if (!killed.contains(mutant->id) && code_.slot_of(mutant->id)) ids.insert(mutant->id);
  for (const KillingScenario& scenario : scenarios())
    for (const std::string& id : scenario.kills) ids.erase(id);
  return ids;
}

std::vector<SearchJob> GroupSearch::jobs_for(const Results& results, const std::set<std::string>& aims,
                                             double seconds) {
  std::vector<SearchJob> jobs(
      std::clamp<std::size_t>(aims.size() / aims_for_each_process, 1, workspace_.settings().jobs));
  for (SearchJob& job : jobs) {
    job = {.api = group_.facts.api,
           .driver = driver_.program,
           .corpus = workspace_.folder() / "search" / group_.key,
           .seeds = group_.facts.seeds,
           .texts = group_.facts.texts,
           .refuted = state_.refuted_shapes,
           .seconds = seconds,
           .random_seed = ++state_.searches};
    auto others = mutants_by_id(results);
    const auto add = [&](const MutantResult& mutant, bool is_aim) {
      if (const auto slot = code_.slot_of(mutant.id))
        job.mutants.push_back({mutant.id, *slot, mutant.function, is_aim});
    };
    for (std::size_t index = 0; index < group_.gaps.size(); ++index)
      for (const MutantResult* mutant : group_.gaps[index].first->mutants()) {
        add(*mutant, aims.contains(mutant->id) && &jobs[index % jobs.size()] == &job);
        others.erase(mutant->id);
      }
    for (const auto& [id, mutant] : others) add(*mutant, false);
  }
  return jobs;
}

template <typename Result>
std::vector<Result> GroupSearch::run_jobs(const std::string& kind, const std::vector<std::string>& jobs,
                                          double seconds) const {
  const Path folder = workspace_.folder() / "search";
  std::vector<Command> commands;
  for (const std::string& job : jobs) {
    const std::string file = folder / fmt::format("{}-{}-{}", group_.key, kind, commands.size());
    write_file(file, job);
    fs::remove(file + "-result");
    commands.push_back(
        {{helper_program("search"), kind, file, file + "-result"}, {}, {{"ASAN_OPTIONS", std::nullopt}}});
  }
  std::vector<Result> results;
  for (const ProcessResult& process : workspace_.run(commands, {}, folder, seconds + 60)) {
    const Path file = commands[results.size()].arguments.back();
    std::optional<Result> result = fs::exists(file) ? from_bytes<Result>(read_file(file)) : std::nullopt;
    if (!result)
      workspace_.observer().warn(
          fmt::format("a search {}: {}", describe_ending(process), trim(last_lines(process.output, 5))));
    results.push_back(result.value_or(Result()));
  }
  return results;
}

void GroupSearch::add(SearchFindings found) {
  SearchFindings& all = state_.findings;
  std::ranges::move(found.killing, std::back_inserter(state_.untried));
  for (CrashingScenario& crash : found.crashing)
    if (!driver_.lacks_functions || !crash.failure.starts_with("null pointer"))
      add_crash(all.crashing, std::move(crash));
  for (const MutantEffort& effort : found.efforts) {
    auto known = std::ranges::find(all.efforts, effort.id, &MutantEffort::id);
    if (known == all.efforts.end()) known = all.efforts.insert(known, {effort.id});
    known->tried += effort.tried;
    known->reached += effort.reached;
    if (!effort.flaw.empty()) known->flaw = effort.flaw;
  }
}

void GroupSearch::search(const Results& results, const std::set<std::string>& killed, double seconds) {
  std::vector<std::string> jobs;
  for (const SearchJob& job : jobs_for(results, aims(killed), seconds)) jobs.push_back(to_bytes(job));
  is_exhausted_ = true;
  for (SearchFindings& found : run_jobs<SearchFindings>("search", jobs, seconds)) {
    is_exhausted_ &= found.is_exhausted || found.efforts.empty();
    workspace_.observer().detail(fmt::format("The search ran {}, of which {} kill a mutant.",
                                             counted(found.scenarios_run, "scenario"), found.killing.size()));
    add(std::move(found));
  }
  save();
  try_as_tests();
}

Driver GroupSearch::build_trials() {
  const CodeStyle style{.dialect = group_.facts.dialect,
                        .checks = {.is_true = std::string(trial_check)},
                        .declares_first = must_declare_first(group_.facts.dialect)};
  while (!state_.untried.empty()) {
    std::vector<std::string> bodies;
    std::set<std::string> includes;
    for (const KillingScenario& scenario : state_.untried) {
      const ScenarioText text = scenario_text(scenario.recorded, group_.facts.api, style);
      bodies.push_back(join(text.lines, "\n"));
      for (const std::string& header : text.headers) includes.insert("#include <" + header + ">\n");
    }
    Driver driver = builder_.build(group_, join(std::vector(includes.begin(), includes.end()), "") +
                                               trials_text(bodies, group_.facts.api));
    if (!driver.program.empty()) return driver;
    for (std::size_t index = bodies.size(); index-- > 0;) {
      if (!driver.rejected.empty() && !driver.rejected.contains(index)) continue;
      note_refutation(state_.untried[index], "A test was found, but does not compile");
      state_.untried.erase(state_.untried.begin() + static_cast<long>(index));
    }
  }
  return {};
}

/// The search holds values in its own way, so only the statements themselves can show that they are clean.
void GroupSearch::try_as_tests() {
  TrialJob job{build_trials().program};
  if (state_.untried.empty()) return;
  for (const KillingScenario& scenario : state_.untried) {
    std::vector<std::uint32_t>& slots = job.slots.emplace_back();
    for (const std::string& id : scenario.kills) slots.push_back(code_.slot_of(id).value_or(0));
  }
  std::vector<TrialResult> results =
      run_jobs<std::vector<TrialResult>>("trial", {to_bytes(job)}, 600).front();
  results.resize(job.slots.size(), {.fault = "a failure"});
  for (std::size_t index = 0; index < results.size(); ++index) {
    KillingScenario scenario = state_.untried[index];
    std::erase_if(scenario.kills, [&](const std::string& id) {
      return std::ranges::count(results[index].killed_slots, code_.slot_of(id).value_or(0)) == 0;
    });
    if (!scenario.kills.empty() && scenario.kills.front() == state_.untried[index].kills.front())
      state_.findings.killing.push_back(std::move(scenario));
    else
      note_refutation(state_.untried[index],
                      results[index].fault.empty()
                          ? "An input gives another result, but no check that a test can make shows it"
                          : "A test was found, but under sanitizers it ends in " + results[index].fault);
  }
  state_.untried.clear();
  save();
}

void GroupSearch::note_refutation(const KillingScenario& scenario, const std::string& reason) {
  workspace_.observer().detail(fmt::format("{}: {}.", scenario.kills.front(), reason));
  state_.refuted_shapes.push_back(scenario.recorded.rounds > 0
                                      ? loop_shape(scenario.kills.front())
                                      : shape_of(scenario.recorded.calls, scenario.kills.front()));
  for (const std::string& id : scenario.kills) state_.refutations.push_back({id, reason});
}

void GroupSearch::refute(const KillingScenario& scenario, const std::string& reason) {
  if (refuted_.insert(&scenario).second) note_refutation(scenario, reason);
}

void GroupSearch::save() {
  std::vector<KillingScenario> kept;
  for (KillingScenario& scenario : state_.findings.killing)
    if (!refuted_.contains(&scenario)) kept.push_back(std::move(scenario));
  state_.findings.killing = std::move(kept);
  refuted_.clear();
  workspace_.keep("state-" + group_.key, state_);
}

std::string GroupSearch::reason_for(const MutantResult& mutant, bool gap_has_test, bool is_cut_short) const {
  if (!driver_.error.empty()) return "Its code does not build with sanitizers: " + driver_.error;
  if (!code_.slot_of(mutant.id))
    return "It needs a real edit, as a constant does, and the search can only switch mutants on";
  const auto kills = [&](const KillingScenario& scenario) {
    return std::ranges::count(scenario.kills, mutant.id) > 0;
  };
  const bool is_found = std::ranges::any_of(scenarios(), kills);
  if (is_found && gap_has_test)
    return "An input tells it apart, but does not belong in the test of its gap. Apply that test, run again, "
           "and it gets its own";
  if (is_found && !is_cut_short)
    return "An input tells it apart, but its test would have the name of another";
  if (is_found || std::ranges::any_of(state_.untried, kills)) return "";
  if (const auto refuted = std::ranges::find(state_.refutations, mutant.id, &Refutation::mutant);
      refuted != state_.refutations.end())
    return refuted->reason;
  const Api& api = group_.facts.api;
  const auto unsupported =
      std::ranges::find(api.unsupported, mutant.function, &UnsupportedParameter::function);
  const auto effort = std::ranges::find(state_.findings.efforts, mutant.id, &MutantEffort::id);
  const bool was_sought = effort != state_.findings.efforts.end() && effort->tried > 0;
  if (was_sought && !effort->flaw.empty())
    return "An input tells it apart, but its test would " + effort->flaw;
  if (was_sought && effort->reached > 0 && unsupported == api.unsupported.end())
    return fmt::format("{} ran its code, and none gave a difference that a test can check",
                       counted(effort->reached, "input"));
  if (unsupported != api.unsupported.end() && (was_sought || api.callables.empty()))
    return fmt::format("No value can be made for the parameter of type `{}` that `{}` has", unsupported->type,
                       mutant.function);
  if (api.callables.empty()) return "Its nearest test includes no header with a function that can be called";
  return was_sought ? fmt::format("None of {} reached its code", counted(effort->tried, "input")) : "";
}

std::vector<PossibleBug> GroupSearch::possible_bugs() const {
  std::vector<PossibleBug> bugs;
  bugs.reserve(state_.findings.crashing.size());
  const Api& api = group_.facts.api;
  for (const CrashingScenario& crash : state_.findings.crashing)
    bugs.push_back(
        {api.callables[crash.calls.back().callable].name, crash.failure,
         join(scenario_text({crash.calls, {}, crash.releases}, api, group_.files.front().layout.style).lines,
              "\n") +
             "\n"});
  return bugs;
}

} // namespace cmutate::writer
