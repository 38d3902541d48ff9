#pragma once

#include "engine/support/descriptor.hpp"
#include "engine/support/files.hpp"

#include <vector>

namespace cmutate {

/// Whether the kernel can bar a process from writing outside given folders.
bool has_landlock();

/// Rules that bar writing anywhere but below these paths. Empty where Landlock is not usable.
Descriptor make_landlock_rules(const std::vector<Path>& writable);

/// From now on this thread and the processes that it starts can signal only each other, where the kernel can
/// see to that. They can mount nothing then.
void keep_signals_among_descendants();

/// Puts this process under the rules for good. It must have given up gaining privileges.
bool enforce_landlock_rules(int rules);

} // namespace cmutate
