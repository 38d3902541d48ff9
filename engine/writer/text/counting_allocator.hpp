#pragma once

#include "engine/writer/calls/api.hpp"
#include "engine/writer/text/code_style.hpp"

// Where a library lets its user replace `malloc`, a test can count what is left over, and make an allocation
// fail.
namespace cmutate::writer {

inline constexpr const char* start_counting_name = "start_counting_allocations";
/// It returns the number of blocks that are left.
inline constexpr const char* stop_counting_name = "stop_counting_allocations";
inline constexpr const char* failure_countdown_name = "allocations_before_failure";

/// The definitions of those three, for these hooks.
std::vector<std::string> counting_allocator(const AllocatorHooks& hooks, const CodeStyle& style);

} // namespace cmutate::writer
