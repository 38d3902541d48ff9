#include "engine/report/suggestions.hpp"

#include "engine/report/test_skeleton.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace cmutate {
namespace {

/// How strongly a word in a test's name ties it to the mutant: most for those of the function's own name.
std::map<std::string, int> telling_words(const FileResults& file, std::string_view function) {
  std::map<std::string, int> weights;
  for (const std::string& word : name_words(Path(file.path).stem().native())) weights[word] = 1;
  const std::size_t scope_end = function.rfind("::");
  if (scope_end != std::string_view::npos)
    for (const std::string& word : name_words(function.substr(0, scope_end))) weights[word] = 1;
  for (const std::string& word : name_words(function.substr(scope_end + 1))) weights[word] = 3;
  return weights;
}

std::string most_used_framework(const std::vector<TestUnit>& tests) {
  std::map<std::string, std::size_t> uses;
  for (const TestUnit& test : tests) ++uses[test.framework];
  const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
  return most == uses.end() ? "" : most->first;
}

std::string hint_for(const MutantResult& mutant) {
  if (!mutant.hint.empty()) return mutant.hint;
  return "Test with an input for which this edit changes the outcome, and check that outcome.";
}

} // namespace

TestSuggester::TestSuggester(const Results& results, TestFrameworks frameworks)
    : results_(results), frameworks_(std::move(frameworks)),
      usual_framework_(most_used_framework(results.tests)) {
  for (const TestUnit& test : results.tests) {
    const std::string& name = test.case_name.empty() ? test.id : test.case_name;
    const std::vector<std::string> words = name_words(name + " " + Path(test.file).stem().native());
    traits_.push_back({{words.begin(), words.end()}});
  }
  std::vector<const FileResults*> last_covered(results.tests.size());
  for (const FileResults& file : results.files) {
    std::vector<UnitIndex>& covering = covering_by_file_[file.path];
    for (const MutantResult& mutant : file.mutants) {
      if (mutant.status.killed_by) killers_by_function_[mutant.function].insert(*mutant.status.killed_by);
      for (const UnitIndex unit : mutant.status.covered_by) {
        ++traits_.at(unit).mutants_covered;
        if (std::exchange(last_covered[unit], &file) != &file) covering.push_back(unit);
      }
    }
  }
}

std::optional<UnitIndex> TestSuggester::nearest_among(const std::vector<UnitIndex>& units,
                                                      const FileResults& file,
                                                      const MutantResult& mutant) const {
  const std::map<std::string, int> weights = telling_words(file, mutant.function);
  const auto killers = killers_by_function_.find(mutant.function);
  // A test that is named for the function, checks what it does, and runs little else.
  const auto distance = [&](UnitIndex unit) {
    const TestTraits& traits = traits_.at(unit);
    int likeness = 0;
    for (const auto& [word, weight] : weights) likeness += traits.words.contains(word) ? weight : 0;
    const bool kills_there = killers != killers_by_function_.end() && killers->second.contains(unit);
    const TestUnit& test = results_.tests[unit];
    return std::tuple(-likeness, !kills_there, traits.mutants_covered, test.file.empty(),
                      std::string_view(test.id));
  };
  const auto nearest = std::ranges::min_element(units, {}, distance);
  return nearest == units.end() ? std::nullopt : std::optional(*nearest);
}

TestSuggestion TestSuggester::suggest(const FileResults& file, const MutantResult& mutant) const {
  const std::vector<UnitIndex>& covering = mutant.status.covered_by;
  TestSuggestion suggestion{.hint = hint_for(mutant), .nearest_test_covers = !covering.empty()};
  if (const auto nearest =
          nearest_among(covering.empty() ? covering_by_file_.at(file.path) : covering, file, mutant))
    suggestion.nearest_test = results_.tests[*nearest];
  const TestUnit beside = suggestion.nearest_test.value_or(TestUnit{.framework = usual_framework_});
  TestSkeleton skeleton = test_skeleton(file, mutant, suggestion.hint, beside, frameworks_);
  suggestion.framework = std::move(skeleton.framework);
  suggestion.skeleton = std::move(skeleton.code);
  return suggestion;
}

} // namespace cmutate
