#pragma once

#include <functional>
#include <string_view>

namespace cmutate::mcp {

/// Calls `take` for each line until the input ends, even for a last line without a newline. A longer line is
/// cut to `most_bytes + 1`, so that the caller can tell. Throws `Interrupted` on Ctrl-C or a similar signal.
void for_each_line(int descriptor, std::size_t most_bytes, const std::function<void(std::string_view)>& take);

} // namespace cmutate::mcp
