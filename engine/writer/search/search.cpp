#include "engine/writer/search/search.hpp"

#include "engine/writer/search/difference.hpp"
#include "engine/writer/search/rounds.hpp"
#include "engine/writer/search/shrink.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr std::size_t most_witnesses = 8;
constexpr std::size_t most_crashes = 20;
constexpr std::uint64_t patience_without_allocator = 3000;

/// A mutant that needs far more steps than the original is taken to hang.
std::uint32_t most_steps_after(const ScenarioRun& original) {
  return (3 * original.steps) + 5000;
}

} // namespace

Search::Search(const SearchJob& job, ValueMaker::ByteMutator mutate_bytes)
    : job_(job), api_(job.api),
      end_(std::chrono::steady_clock::now() + std::chrono::milliseconds(std::llround(job.seconds * 1000))),
      allocator_start_(end_ - std::chrono::milliseconds(std::llround(job.seconds * 650))),
      random_(job.random_seed), values_(api_, random_, std::move(mutate_bytes)),
      maker_(api_, random_, values_), driver_(job.driver), refuted_(job.refuted.begin(), job.refuted.end()) {
  std::set<std::string> functions;
  for (const SoughtMutant& mutant : job.mutants) {
    by_slot_[mutant.slot] = targets_.size();
    targets_.push_back({.mutant = mutant, .is_killed = !mutant.is_aim});
    if (mutant.is_aim) functions.insert(mutant.function);
    alive_ += mutant.is_aim ? 1 : 0;
  }
  for (std::uint32_t callable = 0; callable < api_.callables.size(); ++callable)
    if (functions.contains(api_.callables[callable].name)) maker_.favour(callable);
  for (const Scenario& seed : job.seeds) values_.learn(seed);
  for (const std::string& text : job.texts) values_.learn(text);
}

Search::Target* Search::target_at(std::uint32_t slot) {
  const auto found = by_slot_.find(slot);
  return found == by_slot_.end() ? nullptr : &targets_[found->second];
}

ScenarioRun Search::run_original(const Scenario& scenario, const DriverOptions& options) {
  const auto blocks = [&](const ScenarioCall& call) { return blocking_.contains(call.callable); };
  if (!is_well_formed(scenario, api_) || std::ranges::any_of(scenario, blocks) ||
      !driver_.load(scenario, api_))
    return {.ending = CMUTATE_UNFIT, .call = scenario.size()};
  ScenarioRun run = driver_.run(options);
  // A block that the test frees itself, and not through the library, is counted as left over.
  if (run.is_clean() && counts_allocations(scenario, api_) && !run.log.ends_with(to_bytes(std::int64_t{0})))
    run.ending = CMUTATE_LEAKED;
  if (run.failure == "waits" && run.call < scenario.size() &&
      driver_.run(fresh_run).failure == "waits") // the first wait may have been for a lock that a crash left
    blocking_.insert(scenario[run.call].callable);
  return run;
}

ScenarioRun Search::run_mutant(const Target& target, const ScenarioRun& original, DriverOptions options) {
  options.mutant = target.mutant.slot;
  options.most_steps = options.is_fresh ? options.most_steps : most_steps_after(original);
  return driver_.run(options);
}

ScenarioRun Search::repair(Scenario& scenario, std::size_t kept, int most_drops) {
  while (true) {
    ScenarioRun run = run_original(scenario);
    if (run.is_clean() && run.call < scenario.size()) scenario.resize(run.call); // the last one has thrown
    if (run.is_clean() || most_drops-- == 0 || scenario.size() <= kept) return run;
    const std::size_t failed = std::min(run.call, scenario.size() - 1);
    if (failed < kept) return run;
    maker_.note_call(scenario[failed].callable, false);
    scenario = without_call(scenario, failed, api_);
  }
}

std::vector<Scenario> Search::try_seeds() {
  std::vector<Scenario> usable;
  for (const Scenario& seed : job_.seeds) {
    if (is_over()) break;
    Scenario scenario = maker_.completed(seed);
    if (!repair(scenario, 0, CMUTATE_MOST_CALLS).is_clean()) continue;
    try_scenario(scenario, {});
    maker_.add_donor(scenario);
    usable.push_back(std::move(scenario));
  }
  return usable;
}

