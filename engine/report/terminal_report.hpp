#pragma once

#include "engine/model/results.hpp"
#include "engine/ports/test_framework.hpp"
#include "engine/report/terminal_style.hpp"

#include <string>
#include <vector>

namespace cmutate {

struct TerminalOptions {
  TerminalStyle style;
  /// Print only the scores and the missed thresholds.
  bool quiet = false;
  bool show_disabled = false;
  bool suggest_tests = false;
  /// For the skeletons of suggested tests.
  TestFrameworks frameworks;
  /// The files that `write_reports` returned.
  std::vector<Path> reports;
};

/// Survivors as compiler warnings, a table by file, the scores, and where the time went.
std::string terminal_report(const Results& results, const TerminalOptions& options);

} // namespace cmutate
