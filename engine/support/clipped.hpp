#pragma once

#include <string>
#include <string_view>

// Shortens long text without splitting a UTF-8 character.
namespace cmutate {

/// The first `most_bytes` at most, followed by `mark` if the text was cut.
std::string clipped(std::string_view text, std::size_t most_bytes, std::string_view mark = "…");

/// About the last `most_bytes`, preceded by "…" if the text was cut.
std::string clipped_at_start(std::string_view text, std::size_t most_bytes);

/// Code for a sentence: in backticks, on one line, and shortened if it is long.
std::string quoted_code(std::string_view code);

/// The same for a qualified name, whose end says most.
std::string quoted_name(std::string_view name);

} // namespace cmutate
