#pragma once

#include "engine/plan/lexical_chooser.hpp"
#include "engine/select/choice/choose_tests.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

/// Gathers what the build, the baseline and the test driver know of each mutant, for `choose_tests`.
class JobMaker {
public:
  JobMaker(const Request& request, const Tools& tools, const Inventory& inventory, const SingleBuild& build,
           const MeasuredTests& tests);

  /// A job for each mutant in scope that is not exempt. Throws if they need more than `memory` bytes.
  std::vector<MutantJob> jobs_in_scope(std::uint64_t memory);
  /// The job that a mutant outside the scope would get. Nothing if this run has not built all the tests that
  /// the mutant's settings choose.
  std::optional<MutantJob> job_outside_scope(const ScopedMutant& mutant);

  LexicalChooser& lexical_chooser() { return lexical_chooser_; }

private:
  /// What the mutants of the same subjects have in common.
  struct SubjectTests {
    /// For each test, whether some subject's filter chooses it.
    std::vector<bool> allowed;
    /// For `MutantJob::edit_targets`. Found when the first real edit needs them.
    std::optional<std::vector<std::string>> edit_targets;
  };

  MutantJob job_for(const ScopedMutant& scoped);
  SubjectTests& tests_of(const std::vector<std::string>& subjects);
  std::vector<std::string> edit_targets_for(const std::vector<std::string>& subjects);

  const Request& request_;
  const TestDriver& test_driver_;
  const Inventory& inventory_;
  const SingleBuild& build_;
  const MeasuredTests& tests_;
  TestMap map_;
  LexicalChooser lexical_chooser_;
  std::set<std::string_view> read_by_tests_;
  std::map<std::vector<std::string>, SubjectTests> by_subjects_;
  /// The file of the last job, since jobs are made file by file.
  BuiltFile file_;
  std::optional<LineIndex> lines_;
  std::vector<std::optional<std::uint32_t>> section_slots_;
};

/// Throws if so many pairs of a mutant and a covering test do not fit into `memory` bytes.
void require_room_for_pairs(std::uint64_t pairs, std::uint64_t memory);

} // namespace cmutate
