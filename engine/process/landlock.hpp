#pragma once

#include "engine/process/descriptor.hpp"
#include "engine/support/files.hpp"

#include <vector>

namespace cmutate {

bool landlock_is_usable();

/// Rules that bar writing anywhere but below these paths and, from Linux 6.12, signalling any process but
/// one's own descendants. Empty where Landlock is not usable.
Descriptor make_landlock_rules(const std::vector<Path>& writable);

/// Puts this process under the rules for good. It must have given up gaining privileges.
bool enforce_landlock_rules(int rules);

} // namespace cmutate
