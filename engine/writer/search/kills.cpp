// The part of `Search` that turns a difference into a scenario for a test.
#include "engine/writer/calls/loop.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/behaviour.hpp"
#include "engine/writer/search/difference.hpp"
#include "engine/writer/search/input_fault.hpp"
#include "engine/writer/search/other_objects.hpp"
#include "engine/writer/search/polish.hpp"
#include "engine/writer/search/rounds.hpp"
#include "engine/writer/search/search.hpp"
#include "engine/writer/search/shrink.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr DriverOptions noisy_run{.noise = memory_fillings[1], .is_fresh = true};
constexpr DriverOptions zeroed_run{.noise = memory_fillings[2], .is_fresh = true};

Scenario without_needless_end(Scenario scenario, const std::function<bool(const Scenario&)>& holds) {
  while (scenario.size() > 1 && holds({scenario.begin(), scenario.end() - 1})) scenario.pop_back();
  return scenario;
}

/// Whether the call gives a number, such as a size, of what the one before it has read.
bool measures_what_is_read(const Scenario& scenario, int call, const Api& api) {
  const Callable& callable = api.callables[scenario[call].callable];
  return verb_of(api.callables[scenario[call - 1].callable]) == Verb::read && only_looks(callable) &&
         !shows_object(callable) && !tells_error(callable) && callable.form != CallForm::field &&
         scenario[call].uses(call - 1) && callable.result.shape == Shape::scalar &&
         !callable.result.holds_text();
}

} // namespace

KillingScenario Search::record(const Scenario& scenario, const ScenarioRun& original, const Target& target) {
  KillingScenario found{.recorded = {scenario, {}, original.releases},
                        .function = target.mutant.function,
                        .subject = last_action(scenario, api_)};
  const auto hit = std::ranges::find_if(original.hits, [&](const cmutate_switch_hit& it) {
    return it.slot == target.mutant.slot && it.infects != 0;
  });
  const std::vector<bool> failed = failed_calls(scenario, original, api_);
  for (int call = found.subject; call < std::ssize(scenario); ++call)
    if (const Callable& callable = api_.callables[scenario[call].callable];
        (only_looks(callable) && (callable.name == found.function ||
                                  (hit != original.hits.end() && std::cmp_equal(hit->call, call)))) ||
        (shows_object(callable) && (counts_allocations(scenario, api_) || failed[call])) ||
        (call == 1 + found.subject && measures_what_is_read(scenario, call, api_)) ||
        (call > 0 && api_.callables[scenario[call - 1].callable].form == CallForm::fail_allocation))
      found.subject = call;
  found.recorded.observations = facts_worth_stating(original, {}, scenario, found.subject, api_);
  for (const Value& argument : scenario[found.subject].arguments)
    found.kinds.push_back(reviewer_.kind_of(scenario, found.subject, argument.variable));
  // A call whose allocation fails is named after what it would have made.
  const int spoiler = found.subject - 1;
  found.kinds.push_back(spoiler >= 0 &&
                                api_.callables[scenario[spoiler].callable].form == CallForm::fail_allocation
                            ? reviewer_.kind_of(without_call(scenario, spoiler, api_), found.subject, spoiler)
                            : reviewer_.kind_of(scenario, found.subject + 1, found.subject));
  if (const std::optional<Reviewer::Error> error = reviewer_.first_error(scenario)) found.error = error->call;
  if (const Scenario without = without_call(scenario, found.subject, api_);
      without.size() + 1 == scenario.size() && std::cmp_less(found.subject, without.size()) &&
      api_.callables[scenario[found.subject].callable].result.shape != Shape::object &&
      !counts_allocations(scenario, api_) && api_.callables[scenario.back().callable].result.holds_text()) {
    const std::vector<Observation> before = run_quickly_(without).observations();
    const std::vector<Observation> after = original.observations();
    found.is_ignored = !before.empty() && !after.empty() && before.back().value == after.back().value;
  }
  found.is_noisy = reviewer_.throws_for_less(scenario);
  found.faulty_field = faulty_field(scenario, found.subject, values_.known_texts(), api_, run_quickly_);
  if (failed[found.subject])
    found.faulty_character = faulty_character(scenario, found.subject, api_, run_quickly_);
  return found;
}

