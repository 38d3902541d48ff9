#include "engine/writer/drafts.hpp"

#include "engine/writer/naming/test_name.hpp"
#include "engine/writer/test_place.hpp"

namespace cmutate::writer {
namespace {

using Ids = std::set<std::string>;

std::size_t size_of(const KillingScenario& scenario) {
  std::size_t size = 0;
  for (const ScenarioCall& call : scenario.recorded.calls) {
    size += 10;
    for (const Value& argument : call.arguments) size += argument.text.size() + argument.items.size();
  }
  return size;
}

std::ptrdiff_t kills_among(const Ids& ids, const KillingScenario& scenario) {
  return std::ranges::count_if(scenario.kills, [&](const std::string& id) { return ids.contains(id); });
}

Ids ids_of(const Gap& gap) {
  Ids ids;
  for (const MutantResult* mutant : gap.mutants()) ids.insert(mutant->id);
  return ids;
}

struct Case {
  const KillingScenario* scenario = nullptr;
  Behaviour behaviour;
};

/// Cases of which one title is true.
struct Selection {
  std::vector<const KillingScenario*> scenarios;
  std::vector<Behaviour> behaviours;
  Ids kills;
  Title title;
  double least_clarity = 1;

  bool add(const Case& more) {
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
};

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

/// A test whose text is still to be written.
struct Plan {
  GroupSearch* search = nullptr;
  const Gap* gap = nullptr;
  std::size_t nearest_file = 0;
  /// The file of the code for which it was planned.
  Path source;
  Selection chosen;
  /// The mutants of its gap that no test before it kills.
  Ids fresh;
  std::string replaces;
};

class Drafter {
public:
  Drafter(const WrittenTests& written, const Project& project)
      : written_(written), project_(project), killed_before_(written.killed()), killed_(killed_before_) {
    for (const WrittenTest& test : written.tests) names_.insert(test.name);
  }

  /// With `is_closed`, for a gap that has got no test so far, since those of others kill its mutants.
  void plan(const Gap& gap, GroupSearch& search, std::size_t nearest_file, bool is_closed) {
    if (std::ranges::count(plans_, &gap, &Plan::gap) > 0) return;
    Plan made{&search, &gap, nearest_file, gap.file->path};
    const Ids own = ids_of(gap);
    std::ranges::set_difference(own, is_closed ? killed_before_ : killed_,
                                std::inserter(made.fresh, made.fresh.end()));
    Ids required;
    if (const WrittenTest* earlier = earlier_test_of(own)) {
      made.replaces = earlier->name;
      required.insert(earlier->kills.begin(), earlier->kills.end());
    }
    // A vague test is better than none, but not than one that the gap has already.
    made.chosen = best_selection(search, made.fresh, required, !is_closed && required.empty());
    if (made.chosen.scenarios.empty()) return;
    killed_.insert(made.chosen.kills.begin(), made.chosen.kills.end());
    if (!made.replaces.empty() || !join_namesake(made)) plans_.push_back(std::move(made));
  }

  /// A test that also kills a mutant of a gap without one can be the test of that gap. Its own then gets
  /// another.
  void make_room(const Gap& gap, GroupSearch& search, std::size_t nearest_file) {
    const auto taken = std::ranges::find(plans_, &gap, &Plan::gap);
    if (taken == plans_.end() || !taken->replaces.empty()) return;
    Ids left = ids_of(gap);
    std::erase_if(left, [&](const std::string& id) { return killed_.contains(id); });
    if (best_selection(search, left, {}, false).scenarios.empty()) return;
    for (const auto& [other, nearest] : search.group().gaps) {
      Ids fresh = ids_of(*other);
      if (std::ranges::count(plans_, other, &Plan::gap) > 0 || earlier_test_of(fresh) != nullptr) continue;
      std::erase_if(fresh, [&](const std::string& id) {
        return killed_before_.contains(id) || !taken->chosen.kills.contains(id);
      });
      if (fresh.empty()) continue;
      taken->gap = other;
      taken->fresh = std::move(fresh);
      plan(gap, search, nearest_file, true);
      return make_room(gap, search, nearest_file);
    }
  }

  /// Puts the cases that are left into tests whose titles cover them.
  void add_leftovers(const GroupSearch& search) {
    for (const KillingScenario& scenario : search.scenarios()) {
      if (kills_among(killed_, scenario) == std::ssize(scenario.kills)) continue;
      const Case left{&scenario, behaviour_of(scenario, search.group().facts.api)};
      for (Plan& plan : plans_) {
        Selection more = plan.chosen;
        if (plan.search != &search || more.title.clarity < 1 || !more.add(left) || more.title.clarity < 1 ||
            (more.title.subject != plan.chosen.title.subject && !left.behaviour.counts_allocations))
          continue;
        plan.chosen = std::move(more);
        killed_.insert(scenario.kills.begin(), scenario.kills.end());
        break;
      }
    }
  }

