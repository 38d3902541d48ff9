#pragma once

#include "adapters/ctest/cmake_regex.hpp"
#include "engine/model/test.hpp"

#include <optional>
#include <vector>

namespace cmutate {

/// The properties by which CTest turns a finished process into passed, failed or skipped.
struct PassRules {
  /// A pattern that does not compile is empty here. It is a rule all the same, which never matches.
  using Patterns = std::vector<std::optional<CMakeRegex>>;

  Patterns pass;
  Patterns fail;
  Patterns skip;
  std::optional<int> skip_code;
  bool will_fail = false;

  bool reads_output() const { return !pass.empty() || !fail.empty() || !skip.empty(); }
  /// Whether the whole passes just when each of its parts would.
  bool hold_for_parts() const { return pass.empty() && skip.empty() && !skip_code && !will_fail; }

  Outcome judge(const ProcessResult& result) const;
};

} // namespace cmutate
