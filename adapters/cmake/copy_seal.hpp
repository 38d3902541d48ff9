#pragma once

#include "adapters/cmake/tree_copy.hpp"

// Finds damage to what was configured and built in a copy. Build tools go by times alone, and take a
// truncated object or rule file for a good one.
namespace cmutate::cmake {

/// Records the size and time of each such file, once CMutate is done with the copy.
void seal_copy(const TreeCopy& copy);

/// Moves damaged records out of the copy at `home`, and empties it if a file differs from the seal. Tells
/// whether it was sealed and is whole. `root` is where it lies.
bool check_copy(const Path& home, const Path& root, Observer& observer);

/// From now on its files may change.
void unseal_copy(const Path& root);

} // namespace cmutate::cmake
