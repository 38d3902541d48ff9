// The part of `Search` that turns a difference into a scenario for a test.
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/search/difference.hpp"
#include "engine/writer/search/polish.hpp"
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

} // namespace

KillingScenario Search::record(const Scenario& scenario, const ScenarioRun& original, const Target& target,
                               const std::vector<Observation>& mutated) {
  KillingScenario found{.recorded = {scenario, {}, original.releases},
                        .function = target.mutant.function,
                        .subject = last_action(scenario, api_)};
  const auto hit = std::ranges::find_if(original.hits, [&](const cmutate_switch_hit& it) {
    return it.slot == target.mutant.slot && it.infects != 0;
  });
  for (int call = found.subject; call < std::ssize(scenario); ++call)
    if (const Callable& callable = api_.callables[scenario[call].callable];
        (only_looks(callable) && (callable.name == found.function ||
                                  (hit != original.hits.end() && std::cmp_equal(hit->call, call)))) ||
        (counts_allocations(scenario, api_) && shows_object(callable)) ||
        (call > 0 && api_.callables[scenario[call - 1].callable].form == CallForm::fail_allocation))
      found.subject = call;
  found.recorded.observations = facts_worth_stating(original, mutated, scenario, found.subject, api_);
  for (const Value& argument : scenario[found.subject].arguments)
    found.kinds.push_back(reviewer_.kind_of(scenario, found.subject, argument.variable));
  found.kinds.push_back(reviewer_.kind_of(scenario, found.subject + 1, found.subject));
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
  const auto first = std::ranges::find(mutated, found.subject, &Observation::call);
  found.checks_result = first != mutated.end() && first->value.is_null;
  return found;
}

/// What changes with the noise comes from an address, or from memory that was never set.
bool Search::keep_if_steady(const Scenario& scenario, Target& target) {
  if (refuted_.contains(shape_of(scenario, target.mutant.id))) return false;
  const ScenarioRun original = run_original(scenario, fresh_run);
  const ScenarioRun noisy = run_original(scenario, noisy_run);
  if (!original.is_clean() || !noisy.is_clean() || original.log != noisy.log ||
      original.releases != noisy.releases)
    return false;
  std::vector<Observation> mutated;
  const auto is_killed = [&](const Target& each, bool is_fresh) {
    ScenarioRun run;
    for (const std::uint32_t noise : memory_fillings) {
      run = run_mutant(each, original, {.noise = noise, .is_fresh = is_fresh});
      if (!tells_apart(original, run, scenario, api_)) return false;
    }
    std::ranges::move(run.observations(), std::back_inserter(mutated));
    return true;
  };
  if (!is_killed(target, true)) return false;

  std::vector<Target*> killed{&target};
  for (const cmutate_switch_hit& hit : original.hits)
    if (Target* other = target_at(hit.slot); other != nullptr && hit.infects != 0 &&
                                             std::ranges::count(killed, other) == 0 &&
                                             is_killed(*other, false))
      killed.push_back(other);
  KillingScenario& found = findings_.killing.emplace_back(record(scenario, original, target, mutated));
  for (Target* each : killed) {
    found.kills.push_back(each->mutant.id);
    alive_ -= std::exchange(each->is_killed, true) ? 0 : 1;
  }
  last_progress_ = findings_.scenarios_run;
  maker_.add_donor(scenario);
  return true;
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
  // Shrinking may cure misuse, but not for a mutant that only misuse shows.
  if (most_misuse == 0 || target.rejections < 2 || random_.below(target.rejections) < 2) {
    best = shrunk(best, api_, values_, still_kills);
    // A call must not stay only because it hides a flaw.
    if (Scenario bare = without_needless_end(best, kills_at_all); bare != best) {
      most_misuse = SIZE_MAX;
      most_failures = PTRDIFF_MAX;
      best = shrunk(bare, api_, values_, still_kills);
    }
    best = polished(best, api_, reviewer_, run_quickly_, still_kills);
  }
  const Flaws flaws = reviewer_.flaws_of(best);
  if (flaws.empty()) return keep_if_steady(best, target);
  ++target.rejections;
  if (!target.witnesses.empty()) random_.pick(target.witnesses) = best;
  target.flaw = flaws.front();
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
