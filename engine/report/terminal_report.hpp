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
  /// Print every survivor too.
  bool verbose = false;
  bool show_disabled = false;
  bool suggest_tests = false;
  /// For the skeletons of suggested tests.
  TestFrameworks frameworks;
  /// The files that `write_reports` returned.
  std::vector<Path> reports;
};

/// A table by file, where the time went, the first gaps as compiler warnings, and the scores. If the results
/// are compared to others, only what has changed is listed.
std::string terminal_report(const Results& results, const TerminalOptions& options);

} // namespace cmutate