  std::vector<Candidate> candidates() {
    // Further cases may have given two tests one name.
    for (Plan& each : std::exchange(plans_, {}))
      if (!each.replaces.empty() || !join_namesake(each)) plans_.push_back(std::move(each));
    std::vector<Candidate> all;
    all.reserve(plans_.size());
    std::ranges::sort(plans_, {}, &Plan::gap);
    for (const Plan& each : plans_) all.push_back(candidate_for(each));
    return all;
  }

private:
  /// A test belongs to the gap of the first mutant that it kills.
  const WrittenTest* earlier_test_of(const Ids& own) const {
    const auto found = std::ranges::find_if(
        written_.tests, [&](const WrittenTest& test) { return own.contains(test.kills.front()); });
    return found == written_.tests.end() ? nullptr : &*found;
  }

  /// Gaps whose tests would have the same name share one.
  bool join_namesake(const Plan& later) {
    for (Plan& earlier : plans_) {
      if (earlier.search != later.search || earlier.chosen.title.sentence() != later.chosen.title.sentence())
        continue;
      Selection both = earlier.chosen;
      std::size_t added = 0;
      while (added < later.chosen.scenarios.size() &&
             both.add({later.chosen.scenarios[added], later.chosen.behaviours[added]}))
        ++added;
      if (added < later.chosen.scenarios.size()) continue;
      earlier.chosen = std::move(both);
      return true;
    }
    return false;
  }

  Candidate candidate_for(const Plan& plan) {
    const std::vector<const KillingScenario*>& scenarios = plan.chosen.scenarios;
    Candidate candidate{
        .search = plan.search, .gap = plan.gap, .scenarios = scenarios, .replaces = plan.replaces};
    const TestGroup& group = plan.search->group();
    TestDraft draft{scenarios};
    candidate.file = &file_for(scenarios, group, plan.nearest_file, plan.source, draft.headers);
    names_.erase(plan.replaces);
    candidate.text = test_text(draft, group.facts.api, candidate.file->layout, candidate.file->text, names_);
    names_.insert(plan.replaces); // the earlier test stays if this one is refuted
    WrittenTest& test = candidate.text.test;
    test.file = project_.relative(candidate.file->path());
    test.file_digest = digest_of(candidate.file->text);
    for (const KillingScenario* scenario : scenarios)
      for (const std::string& id : scenario->kills)
        if (std::ranges::count(test.kills, id) == 0) test.kills.push_back(id);
    std::ranges::stable_partition(test.kills, [&](const std::string& id) { return plan.fresh.contains(id); });
    return candidate;
  }

  double worth_of(const Selection& selection) const {
    constexpr double cost_of_size = 1e-4;
    double worth = 0;
    for (const std::string& id : selection.kills) worth += killed_.contains(id) ? 0 : 1;
    for (const KillingScenario* scenario : selection.scenarios)
      worth -= cost_of_size * static_cast<double>(size_of(*scenario));
    // A vague name must be paid for with many more kills.
    return worth * selection.title.clarity;
  }

  /// The one that kills the most new mutants, of those that kill one of `fresh` and all of `required`.
  Selection best_selection(const GroupSearch& search, const Ids& fresh, const Ids& required,
                           bool may_be_vague) const {
    Ids wanted = required;
    std::ranges::set_difference(fresh, killed_, std::inserter(wanted, wanted.end()));
    std::vector<Case> cases;
    for (const KillingScenario& scenario : search.scenarios())
      if (kills_among(fresh, scenario) + kills_among(required, scenario) > 0)
        cases.push_back({&scenario, behaviour_of(scenario, search.group().facts.api)});
    Selection best;
    for (const Case& first : cases)
      for (const double least_clarity : may_be_vague ? std::vector{1.0, 0.5, 0.0} : std::vector{1.0, 0.9})
        if (Selection each = kills_among(fresh, *first.scenario) > 0
                                 ? select_with(first, cases, wanted, least_clarity)
                                 : Selection();
            worth_of(each) > worth_of(best) && std::ranges::includes(each.kills, required))
          best = std::move(each);
    return best;
  }

  const WrittenTests& written_;
  const Project& project_;
  /// By the tests that are proved, and also by those that are planned.
  Ids killed_before_;
  Ids killed_;
  std::set<std::string> names_;
  std::vector<Plan> plans_;
};

} // namespace

std::vector<Candidate> draft_tests(std::vector<GroupSearch>& searches, const WrittenTests& written,
                                   const Project& project) {
  std::map<const Gap*, std::pair<GroupSearch*, std::size_t>> best_first;
  for (GroupSearch& search : searches)
    for (const auto& [gap, nearest] : search.group().gaps) best_first[gap] = {&search, nearest};
  Drafter drafter(written, project);
  for (const bool is_closed : {false, true}) {
    for (const auto& [gap, place] : best_first) drafter.plan(*gap, *place.first, place.second, is_closed);
    for (const GroupSearch& search : searches) drafter.add_leftovers(search);
  }
  for (const auto& [gap, place] : best_first) drafter.make_room(*gap, *place.first, place.second);
  return drafter.candidates();
}

} // namespace cmutate::writer
