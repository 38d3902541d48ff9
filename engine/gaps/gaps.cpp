#include "engine/gaps/gaps.hpp"

#include "engine/gaps/steps.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// A function with more steps than this is cut into runs of neighbouring ones.
constexpr std::size_t most_steps_in_a_test = 10;

/// The steps with one key are one test: that of a function, with a case or a check for each step. Those of
/// low priority need one setup, such as an allocator that fails, and so are one test for their whole file.
std::pair<std::string_view, std::string> test_key(const GapStep& step) {
  return {step.low_priority.empty() ? std::string_view(step.mutants.front()->function) : std::string_view(),
          step.low_priority};
}

/// Further steps add less and less, so that a pile of doubtful ones does not outrank a sure one.
double worth_of_gap(const Gap& gap) {
  double worth = 0;
  double weight = 1;
  for (const GapStep& step : gap.steps) worth += step.worth * std::exchange(weight, weight / 4);
  return worth;
}

Gap gap_of(const FileResults& file, std::span<GapStep> steps) {
  Gap gap{&file, {std::make_move_iterator(steps.begin()), std::make_move_iterator(steps.end())}};
  std::ranges::stable_sort(gap.steps, std::greater(), &GapStep::worth);
  gap.worth = worth_of_gap(gap);
  return gap;
}

void add_gaps_of(const FileResults& file, std::vector<Gap>& gaps) {
  std::map<std::pair<std::string_view, std::string>, std::vector<GapStep>> by_key;
  for (GapStep& step : find_steps(file)) by_key[test_key(step)].push_back(std::move(step));
  for (auto& [key, steps] : by_key) {
    std::ranges::stable_sort(steps, {}, &GapStep::offset);
    const std::size_t parts = (steps.size() + most_steps_in_a_test - 1) / most_steps_in_a_test;
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t first = part * steps.size() / parts;
      gaps.push_back(
          gap_of(file, std::span(steps).subspan(first, ((part + 1) * steps.size() / parts) - first)));
    }
  }
}

} // namespace

std::string_view name_of(GapKind kind) {
  constexpr std::array names = {"untested-function", "untaken-branch", "boundary", "missing-input",
                                "unchecked-result",  "memory-error",   "other"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<const MutantResult*> Gap::mutants() const {
  std::vector<const MutantResult*> all;
  for (const GapStep& step : steps) all.insert(all.end(), step.mutants.begin(), step.mutants.end());
  return all;
}

bool Gap::is_new() const {
  return std::ranges::any_of(mutants(), &MutantResult::is_new);
}

std::vector<Gap> find_gaps(const Results& results) {
  std::vector<Gap> gaps;
  for (const FileResults& file : results.files) add_gaps_of(file, gaps);
  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) {
    return std::tuple(!gap.lead().low_priority.empty(), -gap.worth, gap.file, gap.lead().offset);
  });
  return gaps;
}

} // namespace cmutate
