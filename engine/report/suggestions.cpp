#include "engine/report/suggestions.hpp"

#include "engine/support/clipped.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

namespace cmutate {
namespace {

enum class SourceKind { c, cxx, other };

SourceKind source_kind(const std::string& path) {
  const std::string extension = Path(path).extension();
  if (extension == ".c") return SourceKind::c;
  const bool is_cxx =
      llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".C", ".hpp", ".hh", ".hxx"}, extension);
  return is_cxx ? SourceKind::cxx : SourceKind::other;
}

SkeletonForm form_for(const TestUnit& nearest_test, const FileResults& file,
                      const TestFrameworks& frameworks) {
  const TestFramework* framework = frameworks.named(nearest_test.framework);
  if (framework != nullptr && !framework->traits().skeleton.head.empty()) return framework->traits().skeleton;
  const SourceKind test = source_kind(nearest_test.file);
  if (test == SourceKind::c)
    return {"C", "int test_{name}_{id}(void)", "return 1; /* call it from main; 0 is a pass */"};
  if (test == SourceKind::cxx)
    return {"C++", "int test_{name}_{id}()", "return 1; // call it from main; 0 is a pass"};
  if (source_kind(file.path) == SourceKind::cxx) return {"C++", "int main()", "return 1; // 0 is a pass"};
  return {"C", "int main(void)", "return 1; /* 0 is a pass */"};
}

/// The words of the function's name and class, or else of the file's name. The first starts with a letter.
std::vector<std::string> words_for_test_name(const FileResults& file, std::string_view function) {
  const llvm::SmallVector<llvm::StringRef> scopes(llvm::split(function, "::"));
  std::vector<std::string> words = name_words(llvm::join(llvm::ArrayRef(scopes).take_back(2), " "));
  if (words.empty()) words = name_words(Path(file.path).stem().native());
  if (words.empty() || llvm::isDigit(words.front().front())) words.insert(words.begin(), "code");
  return words;
}

std::string on_one_line(std::string_view text) {
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::SplitString(text, pieces);
  return printable(llvm::join(pieces, " "));
}

std::string code_or_nothing(std::string_view code) {
  const std::string line = on_one_line(code);
  return line.empty() ? "nothing" : quoted_code(line);
}

/// Escapes whatever would end the comment early or continue it on the next line. C89 has no `//`.
std::string comment_line(std::string_view text, bool in_c) {
  const std::string line = on_one_line(text);
  if (in_c) return fmt::format("  /* {} */\n", replace_all(replace_all(line, "*/", "* /"), "/*", "/ *"));
  return fmt::format("  // {}{}\n", line, line.ends_with('\\') || line.ends_with("?\?/") ? "." : "");
}

/// How much each word in a test's name suggests that the test is about this function. The words of the
/// function's own name weigh most.
std::map<std::string, int> word_weights(const FileResults& file, std::string_view function) {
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
  if (std::string advice = advice_of(mutant); !advice.empty()) return advice;
  return "Test with an input for which this edit changes the outcome, and check that outcome.";
}

} // namespace

std::string camel_case(std::vector<std::string> words) {
  for (std::string& word : words) word.front() = llvm::toUpper(word.front());
  return join(words, "");
}

TestSkeleton test_skeleton(const FileResults& file, const MutantResult& mutant, std::string_view hint,
                           const TestUnit& nearest_test, const TestFrameworks& frameworks) {
  const SkeletonForm form = form_for(nearest_test, file, frameworks);
  const std::vector<std::string> words = words_for_test_name(file, mutant.function);
  const std::string id = join(name_words(mutant.id), "");
  const std::string head = fmt::format(fmt::runtime(form.head), fmt::arg("name", join(words, "_")),
                                       fmt::arg("Name", camel_case(words)), fmt::arg("id", id));
  const std::string edit =
      fmt::format("Must fail if {} in {} becomes {}.", code_or_nothing(mutant.span.in(file.text)),
                  mutant.function.empty() ? file.path : mutant.function, code_or_nothing(mutant.replacement));
  const bool in_c = form.label == "C";
  return {std::string(form.label), fmt::format("{} {{\n{}{}  {}\n}}\n", head, comment_line(edit, in_c),
                                               comment_line(hint, in_c), form.failure)};
}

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
  const std::map<std::string, int> weights = word_weights(file, mutant.function);
  const auto killers = killers_by_function_.find(mutant.function);
  // Prefer a test that is named after the function, then one that kills other mutants in it, then one that
  // covers little else.
  const auto distance = [&](UnitIndex unit) {
    const TestTraits& traits = traits_.at(unit);
    int similarity = 0;
    for (const auto& [word, weight] : weights) similarity += traits.words.contains(word) ? weight : 0;
    const bool kills_there = killers != killers_by_function_.end() && killers->second.contains(unit);
    const TestUnit& test = results_.tests[unit];
    return std::tuple(-similarity, !kills_there, traits.mutants_covered, test.file.empty(),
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
  const TestUnit nearest_test = suggestion.nearest_test.value_or(TestUnit{.framework = usual_framework_});
  TestSkeleton skeleton = test_skeleton(file, mutant, suggestion.hint, nearest_test, frameworks_);
  suggestion.framework = std::move(skeleton.framework);
  suggestion.skeleton = std::move(skeleton.code);
  return suggestion;
}

} // namespace cmutate
