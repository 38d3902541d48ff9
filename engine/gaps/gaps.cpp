#include "engine/gaps/gaps.hpp"

#include "engine/gaps/steps.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace cmutate {
namespace {

/// A function with more steps than this is cut into runs of neighbouring ones.
constexpr std::size_t most_steps_in_a_test = 10;

/// So many small untested functions of a class are one test.
constexpr std::size_t fewest_siblings = 4;
constexpr std::size_t most_mutants_if_small = 4;

/// The class or namespace of a small untested function, with its "::". Empty for any other step.
std::string_view scope_of_sibling(const GapStep& step) {
  const std::string_view function = step.mutants.front()->function;
  const std::size_t separator = function.rfind("::");
  const bool is_small =
      step.kind == GapKind::untested_function && step.mutants.size() <= most_mutants_if_small;
  return is_small && separator != std::string_view::npos ? function.substr(0, separator + 2)
                                                         : std::string_view();
}

/// `read_uint8` and `read_uint16` take the same test.
std::string without_integer_width(std::string name) {
  for (const std::string_view word : {"int8", "int16", "int32", "int64", "Int8", "Int16", "Int32", "Int64"})
    name = replace_all(name, word, word.substr(0, 3));
  return name;
}

/// Steps with the same key are one test.
using TestKey = std::pair<std::string, std::string>;

/// A test is about one function, with a case or a check for each step. Wrong results that tests already
/// receive only need assertions there. Steps of low priority need one setup for their whole file, such as an
/// allocator that fails.
TestKey test_key(const GapStep& step, std::map<std::string_view, std::size_t>& siblings) {
  if (!step.low_priority.empty()) return {{}, step.low_priority};
  const MutantResult& lead = *step.mutants.front();
  if (const std::string_view scope = scope_of_sibling(step);
      !scope.empty() && siblings[scope] >= fewest_siblings)
    return {std::string(scope), {}};
  return {without_integer_width(lead.function),
          lead.status.explanation.spread == Spread::test ? "assertions" : ""};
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
  std::map<TestKey, std::vector<GapStep>> by_key;
  std::vector<GapStep> all = find_steps(file);
  std::map<std::string_view, std::size_t> siblings;
  for (const GapStep& step : all) ++siblings[scope_of_sibling(step)];
  for (GapStep& step : all) by_key[test_key(step, siblings)].push_back(std::move(step));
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

std::vector<Gap> gaps_holding(const Results& results, const std::set<const MutantResult*>& mutants) {
  std::vector<Gap> gaps = find_gaps(results);
  std::erase_if(gaps, [&](const Gap& gap) {
    return std::ranges::none_of(gap.mutants(),
                                [&](const MutantResult* mutant) { return mutants.contains(mutant); });
  });
  return gaps;
}

} // namespace cmutate
