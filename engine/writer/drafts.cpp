#include "engine/writer/drafts.hpp"

#include "engine/writer/naming/case_selection.hpp"
#include "engine/writer/test_place.hpp"

namespace cmutate::writer {
namespace {

/// For each search, the scenarios of which tests may still be made.
using Cases = std::map<const GroupSearch*, std::vector<Case>>;

Ids ids_of(const Gap& gap) {
  Ids ids;
  for (const MutantResult* mutant : gap.mutants()) ids.insert(mutant->id);
  return ids;
}

Ids without(Ids ids, const Ids& others) {
  std::erase_if(ids, [&](const std::string& id) { return others.contains(id); });
  return ids;
}

Case case_of(const KillingScenario& scenario, const TestGroup& group) {
  const Api& api = group.facts.api;
  const auto has_fixture = [&](const TestFile& file) {
    for (const ScenarioCall& call : scenario.recorded.calls) {
      const Callable& maker = api.callables[call.callable];
      if (maker.form != CallForm::constructor || !maker.parameters.empty()) continue;
      for (const auto& [suite, end] : file.layout.suites)
        if (end.fixture.objects.contains(last_part(maker.result.class_key))) return true;
    }
    return false;
  };
  Case made{&scenario, behaviour_of(scenario, api)};
  std::vector<std::string> includes;
  made.behaviour.has_fixture = std::ranges::any_of(group.files, has_fixture) &&
                               has_fixture(file_for({&scenario}, group, 0, {}, includes));
  return made;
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
  Drafter(const WrittenTests& written, const Project& project, Cases& cases)
      : written_(written), project_(project), cases_(cases), killed_before_(written.killed()),
        killed_(killed_before_) {
    for (const WrittenTest& test : written.tests) names_.insert(test.name);
  }

  /// With `is_closed`, for a gap that has got no test so far, since those of others kill its mutants.
  void plan(const Gap& gap, GroupSearch& search, std::size_t nearest_file, bool is_closed) {
    if (std::ranges::count(plans_, &gap, &Plan::gap) > 0) return;
    const Ids own = ids_of(gap);
    Plan made{&search, &gap, nearest_file, gap.file->path};
    made.fresh = without(own, is_closed ? killed_before_ : killed_);
    Ids required;
    if (const WrittenTest* earlier = earlier_test_of(own)) {
      // It stays this gap's test until the one that is to replace it has been proved.
      if (std::ranges::count(plans_, earlier->name, &Plan::replaces) > 0) return;
      made.replaces = earlier->name;
      required.insert(earlier->kills.begin(), earlier->kills.end());
    }
    // A vague test is better than none, but not than one that the gap has already.
    made.chosen = best_for(search, {made.fresh, required, !is_closed && required.empty()});
    if (made.chosen.scenarios.empty()) return;
    if (made.replaces.empty()) extend_written_namesake(made);
    killed_.insert(made.chosen.kills.begin(), made.chosen.kills.end());
    if (!made.replaces.empty() || !join_namesake(made)) plans_.push_back(std::move(made));
  }

  /// Where the gap's test can be that of another gap, it gets a new one for the mutants that are left.
  void make_room(const Gap& gap, GroupSearch& search, std::size_t nearest_file) {
    const auto taken = std::ranges::find(plans_, &gap, &Plan::gap);
    std::set<const Gap*> tried{&gap};
    if (taken == plans_.end() || best_for(search, {without(ids_of(gap), killed_)}).scenarios.empty() ||
        !move_to_another_gap(*taken, tried))
      return;
    plan(gap, search, nearest_file, true);
    make_room(gap, search, nearest_file);
  }

  /// Later tests kill mutants of earlier ones too. Each earlier one then gives way to a better one, or goes.
  void reconsider() {
    for (Plan& plan : plans_) {
      if (!plan.replaces.empty()) continue;
      Selection old = std::exchange(plan.chosen, {});
      count_kills();
      const Ids own = without(ids_of(*plan.gap), killed_before_);
      Selection other = best_for(*plan.search, {own});
      if (other.worth_beyond(killed_) > old.worth_beyond(killed_)) {
        plan.chosen = std::move(other);
        plan.fresh = own;
        plan.source = plan.gap->file->path;
        plan.nearest_file = std::ranges::find(plan.search->group().gaps, plan.gap, [](const auto& it) {
                              return it.first;
                            })->second;
      } else if (old.worth_beyond(killed_) > 0) {
        plan.chosen = std::move(old);
      }
    }
    std::erase_if(plans_, [](const Plan& it) { return it.chosen.scenarios.empty(); });
    count_kills();
  }

  /// Puts the cases that are left into tests whose titles cover them.
  void add_leftovers(const GroupSearch& search) {
    for (const Case& left : cases_.at(&search)) {
      const KillingScenario& scenario = *left.scenario;
      if (kills_among(killed_, scenario) == std::ssize(scenario.kills)) continue;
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

  /// Further cases may have given two tests one name. False if that has ruled out a case, whose gap may now
  /// get a test of another.
  bool settle_names() {
    std::size_t dropped = 0;
    for (Plan& each : std::exchange(plans_, {})) {
      if (each.replaces.empty() && join_namesake(each)) continue;
      if (!repeats_a_name(each)) {
        plans_.push_back(std::move(each));
        continue;
      }
      dropped += std::erase_if(cases_.at(each.search), [&](const Case& it) {
        return std::ranges::count(each.chosen.scenarios, it.scenario) > 0 &&
               kills_among(killed_before_, *it.scenario) < std::ssize(it.scenario->kills);
      });
    }
    return dropped == 0;
  }

  std::vector<Candidate> candidates() {
    std::vector<Candidate> all;
    all.reserve(plans_.size());
    std::ranges::sort(plans_, {}, &Plan::gap);
    for (const Plan& each : plans_) all.push_back(candidate_for(each));
    return all;
  }

private:
  Selection best_for(const GroupSearch& search, const Aim& aim) const {
    return best_selection(cases_.at(&search), aim, killed_);
  }

  void count_kills() {
    killed_ = killed_before_;
    for (const Plan& plan : plans_) killed_.insert(plan.chosen.kills.begin(), plan.chosen.kills.end());
  }

  /// To one of which it kills a mutant too, and which has no test or can pass its own on in turn.
  bool move_to_another_gap(Plan& plan, std::set<const Gap*>& tried) {
    if (!plan.replaces.empty()) return false;
    for (const auto& [other, nearest] : plan.search->group().gaps) {
      Ids fresh = without(ids_of(*other), killed_before_);
      std::erase_if(fresh, [&](const std::string& id) { return !plan.chosen.kills.contains(id); });
      if (fresh.empty() || earlier_test_of(ids_of(*other)) != nullptr || !tried.insert(other).second)
        continue;
      if (const auto holder = std::ranges::find(plans_, other, &Plan::gap);
          holder != plans_.end() && !move_to_another_gap(*holder, tried))
        continue;
      plan.gap = other;
      plan.fresh = std::move(fresh);
      return true;
    }
    return false;
  }

  /// A number or a detail would tell the names apart, but not say why there are two tests.
  bool repeats_a_name(const Plan& plan) const {
    const Title& title = plan.chosen.title;
    const auto is_namesake = [&](const Plan& it) { return it.chosen.title.sentence() == title.sentence(); };
    return std::ranges::none_of(plan.chosen.behaviours, &Behaviour::is_direct) &&
           (std::ranges::any_of(plans_, is_namesake) ||
            std::ranges::any_of(names_, [&](const std::string& it) {
              return it != plan.replaces && title.is_spelled_as(it);
            }));
  }

  /// A test belongs to the gap of the first mutant that it kills.
  const WrittenTest* earlier_test_of(const Ids& own) const {
    const auto found = std::ranges::find_if(
        written_.tests, [&](const WrittenTest& test) { return own.contains(test.kills.front()); });
    return found == written_.tests.end() ? nullptr : &*found;
  }

  /// Lets the plan take over the cases of a proved test that has its name.
  void extend_written_namesake(Plan& plan) const {
    for (const WrittenTest& test : written_.tests) {
      if (!plan.chosen.title.is_spelled_as(test.name) ||
          std::ranges::count(plans_, test.name, &Plan::replaces) > 0)
        continue;
      Selection both = best_for(*plan.search, {plan.fresh, {test.kills.begin(), test.kills.end()}});
      if (both.scenarios.empty()) continue;
      plan.chosen = std::move(both);
      plan.replaces = test.name;
      return;
    }
  }

  /// Gaps whose tests would repeat each other share one.
  bool join_namesake(const Plan& later) {
    for (Plan& earlier : plans_) {
      if (earlier.search != later.search || !earlier.chosen.repeats(later.chosen)) continue;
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

  const WrittenTests& written_;
  const Project& project_;
  Cases& cases_;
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
  Cases cases;
  for (GroupSearch& search : searches) {
    for (const auto& [gap, nearest] : search.group().gaps) best_first[gap] = {&search, nearest};
    std::vector<Case>& own = cases[&search];
    for (const KillingScenario& scenario : search.scenarios())
      own.push_back(case_of(scenario, search.group()));
  }
  while (true) {
    Drafter drafter(written, project, cases);
    for (const bool is_closed : {false, true, true}) {
      for (const auto& [gap, place] : best_first) drafter.plan(*gap, *place.first, place.second, is_closed);
      for (const GroupSearch& search : searches) drafter.add_leftovers(search);
      drafter.reconsider();
      if (!is_closed) continue;
      for (const auto& [gap, place] : best_first) drafter.make_room(*gap, *place.first, place.second);
    }
    if (drafter.settle_names()) return drafter.candidates();
  }
}

} // namespace cmutate::writer
