#pragma once

#include "engine/baseline/measured_tests.hpp"
#include "engine/store/comparison.hpp"

namespace cmutate {

/// Files, relative to the source root, each with the subjects that its code belongs to today.
using SubjectsByFile = std::map<std::string, std::vector<std::string>>;

/// The project as it was at the merge base of `--since`, built in a copy. It has a history of its own, so a
/// later run on the same branch repeats little.
class BaseProject {
public:
  /// Finds the mutants of these files.
  BaseProject(const Request& request, const Tools& tools, const SubjectsByFile& files, Observer& observer);
  ~BaseProject();

  /// Its mutants, which are pending until they are tested.
  const RunRecords& records() const { return records_; }
  /// The ids of its mutants for which no change up to today's `tests` can have made a difference. Unless
  /// `is_strict`, that ignores changes in code which their tests enter only with the mutant on.
  std::set<std::string> unaffected_mutants(const MeasuredTests& tests, bool is_strict);
  void test(const std::set<std::string>& ids);

private:
  struct Built;
  /// Null if the base has no tests.
  Built* built();

  std::unique_ptr<Observer> observer_;
  std::unique_ptr<BuildSystem> build_system_;
  std::unique_ptr<TestDriver> test_driver_;
  Tools tools_;
  Request request_;
  Inventory inventory_;
  RunRecords records_;
  std::optional<std::unique_ptr<Built>> built_;
};

} // namespace cmutate
