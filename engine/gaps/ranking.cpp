#include "engine/gaps/ranking.hpp"

#include "engine/tokens/tokens.hpp"

#include <algorithm>
#include <utility>

namespace cmutate {
namespace {

/// More than any gap is worth by itself.
constexpr double worth_of_urgency = 100;

int urgency_of(const GapStep& step) {
  if (std::ranges::any_of(step.mutants, &MutantResult::is_new)) return 2;
  return std::ranges::any_of(step.mutants, &MutantResult::is_changed) ? 1 : 0;
}

/// Further steps add less and less, so that a pile of doubtful ones does not outrank a sure one.
double worth_of_steps(const Gap& gap) {
  double worth = 0;
  double weight = 1;
  for (const GapStep& step : gap.steps) worth += step.worth * std::exchange(weight, weight / 4);
  return worth;
}

/// From the step to the end of its line.
std::string_view code_of(const GapStep& step) {
  constexpr std::size_t longest = 200;
  const std::string_view rest = std::string_view(step.file->text).substr(step.offset, longest);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

/// The code without its layout, and with all names alike.
std::string shape_of(std::string_view code) {
  const Tokens tokens(code);
  std::string shape;
  for (TokenIndex token = 0; token < tokens.size(); ++token)
    shape += tokens.is_word(token) && !tokens.is(token, {"true", "false"}) ? "x" : tokens[token];
  return shape;
}

/// Counts the better gaps that ask for much the same as a gap does.
class Repeats {
public:
  /// Also notes the gap.
  int before(const Gap& gap) {
    const GapStep& lead = gap.lead();
    const MutantResult& mutant = gap.lead_mutant();
    // Leaks, and tests that cannot fail, are grouped by their cure already.
    if (mutant.status.explanation.missing == Missing::sanitizer || lead.kind == GapKind::test_cannot_fail)
      return 0;
    const std::string edit = mutant.replacement + " ";
    const std::string_view code = code_of(lead);
    const bool has_its_own_result = mutant.status.explanation.spread >= Spread::test;
    return std::max({counts_[{lead.file, edit + shape_of(code)}]++,
                     counts_[{nullptr, edit + std::string(code)}]++,
                     has_its_own_result || mutant.function.empty()
                         ? 0
                         : counts_[{lead.file, mutant.function + std::to_string(mutant.function_offset)}]++});
  }

private:
  std::map<std::pair<const FileResults*, std::string>, int> counts_;
};

void sort_by_worth(std::vector<Gap>& gaps) {
  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) {
    return std::tuple(!gap.lead().low_priority.empty(), -gap.worth, gap.file, gap.lead().offset);
  });
}

} // namespace

void rank_steps(std::span<GapStep> steps) {
  std::ranges::stable_sort(steps, std::greater(),
                           [](const GapStep& step) { return std::pair(urgency_of(step), step.worth); });
}

void rank_gaps(std::vector<Gap>& gaps) {
  for (Gap& gap : gaps) gap.worth = worth_of_steps(gap);
  sort_by_worth(gaps);
  Repeats repeats;
  for (Gap& gap : gaps)
    gap.worth = (gap.worth / (1 + repeats.before(gap))) + (worth_of_urgency * urgency_of(gap.lead()));
  sort_by_worth(gaps);
}

} // namespace cmutate
