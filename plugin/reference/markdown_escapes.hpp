#pragma once

#include <string>
#include <string_view>

// The manual's own text as Markdown.
namespace cmutate {

/// Outside backticks, Markdown would take `<build>` for a tag, and `*` and `~` for emphasis.
std::string markdown_prose(std::string_view text);

/// A cell of a table that holds prose.
std::string prose_cell(std::string_view text);

/// A cell that holds code; empty for none.
std::string code_cell(std::string_view code);

} // namespace cmutate
