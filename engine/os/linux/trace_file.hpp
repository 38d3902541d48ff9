#pragma once

#include "engine/model/trace.hpp"
#include "engine/support/files.hpp"

// CMutate's side of trace_layout.h. The paths are those of the probe memory.
namespace cmutate {

/// Makes the file empty, with room for so many slots.
void clear_trace(const Path& probe_memory, std::uint32_t slot_count);

/// A mutant may have scribbled over the file, so every size in it is checked.
Trace read_trace(const Path& probe_memory, const std::vector<std::uint32_t>& slots);

/// What `TracedReturn::program` is for this program.
std::uint32_t program_id(const Path& program);

} // namespace cmutate
