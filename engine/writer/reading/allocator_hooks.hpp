#pragma once

#include "engine/writer/reading/types.hpp"

namespace cmutate::writer {

/// Set if the function takes nothing but replacements for `malloc`, `free` and perhaps `realloc`, either one
/// by one or in a struct.
std::optional<AllocatorHooks> allocator_hooks_of(CXCursor function);

} // namespace cmutate::writer
