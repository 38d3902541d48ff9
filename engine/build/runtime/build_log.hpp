#pragma once

#include "engine/support/files.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace cmutate {

/// One of the project's programs that a build ran, such as a generator, as the runtime recorded it.
struct BuildStep {
  Path program;
  /// The arguments after the program's name.
  std::vector<std::string> arguments;
  std::vector<std::uint32_t> reached_slots;
};

/// Reads the build log. Its records outlive the run, since an up-to-date build runs nothing. The records of a
/// program that has since been rebuilt are deleted. `locate` maps a path that the build saw to where the
/// program is stored.
std::vector<BuildStep> read_build_log(const Path& folder,
                                      const std::function<Path(const Path&)>& locate = std::identity());

} // namespace cmutate
