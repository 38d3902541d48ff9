#include "engine/gaps/gaps.hpp"

#include "engine/gaps/low_priority.hpp"
#include "engine/gaps/ranking.hpp"
#include "engine/gaps/steps.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <array>
#include <span>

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
struct TestKey {
  /// Null if the steps may be in any file.
  const FileResults* file = nullptr;
  std::string subject;
  std::string part;
  /// False if one change to the tests does all the steps, however many they are.
  bool can_be_cut = false;
  /// For the gap, if its first step's would not say what the steps share.
  std::string title;

  auto operator<=>(const TestKey&) const = default;
};

/// By a unit's id, the name of its whole test.
using WholeTests = std::map<std::string_view, std::string_view>;

/// The function whose wrong result a test received, which the finding names first. The edit may be in
/// another.
std::string unchecked_function(const MutantResult& mutant) {
  const std::vector<std::string_view> pieces = split(mutant.status.explanation.finding, '`');
  return pieces.size() > 1 ? std::string(pieces[1]) : mutant.function;
}

/// For a step that the existing tests do already, and that lacks only a way to make them fail.
std::optional<TestKey> key_across_files(const GapStep& step, const WholeTests& whole_tests) {
  const Explanation& why = step.mutants.front()->status.explanation;
  if (why.missing == Missing::sanitizer)
    return TestKey{.title = "No test checks for leaks and memory errors"};
  if (why.spread == Spread::test)
    return TestKey{.subject = unchecked_function(*step.mutants.front()), .part = "result"};
  if (why.spread < Spread::output) return std::nullopt;
  const auto whole = whole_tests.find(why.test);
  const std::string test(whole == whole_tests.end() ? why.test : whole->second);
  return TestKey{.subject = test,
                 .title = why.spread == Spread::failure
                              ? "Test " + quoted_name(test) + " passes even when it reports a failure"
                              : "Nothing checks what test " + quoted_name(test) + " prints"};
}

/// A test is about one function, with a case or a check for each step. Steps of low priority need one setup
/// for their whole file, such as an allocator that fails, and so do possible leaks. Those that need no test
/// are one list.
TestKey test_key(const GapStep& step, std::map<std::string_view, std::size_t>& siblings,
                 const WholeTests& whole_tests) {
  if (is_among(step.low_priority, {ruled_out_reason, asserted_reason, sanitized_reason}))
    return {.part = step.low_priority};
  if (!step.low_priority.empty()) return {.file = step.file, .part = step.low_priority};
  if (std::optional<TestKey> key = key_across_files(step, whole_tests)) return std::move(*key);
  if (step.kind == GapKind::memory_error) return {.file = step.file, .part = "leaks"};
  const MutantResult& lead = *step.mutants.front();
  const std::string_view scope = scope_of_sibling(step);
  const bool has_siblings = !scope.empty() && siblings[scope] >= fewest_siblings;
  return {.file = step.file,
          .subject = has_siblings ? std::string(scope) : without_integer_width(lead.function),
          .can_be_cut = true};
}

Gap gap_of(const TestKey& key, std::span<GapStep> steps) {
  Gap gap{.steps = {std::make_move_iterator(steps.begin()), std::make_move_iterator(steps.end())}};
  rank_steps(gap.steps);
  gap.file = gap.lead().file;
  if (!key.title.empty()) gap.steps.front().title = key.title;
  return gap;
}

std::map<TestKey, std::vector<GapStep>> steps_by_test(const Results& results) {
  WholeTests whole_tests;
  for (const TestUnit& unit : results.tests) whole_tests[unit.id] = unit.test;
  std::map<TestKey, std::vector<GapStep>> by_key;
  for (const FileResults& file : results.files) {
    std::vector<GapStep> steps = find_steps(file);
    std::ranges::stable_sort(steps, {}, &GapStep::offset);
    std::map<std::string_view, std::size_t> siblings;
    for (const GapStep& step : steps) ++siblings[scope_of_sibling(step)];
    for (GapStep& step : steps) by_key[test_key(step, siblings, whole_tests)].push_back(std::move(step));
  }
  return by_key;
}

} // namespace

std::string_view name_of(GapKind kind) {
  constexpr std::array names = {"untested-function", "untaken-branch", "boundary",         "missing-input",
                                "unchecked-result",  "memory-error",   "test-cannot-fail", "other"};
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
  for (auto& [key, steps] : steps_by_test(results)) {
    const std::size_t parts =
        key.can_be_cut ? (steps.size() + most_steps_in_a_test - 1) / most_steps_in_a_test : 1;
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t first = part * steps.size() / parts;
      gaps.push_back(
          gap_of(key, std::span(steps).subspan(first, ((part + 1) * steps.size() / parts) - first)));
    }
  }
  rank_gaps(gaps);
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
