#pragma once

#include "engine/report/reported_mutant.hpp"

// What `cmutate verify` checks, and what it accepts.
namespace cmutate {

/// The outcome of making an edit by hand.
struct Observation {
  enum class Kind { passed, test_failed, test_hung, step_failed, not_compiled, nothing_rebuilt, denied };

  Kind kind = Kind::passed;
  /// The test's name, the compiler's first error, or the act that confinement denied.
  std::string detail;
  /// For `not_compiled`: whether the code is well-formed, but fails a check such as a `static_assert`.
  bool failed_a_check = false;
};

enum class Agreement { agrees, differs, unchecked };

struct VerdictCheck {
  Agreement agreement = Agreement::agrees;
  std::string expected;
  std::string seen;
};

/// Whether the verdict says anything about what a build and `ctest` do.
bool is_checkable(Verdict verdict);

/// Up to `count` mutants with checkable verdicts, taken from each verdict in turn; always the same ones, in
/// the report's order.
std::vector<ReportedMutant> sample_to_verify(const Results& results, std::size_t count);

Observation observe_compile_failure(std::string_view build_output);

/// `obstacle` says why `ctest` cannot show the reported kill; it is empty if it can.
VerdictCheck compare_verdict(Verdict verdict, const Observation& seen, const std::string& obstacle = {});

} // namespace cmutate
