#include "engine/writer/search/rounds.hpp"

#include "engine/writer/calls/loop.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/search/difference.hpp"

namespace cmutate::writer {
namespace {

constexpr int most_failing_allocations = 12;
constexpr int largest_buffer = 40;

/// How many bytes the last call writes where it has room. 0 if it fails even then, or needs more.
int size_of_output(const Scenario& scenario, const LoopCounter& counter, const Api& api,
                   const Reviewer::Runner& run) {
  constexpr int ample = 4 * largest_buffer;
  const Callable& callable = api.callables[scenario.back().callable];
  const bool is_text = callable.parameters[counter.buffer].scalars.front().kind == ScalarKind::character;
  std::int64_t size = 0;
  for (const Observation& seen : run(in_round(scenario, counter, ample, ample)).observations()) {
    if (seen.call != counter.call) continue;
    if (seen.source == Observation::result && is_failure(seen.value, callable)) return 0;
    if (seen.source == (is_text ? counter.buffer : Observation::result))
      size = is_text ? std::ssize(seen.value.text) + 1 : seen.value.number;
  }
  return size > 0 && size <= largest_buffer ? static_cast<int>(size) : 0;
}

/// What a test would check and free in a round.
struct Ending {
  std::vector<Observation> facts;
  std::vector<int> releases;
  bool operator==(const Ending&) const = default;
};

/// Without facts, unless the call fails, and does so cleanly.
Ending failure_in(const Scenario& round, int call, const Api& api, const Reviewer::Runner& run) {
  const ScenarioRun ran = run(round);
  if (!ran.is_clean() || ran.call < round.size() || !failed_calls(round, ran, api)[call]) return {};
  return {facts_of(ran, round, api), ran.releases};
}

} // namespace

std::vector<Scenario> rounds_of(const Scenario& scenario, const Api& api, const Reviewer::Runner& run) {
  const std::optional<LoopCounter> counter = loop_counter(scenario, api);
  if (!counter) return {};
  const bool has_buffer = counter->buffer >= 0;
  const int most = has_buffer ? size_of_output(scenario, *counter, api, run) : most_failing_allocations;
  std::vector<Scenario> rounds;
  for (Ending first; std::ssize(rounds) < most;) {
    Scenario round = in_round(scenario, *counter, static_cast<int>(rounds.size()), most);
    const Ending ending = failure_in(round, counter->call + (has_buffer ? 0 : 1), api, run);
    if (rounds.empty()) first = ending;
    if (ending.facts.empty() || ending != first) break;
    rounds.push_back(std::move(round));
  }
  if (rounds.size() < 2 || (has_buffer && std::ssize(rounds) < most)) rounds.clear();
  return rounds;
}

std::string with_failed_allocation(const std::string& failure, const Scenario& scenario, std::size_t call,
                                   const Api& api) {
  const bool is_spoilt =
      call > 0 && api.callables[scenario[call - 1].callable].form == CallForm::fail_allocation;
  return is_spoilt ? failure + " when an allocation fails" : failure;
}

std::optional<CrashingScenario> fault_at_an_allocation(const Scenario& scenario, const Api& api,
                                                       const Reviewer::Runner& run) {
  const std::optional<LoopCounter> counter = loop_counter(scenario, api);
  if (!counter || counter->buffer >= 0) return std::nullopt;
  // What follows the call may rely on its failure.
  const Scenario calls(scenario.begin(), scenario.begin() + counter->call + 2);
  const ScenarioRun unspoilt = run(without_call(calls, counter->call, api));
  if (!unspoilt.is_clean() && unspoilt.ending != CMUTATE_LEAKED) return std::nullopt;
  for (int successes = 0; successes <= most_failing_allocations; ++successes) {
    Scenario round = in_round(calls, *counter, successes, 0);
    const ScenarioRun ran = run(round);
    if (ran.is_clean() || ran.ending == unspoilt.ending) continue;
    // To free what a failed call has left may be the test's own mistake.
    const bool has_crashed =
        ran.phase == CMUTATE_CALLING && (ran.ending == CMUTATE_USED_NULL || ran.ending == CMUTATE_MISBEHAVED);
    if (!has_crashed && ran.ending != CMUTATE_LEAKED) return CrashingScenario{std::move(round)};
    return CrashingScenario{
        round, with_failed_allocation(has_crashed ? ran.failure : "a leak", round, round.size() - 1, api),
        ran.releases};
  }
  return std::nullopt;
}

} // namespace cmutate::writer
