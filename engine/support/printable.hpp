#pragma once

#include <string>
#include <string_view>

// Users' text, made safe to print.
namespace cmutate {

/// Text as one line of UTF-8: control characters but the tab are spelled out, as `\x1b`.
std::string spelled_out(std::string_view text);

/// Like `spelled_out`, and also escapes whatever GitHub's runner would take for a command.
std::string printable(std::string_view text);

/// `printable` for each line of a message.
std::string printable_lines(std::string_view text);

/// JSON of the same meaning, in which GitHub's runner finds no command.
std::string printable_json(std::string_view json);

} // namespace cmutate
