#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// A place that a diagnostic names. The line and the column are 0 where the diagnostic gives none.
struct ErrorLocation {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// One error of a compiler or linker.
struct CompilerError {
  /// A view into the build's output: the error's line, from words such as "error:" or "undefined reference".
  std::string_view message;
  /// The error's own place first, then the places of its notes and of the instantiations that led to it.
  std::vector<ErrorLocation> locations;
  /// For an undefined symbol, the last part of its name.
  std::string missing_symbol;
};

/// Reads what GCC, Clang and the GNU, LLVM and mold linkers print. Skips warnings, quoted source lines, and
/// commands that only contain the word "error".
std::vector<CompilerError> read_compiler_errors(std::string_view output);

/// The message of the first error, if there is one.
std::optional<std::string_view> first_compiler_error(std::string_view output);

/// The lines around the first error or, if there is none, the last lines.
std::string_view lines_around_first_error(std::string_view output);

} // namespace cmutate