/// Prefers those that have had few turns, and then the better gaps.
Search::Target* Search::choose_target() {
  Target* chosen = nullptr;
  const auto cost = [&](const Target& target) {
    return (target.turns + 1) * (targets_.size() + static_cast<std::size_t>(&target - targets_.data()));
  };
  for (int candidates = 6; candidates > 0; --candidates)
    if (Target& target = random_.pick(targets_);
        !target.is_killed && !target.witnesses.empty() && (chosen == nullptr || cost(target) < cost(*chosen)))
      chosen = &target;
  return chosen;
}

Scenario Search::next_from(Scenario scenario) {
  if (!is_well_formed(scenario, api_)) scenario.clear();
  // A test that needs no allocator of its own is the better one, so those get the first turn.
  if (findings_.scenarios_run > last_progress_ + patience_without_allocator ||
      std::chrono::steady_clock::now() > allocator_start_)
    maker_.allow_allocator();
  Target* target = random_.one_in(2) ? choose_target() : nullptr;
  aim_ = target;
  if (target != nullptr) {
    ++target->turns;
    scenario = random_.pick(target->witnesses);
  } else if (!scenario.empty() && random_.one_in(50)) {
    maker_.add_donor(scenario);
  }
  if (random_.one_in(4) && run_original(scenario, {.records_comparisons = true}).is_clean()) {
    const std::vector<cmutate_comparison> comparisons = driver_.comparisons();
    for (int attempts = 4; attempts > 0 && !comparisons.empty(); --attempts)
      if (values_.follow(random_.pick(comparisons), scenario)) return scenario;
  }
  for (int attempts = 8; attempts > 0; --attempts)
    if (Scenario varied = maker_.varied(scenario); varied != scenario && is_well_formed(varied, api_))
      return varied;
  return scenario;
}

void Search::note_witness(Target& target, const Scenario& scenario, const cmutate_switch_hit& hit) {
  const bool infects = hit.infects != 0;
  if (target.is_infected && !infects) return;
  if (target.witnesses.empty() || infects != target.is_infected) {
    last_progress_ = findings_.scenarios_run;
    target.is_infected = infects;
    target.witnesses.clear();
    if (hit.call < scenario.size()) maker_.favour(scenario[hit.call].callable);
  }
  if (target.witnesses.size() < most_witnesses) return target.witnesses.push_back(scenario);
  if (Scenario& old = random_.pick(target.witnesses); random_.one_in(scenario.size() <= old.size() ? 4 : 40))
    old = scenario;
}

std::vector<Search::Target*> Search::targets_to_compare(const Scenario& scenario,
                                                        const ScenarioRun& original) {
  std::vector<Target*> chosen;
  std::set<Target*> reached;
  // Misuse shows a mutant far more often than proper use does, and must not make the search overlook that.
  std::optional<bool> is_proper;
  const auto rejections_of = [&](const Target& target) {
    if (target.proper_rejections == target.rejections) return target.rejections;
    if (!is_proper) is_proper = misuse_by_calls(scenario, original, -1, api_).empty();
    return *is_proper ? target.proper_rejections : target.rejections;
  };
  for (const cmutate_switch_hit& hit : original.hits) {
    Target* target = target_at(hit.slot);
    if (target == nullptr || target->is_killed) continue;
    if (reached.insert(target).second) ++target->reached;
    note_witness(*target, scenario, hit);
    if (hit.infects == 0) continue;
    const std::uint64_t rejections = rejections_of(*target);
    const std::uint64_t trouble =
        target->false_alarms + rejections +
        (target == aim_ ? 0 : (target->disruptions * target->disruptions / 16) + (rejections * rejections));
    if (random_.below(trouble + 1) < 3) chosen.push_back(target);
  }
  return chosen;
}

/// Most mutants make no difference, so many are run at once, and only a set that does is split.
void Search::find_differing(const Scenario& scenario, const ScenarioRun& original,
                            std::span<Target* const> targets, std::vector<Target*>& differing) {
  if (targets.empty()) return;
  std::vector<std::uint32_t> slots(targets.size());
  std::ranges::transform(targets, slots.begin(), [](const Target* target) { return target->mutant.slot; });
  const ScenarioRun mutated = driver_.run_several(slots, most_steps_after(original));
  if (mutated.phase == CMUTATE_RELEASING && mutated.log == original.log) return;
  if (targets.size() > 1) {
    find_differing(scenario, original, targets.first(targets.size() / 2), differing);
    find_differing(scenario, original, targets.subspan(targets.size() / 2), differing);
  } else if (tells_apart(original, mutated, scenario, api_)) {
    differing.push_back(targets.front());
  } else {
    targets.front()->disruptions += mutated.failure == "waits" ? 1000 : 1;
  }
}

