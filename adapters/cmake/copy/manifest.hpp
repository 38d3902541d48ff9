#pragma once

#include "adapters/cmake/copy/tree_copy.hpp"

// Detects damage to the generated files of a copy. Build tools compare only times, and would accept a
// truncated object or rule file.
namespace cmutate::cmake {

/// Records the size and time of each generated file. Call it when CMutate has finished with the copy.
void write_manifest(const TreeCopy& copy);

/// Returns true if the copy at `root` has a manifest and matches it. Empties a copy that does not match. Also
/// sets aside damaged records, next to `home`.
bool verify_copy(const Path& home, const Path& root, Observer& observer);

/// Call this before changing the copy.
void remove_manifest(const Path& root);

} // namespace cmutate::cmake
