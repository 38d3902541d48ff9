#pragma once

#include "engine/support/files.hpp"

namespace cmutate::cmake {

/// Makes `copy` a `.git` folder of its own that answers `git describe` as `original` does, and borrows its
/// objects. With a link instead, git would rewrite the user's index.
void mirror_repository(const Path& original, const Path& copy);

} // namespace cmutate::cmake
