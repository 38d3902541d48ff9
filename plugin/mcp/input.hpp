#pragma once

#include <functional>
#include <string_view>

namespace cmutate::mcp {

/// Hands over each line until the input ends, also a last one without its newline. A line longer than
/// `most_bytes` comes cut to one byte more than that. Throws `Interrupted` after Ctrl-C or a like signal.
void for_each_line(int descriptor, std::size_t most_bytes, const std::function<void(std::string_view)>& take);

} // namespace cmutate::mcp
