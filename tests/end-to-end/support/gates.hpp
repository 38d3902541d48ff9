#pragma once

#include "tests/end-to-end/support/mutation_run.hpp"

#include <set>

namespace cmutate::test {

/// A tiny C library, each of whose functions has a file and a test. The test `age` misses the boundary of
/// `is_adult`, and `edge` hits it. One mutant of `is_large` survives. While `blocked_on` names the mutant
/// that is on, a test makes `blocked_file` and waits.
class Gates : public ScratchProject {
public:
  Gates();

  Path report() const { return reports_of(*this) / "mutation-report.json"; }
  Path history() const { return reports_of(*this) / "mutation-history.sqlite3"; }
  Path blocked_file() const { return root() / "signals/blocked"; }
  EnvironmentChanges blocked_on(const std::string& mutant) const;

  /// Makes `is_large` the subject `size` with its test, and `is_adult` the subject `age` without `edge`.
  void configure_with_subjects() const;
  /// Makes the test `size` kill the survivor.
  void strengthen() const;
};

/// The mutant that moves the boundary of the function's comparison.
MutantResult boundary_of(const Results& results, const std::string& function);
/// The functions with a mutant that was tested anew.
std::set<std::string> rerun_functions(const Results& results);

} // namespace cmutate::test
