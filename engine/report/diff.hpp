#pragma once

#include "engine/model/results.hpp"
#include "engine/report/terminal_style.hpp"
#include "engine/support/text.hpp"

#include <string>

namespace cmutate {

/// A unified diff, in the file's own bytes, that `git apply` takes at the source root.
std::string patch_of(const FileResults& file, const MutantResult& mutant);

/// The same for a file that gets new text at these offsets.
std::string patch_of_insertions(const std::string& path, std::string_view text,
                                const std::map<std::uint32_t, std::string>& insertions);

/// The changed lines before and after the edit, numbered and safe for a terminal. `lines` indexes the file's
/// text.
std::string terminal_diff(const FileResults& file, const LineIndex& lines, const MutantResult& mutant,
                          const TerminalStyle& style);

/// Where a mutant starts, as compilers count: the column in bytes, and without a byte order mark.
Position editor_position(const FileResults& file, const LineIndex& lines, const MutantResult& mutant);
Position editor_position(const FileResults& file, const LineIndex& lines, std::uint32_t offset);

/// "path:line:column:". The path is absolute, as in the compiler's messages: an editor does not know
/// CMutate's working directory.
std::string terminal_place(const Results& results, const FileResults& file, Position position,
                           const TerminalStyle& style);

/// `terminal_diff` with the lines around it.
std::string terminal_diff_in_context(const FileResults& file, const LineIndex& lines,
                                     const MutantResult& mutant, const TerminalStyle& style);

} // namespace cmutate
