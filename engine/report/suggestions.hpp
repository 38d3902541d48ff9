#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/test_framework.hpp"

#include <map>
#include <set>

// `--suggest-tests`: how to write a test that kills a mutant.
namespace cmutate {

struct TestSkeleton {
  std::string framework;
  std::string code;
};

/// An empty test for the mutant, to go into the file of `nearest_test`. If that test has neither a framework
/// nor a C or C++ source, the skeleton is a whole program.
TestSkeleton test_skeleton(const FileResults& file, const MutantResult& mutant, std::string_view hint,
                           const TestUnit& nearest_test, const TestFrameworks& frameworks);

/// "ShippingFee" for shipping and fee.
std::string camel_case(std::vector<std::string> words);

/// Advice for writing a test that kills a surviving or uncovered mutant.
struct TestSuggestion {
  /// A sentence on which input tells the mutant from the original. Never empty.
  std::string hint;
  /// The test to start from; empty if no test covers a mutant in the same file.
  std::optional<TestUnit> nearest_test;
  /// False if the nearest test only covers other mutants in the same file.
  bool nearest_test_covers = false;
  /// The label of the skeleton's test framework, or else its language: "C" or "C++".
  std::string framework;
  /// Lines of printable text that compile nearest_test the nearest test, and fail until they are filled in.
  std::string skeleton;
};

/// Indexes the tests once, so share one among all mutants. The results must outlive it.
class TestSuggester {
public:
  TestSuggester(const Results& results, TestFrameworks frameworks);

  TestSuggestion suggest(const FileResults& file, const MutantResult& mutant) const;

private:
  struct TestTraits {
    /// The words of the test's name and of its file's name.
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
