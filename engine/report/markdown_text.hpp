#pragma once

#include <string>
#include <string_view>

// Users' text in GitHub's Markdown, such that it is shown as it is.
namespace cmutate::markdown {

/// For the middle of a line, also in a table.
std::string text(std::string_view line);

/// Not for a table, where `|` would end the cell.
std::string code(std::string_view line);

/// `lines` ends with a line end.
std::string code_block(std::string_view language, std::string_view lines);

} // namespace cmutate::markdown
