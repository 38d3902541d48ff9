#pragma once

#include <string>
#include <string_view>

// Long text cut short, never within a UTF-8 character.
namespace cmutate {

/// At most that many bytes from the start, and then `mark` if there are more.
std::string clipped(std::string_view text, std::size_t most_bytes, std::string_view mark = "…");

/// About that many bytes from the end, after "…" if there are more.
std::string clipped_at_start(std::string_view text, std::size_t most_bytes);

} // namespace cmutate
