#pragma once

#include "engine/model/verdict.hpp"

#include <cstdint>
#include <ctime>
#include <string>
#include <vector>

namespace cmutate {

/// A finished run, with the scores of the report as it left it.
struct LoggedRun {
  std::int64_t number = 0;
  std::time_t finished = 0;
  /// The commit that was checked out; empty if that is unknown.
  std::string revision;
  /// Empty for a full run.
  std::string scope;
  double seconds = 0;
  Score score;
  /// As in `RunOrigin`.
  bool is_whole = true;
  /// Only for the last run of a trend: the ids of the mutants that changed since the run before it.
  std::vector<std::string> newly_killed;
  std::vector<std::string> newly_alive;
};

} // namespace cmutate
