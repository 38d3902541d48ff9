#include "engine/writer/naming/case_selection.hpp"

#include "engine/writer/naming/input_words.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

std::size_t size_of(const KillingScenario& scenario) {
  std::size_t size = 0;
  for (const ScenarioCall& call : scenario.recorded.calls) {
    size += 10;
    for (const Value& argument : call.arguments) size += argument.text.size() + argument.items.size();
  }
  return size;
}

/// `first`, and few and small cases that go with it and kill more of these mutants.
Selection select_with(const Case& first, std::vector<Case> others, Ids wanted, double least_clarity) {
  Selection chosen{.least_clarity = least_clarity};
  const auto worth = [&](const Case& each) {
    // One that was shrunk for another mutant has more than these need.
    return static_cast<double>(kills_among(wanted, *each.scenario)) *
           (wanted.contains(each.scenario->kills.front()) ? 3 : 1) /
           static_cast<double>(size_of(*each.scenario) + 20);
  };
  for (Case next = first;;) {
    if (chosen.add(next))
      for (const std::string& id : next.scenario->kills) wanted.erase(id);
    const auto best = std::ranges::max_element(others, {}, worth);
    if (best == others.end() || worth(*best) == 0) return chosen;
    next = std::move(*best);
    others.erase(best);
  }
}

} // namespace

std::ptrdiff_t kills_among(const Ids& ids, const KillingScenario& scenario) {
  return std::ranges::count_if(scenario.kills, [&](const std::string& id) { return ids.contains(id); });
}

bool Selection::add(const Case& more) {
  behaviours.push_back(more.behaviour);
  const std::optional<Title> common = common_title(behaviours);
  if (!common || common->clarity < least_clarity) {
    behaviours.pop_back();
    return false;
  }
  title = *common;
  scenarios.push_back(more.scenario);
  kills.insert(more.scenario->kills.begin(), more.scenario->kills.end());
  return true;
}

bool Selection::repeats(const Selection& other) const {
  return title.sentence() == other.title.sentence() ||
         (title.subject == other.title.subject && behaviours.front().category == several_kinds &&
          other.behaviours.front().category == several_kinds);
}

double Selection::worth_beyond(const Ids& killed) const {
  constexpr double cost_of_size = 1e-4;
  double worth = 0;
  for (const std::string& id : kills) worth += killed.contains(id) ? 0 : 1;
  for (const KillingScenario* scenario : scenarios)
    worth -= cost_of_size * static_cast<double>(size_of(*scenario));
  // A vague name must be paid for with many more kills.
  return worth * title.clarity;
}

Selection best_selection(std::span<const Case> all, const Aim& aim, const Ids& killed) {
  Ids wanted = aim.required;
  std::ranges::set_difference(aim.own, killed, std::inserter(wanted, wanted.end()));
  std::vector<Case> cases;
  for (const Case& each : all)
    if (kills_among(aim.own, *each.scenario) + kills_among(aim.required, *each.scenario) > 0)
      cases.push_back(each);
  Selection best;
  for (const Case& first : cases)
    for (const double least_clarity : aim.may_be_vague ? std::vector{1.0, 0.5, 0.0} : std::vector{1.0, 0.9})
      if (Selection each = kills_among(aim.own, *first.scenario) > 0
                               ? select_with(first, cases, wanted, least_clarity)
                               : Selection();
          each.worth_beyond(killed) > best.worth_beyond(killed) &&
          std::ranges::includes(each.kills, aim.required))
        best = std::move(each);
  return best;
}

} // namespace cmutate::writer
