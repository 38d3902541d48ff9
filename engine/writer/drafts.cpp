#include "engine/writer/drafts.hpp"

namespace cmutate::writer {
namespace {

using Ids = std::set<std::string>;
using Scenarios = std::vector<const KillingScenario*>;

std::size_t size_of(const KillingScenario& scenario) {
  std::size_t size = 0;
  for (const ScenarioCall& call : scenario.recorded.calls) {
    size += 10;
    for (const Value& argument : call.arguments) size += argument.text.size() + argument.items.size();
  }
  return size;
}

/// Few and small scenarios that kill these mutants. What none kills stays in `wanted`.
Scenarios cover(Ids& wanted, const std::vector<KillingScenario>& scenarios) {
  Scenarios chosen;
  while (true) {
    const auto worth = [&](const KillingScenario& scenario) {
      const auto kills =
          std::ranges::count_if(scenario.kills, [&](const std::string& id) { return wanted.contains(id); });
      // One that was shrunk for another mutant has more than these need.
      return static_cast<double>(kills) * (wanted.contains(scenario.kills.front()) ? 3 : 1) /
             static_cast<double>(size_of(scenario) + 20);
    };
    const auto best = std::ranges::max_element(scenarios, {}, worth);
    if (best == scenarios.end() || worth(*best) == 0) return chosen;
    for (const std::string& id : best->kills) wanted.erase(id);
    chosen.push_back(&*best);
  }
}

/// The file of the nearest test, unless that lacks a header which the scenarios need.
const TestFile& file_for(const Scenarios& scenarios, const TestGroup& group, std::size_t nearest,
                         const Path& code, std::vector<std::string>& includes) {
  std::set<Path> headers;
  for (const KillingScenario* scenario : scenarios)
    for (const ScenarioCall& call : scenario->recorded.calls)
      headers.insert(group.facts.api.callables[call.callable].header);
  const TestFile& file =
      group.files[std::ranges::includes(group.files[nearest].own_files, headers) ? nearest : 0];
  for (const auto& [header, name] : file.added_headers)
    if (headers.contains(header) || code.stem() == header.stem()) includes.push_back(name);
  return file;
}

class Drafter {
public:
  Drafter(const WrittenTests& written, const Project& project)
      : written_(written), project_(project), killed_(written.killed()) {
    for (const WrittenTest& test : written.tests) names_.insert(test.name);
  }

  std::optional<Candidate> draft(const Gap& gap, GroupSearch& search, std::size_t nearest) {
    Ids own;
    for (const MutantResult* mutant : gap.mutants()) own.insert(mutant->id);
    Ids fresh = own;
    std::erase_if(fresh, [&](const std::string& id) { return killed_.contains(id); });
    Ids wanted = fresh;
    Candidate candidate{.search = &search, .gap = &gap, .scenarios = cover(wanted, search.scenarios())};
    if (candidate.scenarios.empty()) return std::nullopt;
    std::erase_if(fresh, [&](const std::string& id) { return wanted.contains(id); });
    take_over_earlier_test(candidate, own, fresh);

    TestDraft draft{candidate.scenarios, gap.lead_mutant().function};
    candidate.file = &file_for(candidate.scenarios, search.group(), nearest, gap.file->path, draft.headers);
    names_.erase(candidate.replaces);
    candidate.text =
        test_text(draft, search.group().facts.api, candidate.file->layout, candidate.file->text, names_);
    names_.insert(candidate.replaces); // the earlier test stays if this one is refuted
    WrittenTest& test = candidate.text.test;
    test.file = project_.relative(candidate.file->path());
    test.file_digest = digest_of(candidate.file->text);
    for (const KillingScenario* scenario : candidate.scenarios)
      for (const std::string& id : scenario->kills)
        if (std::ranges::count(test.kills, id) == 0) test.kills.push_back(id);
    std::ranges::stable_partition(test.kills, [&](const std::string& id) { return fresh.contains(id); });
    killed_.insert(test.kills.begin(), test.kills.end());
    return candidate;
  }

private:
  void take_over_earlier_test(Candidate& candidate, const Ids& own, Ids wanted) {
    const auto earlier = std::ranges::find_if(
        written_.tests, [&](const WrittenTest& test) { return own.contains(test.kills.front()); });
    if (earlier == written_.tests.end()) return;
    wanted.insert(earlier->kills.begin(), earlier->kills.end());
    Scenarios for_both = cover(wanted, candidate.search->scenarios());
    if (!wanted.empty()) return;
    candidate.scenarios = std::move(for_both);
    candidate.replaces = earlier->name;
  }

  const WrittenTests& written_;
  const Project& project_;
  Ids killed_;
  std::set<std::string> names_;
};

} // namespace

std::vector<Candidate> draft_tests(std::vector<GroupSearch>& searches, const WrittenTests& written,
                                   const Project& project) {
  std::map<const Gap*, std::pair<GroupSearch*, std::size_t>> best_first;
  for (GroupSearch& search : searches)
    for (const auto& [gap, nearest] : search.group().gaps) best_first[gap] = {&search, nearest};
  Drafter drafter(written, project);
  std::vector<Candidate> candidates;
  for (const auto& [gap, place] : best_first)
    if (std::optional<Candidate> candidate = drafter.draft(*gap, *place.first, place.second))
      candidates.push_back(std::move(*candidate));
  return candidates;
}

} // namespace cmutate::writer
