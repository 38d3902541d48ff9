#pragma once

#include "engine/os/linux/guard/call_table.hpp"
#include "engine/support/descriptor.hpp"

namespace cmutate {

/// Which calls on files wait to be checked.
enum class FileCalls { changing, all };

/// Puts this thread, and the processes that it starts, under a seccomp filter that holds up each checked
/// call. Returns the descriptor on which they are received and answered.
Descriptor install_call_filter(FileCalls file_calls);

/// The entry for a call as the kernel reports it; null if there is none.
const CheckedCall* identify_call(std::uint32_t architecture, int number);

bool is_native(std::uint32_t architecture);

/// Negative if this machine's own programs have no such call.
int native_number_of(const CheckedCall& call);

} // namespace cmutate
