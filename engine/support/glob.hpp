#pragma once

#include <string_view>

namespace cmutate {

/// Whether a relative path, or a folder above it, matches: `*` and `?` stay within one name, and `**` stands
/// for any number of folders.
bool path_matches(std::string_view pattern, std::string_view path);

/// Whether a whole name matches: `*` stands for any text, `?` for one character, and all else for itself.
bool name_matches(std::string_view pattern, std::string_view name);

} // namespace cmutate
