#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// A place that a diagnostic names. Line and column are 0 where it gives none.
struct Mention {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// One error of a compiler or linker.
struct CompilerError {
  /// Its own place first, then those of its notes and of the instantiations that led to it.
  std::vector<Mention> mentions;
  /// For a linker's error, the last part of the name that it misses.
  std::string missing_symbol;
};

/// Reads what GCC, Clang and the GNU, LLVM and mold linkers print. Warnings are passed over.
std::vector<CompilerError> read_compiler_errors(std::string_view build_output);

} // namespace cmutate
