#pragma once

#include <optional>
#include <string_view>

namespace cmutate {

/// The first error of a compiler or linker in a build's output, from its word "error" or "undefined" to the
/// end of its line. It is a part of `output`. Commands and file names that only hold those words are passed
/// over.
std::optional<std::string_view> first_compiler_error(std::string_view output);

/// The lines around that error, or else the last ones.
std::string_view lines_around_first_error(std::string_view output);

} // namespace cmutate
