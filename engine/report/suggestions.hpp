#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/test_framework.hpp"

#include <map>
#include <set>

namespace cmutate {

/// How to go from a mutant that is alive to a test that kills it.
struct TestSuggestion {
  /// Which input would tell it from the original, as a sentence. Never empty.
  std::string hint;
  /// The test to start from; empty if no test comes near the mutant's file.
  std::optional<TestUnit> nearest_test;
  /// If not, that test only runs other code of the file.
  bool nearest_test_covers = false;
  /// The label of the skeleton's test framework, or else its language: "C" or "C++".
  std::string framework;
  /// Lines of printable text that compile beside the nearest test, and fail until they are filled in.
  std::string skeleton;
};

/// Make one for all the mutants of the results, which must outlive it.
class TestSuggester {
public:
  TestSuggester(const Results& results, TestFrameworks frameworks);

  TestSuggestion suggest(const FileResults& file, const MutantResult& mutant) const;

private:
  struct TestTraits {
    /// Of its name and its file's.
    std::set<std::string> words;
    std::size_t mutants_covered = 0;
  };

  std::optional<UnitIndex> nearest_among(const std::vector<UnitIndex>& units, const FileResults& file,
                                         const MutantResult& mutant) const;

  const Results& results_;
  TestFrameworks frameworks_;
  std::vector<TestTraits> traits_;
  std::map<std::string_view, std::set<UnitIndex>> killers_by_function_;
  std::map<std::string_view, std::vector<UnitIndex>> covering_by_file_;
  /// The framework that most tests use.
  std::string usual_framework_;
};

} // namespace cmutate
