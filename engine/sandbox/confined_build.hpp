#pragma once

#include "engine/sandbox/sandbox_view.hpp"

namespace cmutate {

/// Builds a copy for good: what the command writes to the tree and the writable folders stays. What it writes
/// elsewhere, as a step that copies a program into the user's home would, is thrown away. If the build could
/// not do without that, the result's first denial names it.
ProcessResult run_confined_build(const SandboxSpec& spec, const Command& build);

} // namespace cmutate
