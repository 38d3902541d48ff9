#pragma once

#include "engine/support/files.hpp"

#include <string_view>

namespace cmutate {

std::string_view version();

/// The path of the running program.
Path own_program();

/// The folder above `bin`, found from the running program so that it can be moved anywhere.
Path installation_prefix();

/// `libexec/cmutate/cmutate-<name>`. Throws if it is missing.
Path helper_program(std::string_view name);

} // namespace cmutate
