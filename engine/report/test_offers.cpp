#include "engine/report/test_offers.hpp"

#include "engine/report/outcome.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

std::set<std::string_view> ids_killed_by(const std::vector<const WrittenTest*>& tests) {
  std::set<std::string_view> ids;
  for (const WrittenTest* test : tests) ids.insert(test->kills.begin(), test->kills.end());
  return ids;
}

Score score_with_tests(const Results& results, const std::vector<const WrittenTest*>& tests) {
  const std::set<std::string_view> killed = ids_killed_by(tests);
  Score score;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) {
      const Verdict verdict = mutant.status.verdict;
      score.add(is_alive(verdict) && killed.contains(mutant.id) ? Verdict::killed : verdict);
      if (mutant.status.passed_so_far) score.note_passed_so_far();
    }
  return score;
}

} // namespace

std::string_view name_of(GapState state) {
  constexpr std::array names = {"closed", "partly-closed", "no-test", "not-tried"};
  return names.at(static_cast<std::size_t>(state));
}

TestOffer offer_for(const WrittenTests& written, const std::vector<const MutantResult*>& mutants) {
  TestOffer offer{.tests = written.tests_for(mutants)};
  const std::set<std::string_view> killed = ids_killed_by(offer.tests);
  for (const MutantResult* mutant : mutants)
    if (killed.contains(mutant->id))
      ++offer.killed;
    else if (offer.reason.empty() && written.reasons.contains(mutant->id))
      offer.reason = written.reasons.at(mutant->id);
  if (offer.killed > 0)
    offer.state = offer.killed == mutants.size() ? GapState::closed : GapState::partly_closed;
  else if (!offer.reason.empty())
    offer.state = GapState::no_test;
  return offer;
}

TestOffer offer_for_mutant(const WrittenTests& written, const MutantResult& mutant,
                           const std::vector<Gap>& gaps) {
  TestOffer offer = offer_for(written, {&mutant});
  if (offer.killed > 0 || written.tests.empty()) return offer;
  for (const Gap& gap : gaps)
    if (const std::vector<const MutantResult*> mutants = gap.mutants();
        std::ranges::count(mutants, &mutant) > 0)
      offer.tests = written.tests_for(mutants);
  return offer;
}

std::size_t WritingOutcome::count(GapState state) const {
  return std::ranges::count_if(gaps, [&](const OfferedGap& each) { return each.offer.state == state; });
}

WritingOutcome writing_outcome(const Results& results, const std::vector<Gap>& gaps,
                               const WrittenTests& written) {
  WritingOutcome outcome{.possible_bugs = written.possible_bugs, .now = score_of(results)};
  std::vector<const MutantResult*> all;
  for (const Gap& gap : gaps) {
    const std::vector<const MutantResult*> mutants = gap.mutants();
    outcome.gaps.push_back({&gap, offer_for(written, mutants)});
    all.insert(all.end(), mutants.begin(), mutants.end());
  }
  outcome.tests = written.tests_for(all);
  outcome.with_patch = score_with_tests(results, outcome.tests);
  return outcome;
}

} // namespace cmutate