void Search::compare(const Scenario& scenario, const ScenarioRun& original,
                     const std::vector<Target*>& targets) {
  // One mutant can hide another, as by skipping its code. So each gets other company every time.
  std::vector<std::vector<Target*>> sets(std::min<std::size_t>(targets.size(), 3) + 1);
  for (Target* target : targets)
    if (!target->is_killed) sets[target == aim_ ? 0 : 1 + random_.below(sets.size() - 1)].push_back(target);
  std::vector<Target*> differing;
  for (const std::vector<Target*>& set : sets) find_differing(scenario, original, set, differing);
  std::ranges::sort(differing);
  for (Target* target : differing)
    if (!target->is_killed && !is_over()) note_kill(scenario, *target);
}

bool Search::try_scenario(const Scenario& scenario, std::span<std::uint8_t> features) {
  ++findings_.scenarios_run;
  const ScenarioRun original = run_original(scenario);
  for (std::size_t call = 0; call < scenario.size() && call <= original.call && original.steps > 0; ++call)
    maker_.note_call(scenario[call].callable, call < original.call);
  if (looks_like_bug(original, scenario, api_)) note_crash(scenario, original);
  if (!original.is_clean()) return false;
  std::ranges::copy(driver_.features().first(features.size()), features.begin());

  const std::vector<Target*> targets = targets_to_compare(scenario, original);
  compare(scenario, original, targets);
  // An edit that fails to set a global variable shows only where the original has not set it before.
  if (!targets.empty() && random_.one_in(findings_.scenarios_run < 5000 ? 15 : 300))
    if (Target& target = *random_.pick(targets);
        !target.is_killed && kills(scenario, run_plain(scenario, fresh_run), target, fresh_run))
      note_kill(scenario, target);
  if (std::ranges::all_of(targets, &Target::is_killed) || random_.one_in(2)) return true;
  // The edit may have changed an object, in a way that only a further call shows.
  Scenario observed = maker_.with_observers(scenario);
  if (observed.size() == scenario.size()) return true;
  if (const ScenarioRun run = repair(observed, scenario.size(), 4); run.is_clean())
    compare(observed, run, targets);
  return true;
}

ScenarioRun Search::run_plain(const Scenario& scenario, DriverOptions options) {
  options.mutant = CMUTATE_PLAIN_ORIGINAL;
  return run_original(scenario, options);
}

bool Search::kills(const Scenario& scenario, const ScenarioRun& original, const Target& target,
                   const DriverOptions& options) {
  return original.is_clean() && original.call == scenario.size() &&
         tells_apart(original, run_mutant(target, original, options), scenario, api_);
}

void Search::note_crash(const Scenario& scenario, const ScenarioRun& run) {
  constexpr int most_attempts = 3;
  const std::uint32_t callable = scenario[run.call].callable;
  int& attempts = crashes_[{callable, run.failure}];
  if (findings_.crashing.size() >= most_crashes || attempts++ >= most_attempts) return;
  const auto crashes = [&](const Scenario& calls) {
    const ScenarioRun again = run_plain(calls, fresh_run);
    return looks_like_bug(again, calls, api_) && again.failure == run.failure &&
           calls[again.call].callable == callable;
  };
  if (!crashes(scenario)) return;
  const Scenario smallest = shrunk(scenario, api_, values_, crashes);
  add_crash(findings_.crashing,
            {smallest, with_failed_allocation(run.failure, smallest, smallest.size() - 1, api_)});
  attempts = most_attempts;
}

bool Search::is_exhausted() const {
  const std::uint64_t patience = 6000 + (1000 * api_.callables.size());
  return alive_ == 0 || findings_.scenarios_run > (3 * last_progress_) + patience;
}

bool Search::is_over() const {
  return is_exhausted() || std::chrono::steady_clock::now() >= end_;
}

SearchFindings Search::findings() const {
  SearchFindings all = findings_;
  for (const Target& target : targets_)
    all.efforts.push_back(
        {target.mutant.id, target.mutant.is_aim ? all.scenarios_run : 0, target.reached, target.flaw});
  all.is_exhausted = is_exhausted();
  return all;
}

} // namespace cmutate::writer
