#pragma once

#include "engine/support/files.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace cmutate {

/// One of the project's programs that a build ran, such as a generator, as the runtime recorded it.
struct BuildStep {
  Path program;
  /// Without the first, the program's name.
  std::vector<std::string> arguments;
  std::vector<std::uint32_t> reached_slots;
};

/// Records outlive the run, since an up-to-date build runs nothing. Those of a program since rebuilt are
/// deleted. `locate` tells where a program lies that the build knew by some path.
std::vector<BuildStep> read_build_log(const Path& folder,
                                      const std::function<Path(const Path&)>& locate = std::identity());

} // namespace cmutate