/// What changes with the noise comes from an address, or from memory that was never set.
std::optional<ScenarioRun> Search::steady_run(const Scenario& scenario) {
  ScenarioRun original = run_original(scenario, fresh_run);
  const ScenarioRun noisy = run_original(scenario, noisy_run);
  if (!original.is_clean() || !noisy.is_clean() || original.log != noisy.log ||
      original.releases != noisy.releases)
    return std::nullopt;
  return original;
}

void Search::add_kills(const Scenario& scenario, const ScenarioRun& original, Target& target, Kills& kills) {
  const auto add = [&](Target& each) {
    ScenarioRun run;
    if (std::ranges::count(kills.targets, &each) > 0) return;
    for (const std::uint32_t noise : memory_fillings) {
      run = run_mutant(each, original, {.noise = noise, .is_fresh = &each == &target});
      if (!tells_apart(original, run, scenario, api_)) return;
    }
    std::ranges::move(run.observations(), std::back_inserter(kills.mutated));
    kills.targets.insert(&each == &target ? kills.targets.begin() : kills.targets.end(), &each);
  };
  add(target);
  for (const cmutate_switch_hit& hit : original.hits)
    if (Target* other = target_at(hit.slot); other != nullptr && hit.infects != 0) add(*other);
}

void Search::reject(const Scenario& scenario, Target& target, std::string_view flaw) {
  ++target.rejections;
  if (misuse_by_calls(scenario, run_quickly_(scenario), -1, api_).empty()) ++target.proper_rejections;
  if (!target.witnesses.empty()) random_.pick(target.witnesses) = scenario;
  target.flaw = flaw;
}

bool Search::keep_if_steady(const std::vector<Scenario>& rounds, Target& target) {
  const Scenario& scenario = rounds.back();
  if (refuted_.contains(shape_of(scenario, target.mutant.id))) return false;
  // Most of the work is for the kills, which the name of its test hardly depends on.
  KillingScenario found = record(scenario, run_original(scenario), target);
  found.recorded.rounds = rounds.size() > 1 ? static_cast<int>(rounds.size()) : 0;
  if (const Behaviour behaviour = behaviour_of(found, api_); behaviour.is_vague || behaviour.is_accidental) {
    reject(scenario, target,
           behaviour.is_vague ? "have no name that says what it checks" : "pin what is likely an accident");
    return true;
  }
  Kills kills;
  std::optional<ScenarioRun> original;
  for (const Scenario& round : rounds) {
    if (original = steady_run(round); !original) return false;
    add_kills(round, *original, target, kills);
  }
  if (!original || kills.targets.empty() || kills.targets.front() != &target) return false;
  found.recorded.releases = original->releases;
  for (int call = 0; call < std::ssize(scenario); ++call)
    if (original->aliases[call]) found.recorded.aliases.push_back(call);
  found.recorded.observations = facts_worth_stating(*original, kills.mutated, scenario, found.subject, api_);
  const auto first = std::ranges::find(kills.mutated, found.subject, &Observation::call);
  found.checks_result = first != kills.mutated.end() && first->value.is_null;
  for (Target* each : kills.targets) {
    found.kills.push_back(each->mutant.id);
    alive_ -= std::exchange(each->is_killed, true) ? 0 : 1;
  }
  // What the code writes is likely to be a good input for it too.
  for (const Observation& seen : found.recorded.observations)
    if (is_in_brackets(seen.value.text)) values_.learn(seen.value.text);
  findings_.killing.push_back(std::move(found));
  last_progress_ = findings_.scenarios_run;
  maker_.add_donor(scenario);
  return true;
}

bool Search::notes_fault_at_an_allocation(const Scenario& scenario) {
  // Fresh processes are slow, and needed only to be sure of a fault.
  const auto run_afresh = [&](const Scenario& calls) { return run_plain(calls, fresh_run); };
  if (!fault_at_an_allocation(scenario, api_, run_quickly_)) return false;
  const std::optional<CrashingScenario> fault = fault_at_an_allocation(scenario, api_, run_afresh);
  if (fault && !fault->failure.empty()) add_crash(findings_.crashing, *fault);
  return fault.has_value();
}

