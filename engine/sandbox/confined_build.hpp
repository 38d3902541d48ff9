#pragma once

#include "engine/sandbox/sandbox_view.hpp"

namespace cmutate {

/// Runs a build whose writes to the tree and the writable folders are kept. Writes elsewhere, as by a step
/// that copies a program into the user's home, are thrown away. If the build needed such a write to succeed,
/// the result's first denial names it.
ProcessResult run_confined_build(const SandboxSpec& spec, const Command& build);

} // namespace cmutate
