#pragma once

#include "engine/support/files.hpp"

#include <optional>
#include <string>

namespace cmutate::cmake {

struct Preset {
  std::optional<Path> binary_dir;
  /// Changes when the preset, or one that it inherits from, does.
  std::string digest;
};

/// Reads a configure preset, since CMake tells its folder only by configuring it. Whatever is wrong with the
/// preset is left for CMake to report: it then has no folder.
Preset read_preset(const Path& source_root, const std::string& name);

} // namespace cmutate::cmake
