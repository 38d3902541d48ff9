#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// The words of a command line, as a POSIX shell splits and unquotes them. Nothing is expanded.
std::vector<std::string> shell_split(std::string_view line);

/// A line that a POSIX shell reads back as exactly these words.
std::string shell_join(std::span<const std::string> words);

} // namespace cmutate
