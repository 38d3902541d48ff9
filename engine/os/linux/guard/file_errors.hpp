#pragma once

#include "engine/os/linux/guard/file_call.hpp"

namespace cmutate {

/// The error with which the kernel would refuse a change to real files even without confinement, or 0. Such
/// a failure is the mutant's own, and can kill it. With `mounts_are_read_only`, CMutate has made them so.
int unconfined_error(const FileCall& call, bool mounts_are_read_only);

} // namespace cmutate
