#pragma once

#include "engine/model/command.hpp"
#include "engine/ports/shadow_build.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

/// For each of the user's files, the lines that have a record, and whether any copy or instantiation of each
/// ran. A file or line that is absent was not measured.
using LineCoverage = std::map<Path, std::map<std::uint32_t, bool>>;

/// A compiler's own line coverage.
class CoverageTool {
public:
  virtual ~CoverageTool() = default;

  /// For compiling and linking the measured build.
  virtual std::vector<std::string> flags() const = 0;
  /// Once it is built. Only the lines of `files` matter. Returns every line that has a record, as not run.
  virtual LineCoverage prepare(const ShadowBuild& build, const std::set<Path>& files) = 0;
  /// Makes every process of a run write its counts into `folder`.
  virtual EnvironmentChanges environment(const Path& folder) const = 0;
  /// The counts in `folder`, or nothing if they cannot be trusted. Safe on any thread.
  virtual std::optional<LineCoverage> read(const Path& folder) const = 0;
};

} // namespace cmutate