std::vector<Scenario> Search::as_loop(const Scenario& scenario, const Target& target,
                                      const DriverOptions& options) {
  const auto kills_in_loop = [&](const Scenario& other) {
    return std::ranges::any_of(rounds_of(other, api_, run_quickly_), [&](const Scenario& round) {
      const ScenarioRun original = run_plain(round, options);
      return kills(round, original, target, options) && reviewer_.misuse_in(round, original).empty();
    });
  };
  const std::vector<bool> failed = failed_calls(scenario, run_quickly_(scenario), api_);
  if (std::ranges::count(failed, true) == 0 || refuted_.contains(loop_shape(target.mutant.id)) ||
      !kills_in_loop(scenario))
    return {scenario};
  const Scenario smallest = shrunk(scenario, api_, values_, kills_in_loop);
  std::vector<Scenario> rounds =
      rounds_of(polished(smallest, api_, reviewer_, values_.known_texts(), run_quickly_, kills_in_loop), api_,
                run_quickly_);
  if (rounds.empty()) return {scenario};
  // A loop that stops short of a fault would hide it.
  if (!notes_fault_at_an_allocation(rounds.back())) return rounds;
  refuted_.insert(loop_shape(target.mutant.id));
  return {scenario};
}

bool Search::shrink_and_keep(const Scenario& scenario, Target& target, const DriverOptions& options) {
  // A call that works makes a better test than one that fails for want of room or of a valid input.
  const ScenarioRun first = run_plain(scenario, options);
  std::ptrdiff_t most_failures = failures_in(first, scenario, api_);
  std::size_t most_misuse = reviewer_.misuse_in(scenario, first).size();
  const auto still_kills = [&](const Scenario& other) {
    const ScenarioRun original = run_plain(other, options);
    const std::ptrdiff_t failures = failures_in(original, other, api_);
    if (failures > most_failures || !kills(other, original, target, options)) return false;
    const std::size_t misuse = reviewer_.misuse_in(other, original).size();
    if (misuse > most_misuse) return false;
    most_failures = failures;
    most_misuse = misuse;
    return true;
  };
  Scenario best = with_fewest_calls(scenario, api_, values_, still_kills);
  const auto kills_at_all = [&](const Scenario& other) {
    return kills(other, run_plain(other, options), target, options);
  };
  if (Scenario read = with_documents(best, api_, run_quickly_, kills_at_all); read != best) {
    read = with_fewest_calls(read, api_, values_, kills_at_all);
    values_.learn(read);
    maker_.add_donor(read);
    if (still_kills(read)) best = std::move(read);
  }
  const auto misuse_if_kills = [&](const Scenario& other) -> std::optional<std::size_t> {
    const ScenarioRun original = run_plain(other, options);
    if (!kills(other, original, target, options)) return std::nullopt;
    return reviewer_.misuse_in(other, original).size();
  };
  if (Scenario own = with_own_objects(best, api_, values_, misuse_if_kills); own != best) {
    most_failures = PTRDIFF_MAX;
    if (still_kills(own)) best = std::move(own);
  }
  // Shrinking may cure misuse, but not for a mutant that only misuse shows.
  if (most_misuse == 0 || target.rejections < 2 || random_.below(target.rejections) < 2) {
    best = shrunk(best, api_, values_, still_kills);
    // A call must not stay only because it hides a flaw.
    if (Scenario bare = without_needless_end(best, kills_at_all); bare != best) {
      most_misuse = SIZE_MAX;
      most_failures = PTRDIFF_MAX;
      best = shrunk(bare, api_, values_, still_kills);
    }
    best = polished(best, api_, reviewer_, values_.known_texts(), run_quickly_, still_kills);
  }
  const std::vector<Scenario> rounds = as_loop(best, target, options);
  const Flaws flaws = reviewer_.flaws_of(rounds.front());
  if (flaws.empty() && rounds.size() == 1) notes_fault_at_an_allocation(best);
  if (flaws.empty()) return keep_if_steady(rounds, target);
  reject(best, target, flaws.front());
  return true;
}

void Search::note_kill(const Scenario& scenario, Target& target) {
  // Shrinking is far quicker in one process, but goes astray where the code keeps global state.
  const bool lasts = kills(scenario, run_plain(scenario, zeroed_run), target, zeroed_run) &&
                     (shrink_and_keep(scenario, target, {}) ||
                      (target.false_alarms < 2 && shrink_and_keep(scenario, target, fresh_run)));
  if (!lasts) ++target.false_alarms;
}

} // namespace cmutate::writer
