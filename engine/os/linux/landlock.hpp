#pragma once

#include "engine/support/descriptor.hpp"
#include "engine/support/files.hpp"

#include <vector>

namespace cmutate {

/// Whether the kernel can bar a process from writing outside given folders.
bool has_landlock();

/// Rules that allow writing only below these paths. An empty descriptor if Landlock is unusable.
Descriptor make_landlock_rules(const std::vector<Path>& writable);

/// Lets this thread and its future children signal only each other, if the kernel supports that. They can
/// then no longer mount anything.
void keep_signals_among_descendants();

/// Applies the rules to this process permanently. PR_SET_NO_NEW_PRIVS must be set first.
bool enforce_landlock_rules(int rules);

} // namespace cmutate
